// An elision in an array pattern steps the iterator, and does not read the result's `value`.
const assert = require("node:assert");

let reads;
function counting() {
  let count = 0;
  const next = () => {
    const own = ++count;
    return { done: own > 4, get value() { if (own <= 4) reads.push(own); return own; } };
  };
  return { [Symbol.iterator]: () => ({ next }) };
}
function* delegating() {
  yield* counting();
}

for (const make of [counting, delegating]) {
  reads = [];
  const [, second, , fourth, , sixth] = make();
  assert.deepStrictEqual([second, fourth, sixth, reads], [2, 4, undefined, [2, 4]]);

  reads = [];
  [, ,] = make();
  assert.deepStrictEqual(reads, []);

  // A loop reads the values that it does not use.
  for (const _ of make());
  assert.deepStrictEqual(reads, [1, 2, 3, 4]);
}

const [, [, value]] = new Map([["a", 1], ["b", 2]]);
assert.strictEqual(value, 2);
