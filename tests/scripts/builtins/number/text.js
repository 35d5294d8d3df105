// Numbers to and from text.
const assert = require("node:assert");

assert.deepStrictEqual(
  [(255.5).toString(16), (-0.1).toString(2), (1 / 3).toString(3), (2 ** 70).toString(32), (0.7).toString(36), (-0).toString(2)],
  ["ff.8", "-0.0001100110011001100110011001100110011001100110011001101", "0.1", "100000000000000", "0.p777777777", "0"],
);
assert.strictEqual(Number.MIN_VALUE.toString(2).length, 1076);
assert.strictEqual(Number.MAX_VALUE.toString(2).length, 1024);
assert.deepStrictEqual([(1.005).toFixed(2), (2.5).toFixed(), (1e21).toFixed(2), (-0).toFixed(1)], ["1.00", "3", "1e+21", "0.0"]);
assert.deepStrictEqual([(1234).toExponential(), (1234).toPrecision(2), (0.00001).toPrecision(1)], ["1.234e+3", "1.2e+3", "0.00001"]);
assert.throws(() => (1).toFixed(101), RangeError);
assert.throws(() => (1).toString(1), RangeError);

assert.deepStrictEqual([" -0x1fz", "-0", "0x", "1e3", ""].map((text) => parseInt(text)), [-31, -0, NaN, 1, NaN]);
assert.deepStrictEqual([parseInt(11, 2), parseInt("z", 36), parseInt("1", 37)], [3, 35, NaN]);
assert.deepStrictEqual(["\n1.5e2x", "-Infinity!", ".e1"].map(parseFloat), [150, -Infinity, NaN]);
