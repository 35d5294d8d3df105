// What the library loads late still looks like a plain property, to code that mocks it by its descriptor.
// gc-stress: 20
const assert = require("node:assert");

for (const [object, key] of [[globalThis, "setTimeout"], [process, "hrtime"], [assert, "throws"], [require("node:util"), "inspect"]]) {
  const descriptor = Object.getOwnPropertyDescriptor(object, key);
  assert.deepStrictEqual(descriptor, { value: object[key], writable: true, enumerable: true, configurable: true });
}

process.uptime = "replaced before it was read";
assert.strictEqual(process.uptime, "replaced before it was read");
assert.strictEqual(typeof Object.freeze(require("node:net")).Socket, "function");
