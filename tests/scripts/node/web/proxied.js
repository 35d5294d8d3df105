// A signal, a target and an event all work through a proxy.
const assert = require("node:assert");

const wrap = (target) => new Proxy(new Proxy(target, {}), {});
const controller = new AbortController();
const signal = wrap(controller.signal);
const follower = AbortSignal.any([signal]);
const heard = [];
signal.addEventListener("abort", (event) => heard.push(wrap(event).type));
signal.onabort = () => heard.push("handler");
assert.strictEqual(controller.signal.onabort, signal.onabort);
assert.strictEqual(signal.aborted, false);

controller.abort("enough");
assert.deepStrictEqual(heard, ["abort", "handler"]);
assert.deepStrictEqual([signal.aborted, signal.reason, follower.reason], [true, "enough", "enough"]);
assert.throws(() => signal.throwIfAborted(), /enough/);

const { proxy, revoke } = Proxy.revocable(controller.signal, {});
revoke();
for (const other of [proxy, wrap({})]) {
  assert.throws(() => Reflect.get(AbortSignal.prototype, "aborted", other), TypeError);
}
