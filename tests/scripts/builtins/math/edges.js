// Rounding, signed zeros and NaN.
const assert = require("node:assert");

assert.deepStrictEqual([0.49999999999999994, -0.5, -0.2, 2.5, -2.5, 2 ** 52 + 1].map(Math.round), [0, -0, -0, 3, -2, 2 ** 52 + 1]);
assert.deepStrictEqual([Math.max(-0, 0), Math.min(0, -0), Math.max(), Math.min(1, NaN, 0), Math.min(-3, 2)], [0, -0, -Infinity, NaN, -3]);
assert.deepStrictEqual([Math.abs(-2147483648), Math.hypot(NaN, Infinity), Math.hypot(3, 4), Math.clz32(0)], [2 ** 31, Infinity, 5, 32]);
assert.deepStrictEqual([Math.imul(0xffffffff, 5), Math.sign(-0), Math.pow(1, Infinity), Math.cbrt(27)], [-5, -0, NaN, 3]);

const draws = Array.from({ length: 50 }, Math.random);
assert.ok(draws.every((draw) => draw >= 0 && draw < 1));
assert.strictEqual(new Set(draws).size, 50);
