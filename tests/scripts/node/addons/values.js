// An addon reads and makes values, calls back, defines classes, and hears when its objects are gone.
// flags: --expose-gc
// gc-stress: 20
const assert = require("node:assert");
const { types } = require("node:util");
const vm = require("node:vm");
const addon = require(require("./fixtures/built")("values"));

assert.strictEqual(addon.shorten("aé€z"), "aé");
assert.throws(() => addon.shorten(1), { message: "A string was expected" });
assert.strictEqual(addon.negate(2n ** 100n + 1n), -(2n ** 100n) - 1n);
const child = Object.create({ inherited: 1, hidden: 1 }, { hidden: { value: 2 }, 7: { value: 3, enumerable: true } });
assert.deepStrictEqual(addon.names(child), ["7", "inherited"]);
assert.deepStrictEqual(
  addon.objects().map(({ index }) => index),
  [...Array(20).keys()],
);

assert.strictEqual(
  addon.call((number) => number + 1, 41),
  42,
);
assert.throws(() => addon.call(() => assert.fail("inner")), { message: "inner" });
assert.throws(() => addon.call(5), { message: "Invalid argument" });
const recurse = () => addon.call(recurse);
assert.throws(recurse, RangeError);
assert.throws(
  () =>
    vm.runInNewContext("for (;;) try { call(() => { for (;;); }); } catch {}", { call: addon.call }, { timeout: 20 }),
  {
    code: "ERR_SCRIPT_EXECUTION_TIMEOUT",
  },
);

class Twice extends addon.Counter {
  next() {
    return 2 * super.next();
  }
}
const twice = new Twice();
assert.deepStrictEqual([twice.next(), twice.next(), addon.Counter.name], [2, 4, "Counter"]);
assert.throws(() => addon.Counter.prototype.next.call({}), { name: "TypeError", message: "Illegal invocation" });

const buffer = addon.externalBuffer();
assert.deepStrictEqual(buffer, Buffer.from("hello"));
assert.throws(() => structuredClone(buffer, { transfer: [buffer.buffer] }), { name: "DataCloneError" });

const strong = addon.refer({ kept: true }, 1);
assert.ok(types.isExternal(strong));
const weak = Array.from({ length: 50 }, () => (addon.externalBuffer(), addon.refer(new addon.Counter(), 0)));
setImmediate(() => {
  gc();
  assert.deepStrictEqual(addon.follow(strong), { kept: true });
  // A stale word on the stack may keep a few alive.
  assert.ok(weak.filter((reference) => addon.follow(reference) === undefined).length >= 45);
  setImmediate(() => assert.ok(addon.finalized >= 90));
});
