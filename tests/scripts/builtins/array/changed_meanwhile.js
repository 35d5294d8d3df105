// A script that runs in the middle of a method may resize the array.
const assert = require("node:assert");
const after = (change, number) => ({ valueOf: () => (change(), number) });

for (const [name, parameters, result, left] of [
  ["includes", (cut) => [undefined, cut], true, []],
  ["indexOf", (cut) => ["b", cut], -1, []],
  ["slice", (cut) => [cut], new Array(3), []],
  ["splice", (cut) => [cut, 1], new Array(1), new Array(2)],
  ["fill", (cut) => ["x", cut], ["x", "x", "x"], ["x", "x", "x"]],
  ["copyWithin", (cut) => [cut, 1], [], []],
]) {
  const array = ["a", "b", "c"];
  assert.deepStrictEqual(array[name](...parameters(after(() => (array.length = 0), 0))), result, name);
  assert.deepStrictEqual(array, left, name);
}

const growing = [1, 2];
assert.deepStrictEqual(growing.map((value) => growing.push(value, value, value)), [5, 8]);
