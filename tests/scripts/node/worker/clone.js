// structuredClone and its transfers.
// gc-stress: 200
const assert = require("node:assert");
const { markAsUncloneable, markAsUntransferable } = require("node:worker_threads");

const refused = { name: "DataCloneError" };

for (const size of [8, 100_000]) {
  const view = new Uint8Array(size).fill(9).subarray(2);
  const copy = structuredClone({ view, again: view }, { transfer: [view.buffer] });
  assert.deepStrictEqual([view.length, copy.view.length, copy.view[0], copy.view === copy.again], [0, size - 2, 9, true]);
}

const resizable = new ArrayBuffer(2, { maxByteLength: 8 });
const tracking = structuredClone(new Uint8Array(resizable), { transfer: [resizable] });
tracking.buffer.resize(6);
assert.strictEqual(tracking.length, 6);

// A clone that fails transfers nothing.
const kept = new ArrayBuffer(4);
assert.throws(() => structuredClone([kept, Symbol("no")], { transfer: [kept] }), refused);
assert.throws(() => structuredClone(kept, { transfer: [kept, kept] }), refused);
markAsUntransferable(kept);
assert.throws(() => structuredClone(kept, { transfer: [kept] }), refused);
assert.strictEqual(kept.byteLength, 4);

const marked = {};
markAsUncloneable(marked);
for (const value of [marked, new WeakMap(), new Proxy({}, {}), Promise.resolve(), new MessageChannel().port1]) {
  assert.throws(() => structuredClone(value), refused);
}

const error = structuredClone(new RangeError("far", { cause: [1] }));
assert.deepStrictEqual([error.constructor, error.message, error.cause], [RangeError, "far", [1]]);
assert.match(error.stack, /^RangeError: far\n.*clone\.js/);

// A getter may change what is being copied.
const changing = { get first() { delete this.second; return 1; }, second: 2 };
assert.deepStrictEqual(structuredClone(changing), { first: 1 });
const shrinking = [{ get cut() { return (shrinking.length = 1); } }, 2, 3];
assert.deepStrictEqual(Object.keys(structuredClone(shrinking)), ["0"]);

assert.deepStrictEqual(structuredClone(process.env), { ...process.env });

const shared = new SharedArrayBuffer(4, { maxByteLength: 16 });
const twin = structuredClone(shared);
shared.grow(12);
new Uint8Array(shared)[11] = 5;
assert.deepStrictEqual([twin.byteLength, new Uint8Array(twin)[11]], [12, 5]);

const module8 = new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 0, 3, 1, 110, 8));
assert.deepStrictEqual(new Uint8Array(WebAssembly.Module.customSections(structuredClone(module8), "n")[0]), Uint8Array.of(8));
