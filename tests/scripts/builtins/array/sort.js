// Sorting is stable, takes linear time on runs, and survives any comparison.
// gc-stress: 200
const assert = require("node:assert");
const random = require("../fixtures/seeded.js")(2);

for (const length of [0, 1, 2, 31, 32, 33, 64, 65, 200, 1000]) {
  for (const keyOf of [() => random(8), (index) => index % 50, (index) => -index, () => random(1e6)]) {
    const rows = Array.from({ length }, (_, index) => ({ key: keyOf(index), index }));
    const sorted = rows.toSorted((a, b) => a.key - b.key);
    assert.strictEqual(new Set(sorted).size, length);
    assert.ok(sorted.every((row, at) => !at || (sorted[at - 1].key - row.key || sorted[at - 1].index - row.index) < 0));
    assert.strictEqual(new Set(rows.sort(() => random(3) - 1)).size, length);
  }
}

let comparisons = 0;
Array.from({ length: 500 }, (_, index) => -index).sort((a, b) => (comparisons++, a - b));
assert.strictEqual(comparisons, 499);

const integers = [0, 1, 10, 100, 9, 19, 2, -1, -10, -9, 2147483647, -2147483648, 21, 1000000000];
assert.deepStrictEqual(integers.toSorted().map(String), integers.map(String).sort());

const sparse = [undefined, "b", "hole", "a"];
delete sparse[2];
assert.deepStrictEqual(Object.entries(sparse.sort()), [["0", "a"], ["1", "b"], ["2", undefined]]);

const shrinking = [3, 2, 1];
assert.deepStrictEqual(shrinking.sort((a, b) => ((shrinking.length = 0), a - b)), [1, 2, 3]);
