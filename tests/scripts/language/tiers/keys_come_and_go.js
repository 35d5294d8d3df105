// Removing and adding keys loses none of the others, and costs the same however large the object is or was.
// gc-stress: 500
const assert = require("node:assert");

const count = 20000;
const table = {};
for (let i = 0; i < count; i++) table["key" + i] = i;
for (let i = 0; i < count; i++) {
  table.visitor = i;
  assert.strictEqual(table.visitor, i);
  delete table.visitor;
}

// New keys take the places of removed ones, in the middle of other keys' searches.
for (let i = 0; i < count; i += 3) {
  delete table["key" + i];
  table["new" + i] = -i;
}
for (let i = 0; i < count; i++) {
  assert.strictEqual(table["key" + i], i % 3 ? i : undefined);
  assert.strictEqual(table["new" + i], i % 3 ? undefined : -i);
}
assert.strictEqual(Object.keys(table).length, count);

const reused = new Array(count).fill(0);
for (let i = 0; i < 1000; i++) {
  reused.length = 0;
  reused[1] = i;
  assert.deepStrictEqual(Reflect.ownKeys(reused), ["1", "length"]);
}
