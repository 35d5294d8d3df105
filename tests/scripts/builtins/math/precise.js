// sumPrecise rounds once, and f16round rounds to half precision.
const assert = require("node:assert");

const { MAX_VALUE, MIN_VALUE } = Number;
for (const [numbers, sum] of [
  [[], -0],
  [[-0, 0], 0],
  [[0.1, 0.2, -0.3], 2 ** -55],
  [[MAX_VALUE, MAX_VALUE, -MAX_VALUE], MAX_VALUE],
  [[1e308, -MIN_VALUE, -1e308], -MIN_VALUE],
  [[2 ** 53, 1], 2 ** 53],
  [[2 ** 53, 1, MIN_VALUE], 2 ** 53 + 2],
  [[Infinity, -Infinity], NaN],
]) {
  assert.strictEqual(Math.sumPrecise(numbers), sum);
}
assert.throws(() => Math.sumPrecise(["1"]), TypeError);
assert.deepStrictEqual([1.337, 65520, -1e-9].map(Math.f16round), [1.3369140625, Infinity, -0]);
