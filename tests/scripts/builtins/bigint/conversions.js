const assert = require("node:assert");

// To the nearest double, ties to even, however far down the deciding bit lies.
assert.strictEqual(Number(2n ** 53n + 3n), 2 ** 53 + 4);
assert.strictEqual(Number(2n ** 200n + 2n ** 147n), 2 ** 200);
assert.strictEqual(Number(2n ** 200n + 2n ** 147n + 1n), 2 ** 200 + 2 ** 148);
assert.strictEqual(Number(-(2n ** 1024n)), -Infinity);
assert.ok(2n ** 53n + 1n > 2 ** 53 && 1n < 1.5 && !(1n < NaN));

assert.deepStrictEqual([" 0x1F\n", "", "-007", "0b11", 1e21, true].map(BigInt), [31n, 0n, -7n, 3n, 10n ** 21n, 1n]);
for (const text of ["-", "0x", "-0x1", "1n", "1_0", "1.0"])
  assert.throws(() => BigInt(text), { name: "SyntaxError", message: `Cannot convert ${text} to a BigInt` });
assert.throws(() => BigInt(1.5), { message: "The number 1.5 cannot be converted to a BigInt because it is not an integer" });
assert.strictEqual((-255n).toString(16), "-ff");

// An empty inline cache does not take a BigInt's sign for a shape.
const spell = (bigint) => bigint.toString();
assert.deepStrictEqual([1n, 0n, -1n].map(spell), ["1", "0", "-1"]);
