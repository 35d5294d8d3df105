// Set algebra, grouping and getOrInsert.
const assert = require("node:assert");

const left = new Set([1, 2, 3]);
for (const right of [new Set([3, 4]), new Map([[3], [4]]), { size: 2, has: (key) => key > 2, keys: () => [3, 4].values() }]) {
  assert.deepStrictEqual([...left.union(right)], [1, 2, 3, 4]);
  assert.deepStrictEqual([...left.intersection(right)], [3]);
  assert.deepStrictEqual([...left.difference(right)], [1, 2]);
  assert.deepStrictEqual([...left.symmetricDifference(right)], [1, 2, 4]);
  assert.deepStrictEqual([left.isSubsetOf(right), left.isSupersetOf(right), left.isDisjointFrom(right)], [false, false, false]);
  assert.deepStrictEqual([new Set([4]).isSubsetOf(right), new Set([1]).isDisjointFrom(right)], [true, true]);
}
assert.throws(() => left.union([1]), TypeError);

assert.deepStrictEqual({ ...Object.groupBy(left, (number) => number % 2) }, { 0: [2], 1: [1, 3] });
assert.deepStrictEqual([...Map.groupBy(left, (number) => number > 1)], [[false, [1]], [true, [2, 3]]]);

for (const map of [new Map(), new WeakMap()]) {
  assert.strictEqual(map.getOrInsertComputed(left, (key) => key.size), 3);
  assert.strictEqual(map.getOrInsert(left, 0), 3);
}
