// What is held weakly goes, and what a live key holds stays.
// flags: --expose-gc
// gc-stress: 50
const assert = require("node:assert");

const COUNT = 40;
const map = new WeakMap();
const root = {};
const references = [];
const cleaned = new Set();
const registry = new FinalizationRegistry((held) => cleaned.add(held));

function fill() {
  for (let index = 0, key = root; index < COUNT; index++) {
    map.set(key, (key = { index })); // A chain: each value is the next key.
    const lost = {};
    map.set(lost, { lost }); // A value that holds its own key.
    references.push(new WeakRef(lost));
    registry.register(lost, index, index % 2 ? root : undefined);
  }
}
fill();
globalThis.gc();
assert.ok(references.every((reference) => reference.deref()), "kept until the job ends");
assert.deepStrictEqual([registry.unregister(root), registry.unregister(root)], [true, false]);

// A stale word on the stack may keep a few alive.
setTimeout(() => {
  globalThis.gc();
  assert.ok(references.filter((reference) => reference.deref()).length < 5);
  for (let index = 0, key = root; index < COUNT; index++) assert.strictEqual((key = map.get(key)).index, index);
  setTimeout(() => assert.ok(cleaned.size > COUNT / 2 - 5 && [...cleaned].every((index) => index % 2 === 0)), 10);
});
