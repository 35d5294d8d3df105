// Results agree on both sides of the sizes where the representation changes.
// gc-stress: 200
const assert = require("node:assert");
const edges = [0n, 1n, 7n, 2n ** 63n - 1n, 2n ** 63n, 2n ** 64n - 1n, 2n ** 64n, 10n ** 50n + 3n].flatMap((n) => [n, -n]);
const big = 2n ** 200n;

for (const a of edges) {
  assert.strictEqual(BigInt(a.toString()), a);
  assert.strictEqual(~a, -a - 1n);
  assert.strictEqual((a << 62n) >> 62n, a);
  assert.strictEqual(a << -3n, (a - (a & 7n)) / 8n);
  for (const b of edges) {
    assert.strictEqual(a + b, a + big + b - big);
    assert.strictEqual(a * b, (a * big * b) / big);
    assert.strictEqual((a ^ b) + (a & b), a | b);
    if (b) assert.strictEqual((a / b) * b + (a % b), a);
  }
}
assert.deepStrictEqual([-7n / 2n, -7n % 2n, -7n >> 1n, (-1n) ** big, 0n ** 0n], [-3n, -1n, -4n, 1n, 1n]);
assert.deepStrictEqual([BigInt.asIntN(8, 200n), BigInt.asUintN(65, -1n), BigInt.asIntN(65, 2n ** 64n)], [-56n, 2n ** 65n - 1n, -(2n ** 64n)]);
assert.throws(() => 1n / 0n, { name: "RangeError", message: "Division by zero" });
assert.throws(() => 1n >>> 0n, { message: "BigInts have no unsigned right shift, use >> instead" });
