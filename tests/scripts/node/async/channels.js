// A tracing channel reports each phase of a call, with its bound stores set.
const assert = require("node:assert");
const { AsyncLocalStorage } = require("node:async_hooks");
const { channel, hasSubscribers, tracingChannel } = require("node:diagnostics_channel");

assert.throws(() => channel(1), { code: "ERR_INVALID_ARG_TYPE" });
const storage = new AsyncLocalStorage({ defaultValue: "none" });
const tracing = tracingChannel("job");
assert.strictEqual(hasSubscribers("tracing:job:start"), false);
tracing.start.bindStore(storage, ({ name }) => name);
const phases = { sync: [], promise: [], callback: [] };
for (const phase of ["start", "end", "asyncStart", "asyncEnd", "error"]) {
  tracing[phase].subscribe(({ name }) => phases[name].push(phase));
}

assert.strictEqual(tracing.traceSync(storage.getStore, { name: "sync" }, storage), "sync");
assert.strictEqual(storage.getStore(), "none");
const failure = tracing.tracePromise(() => Promise.reject(new Error("no")), { name: "promise" });
failure.catch(() => phases.promise.push("caught"));
tracing.traceCallback(setImmediate, 0, { name: "callback" }, null, () => phases.callback.push(storage.getStore()));

process.on("exit", () => {
  assert.deepStrictEqual(phases, {
    sync: ["start", "end"],
    promise: ["start", "end", "error", "asyncStart", "asyncEnd", "caught"],
    callback: ["start", "end", "asyncStart", "callback", "asyncEnd"],
  });
});
