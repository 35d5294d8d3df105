// A hook hears of each resource's life in order, and each callback runs under its resource's id.
// gc-stress: 20
const assert = require("node:assert");
const { AsyncResource, createHook, executionAsyncId, executionAsyncResource } = require("node:async_hooks");
const fs = require("node:fs");
const { promiseHooks } = require("node:v8");

assert.throws(() => createHook({ init: 1 }), { code: "ERR_ASYNC_CALLBACK" });
assert.throws(() => new AsyncResource("X", -2), { code: "ERR_INVALID_ASYNC_ID" });
assert.throws(() => promiseHooks.onInit(async () => {}), { code: "ERR_INVALID_ARG_TYPE" });

const made = [];
const stop = promiseHooks.onInit((promise, parent) => made.push([promise, parent]));
const first = Promise.resolve();
const second = first.then();
stop();
second.then();
assert.ok(made.length === 2 && made[0][0] === first && made[1][0] === second && made[1][1] === first);

const lives = new Map();
const note = (event) => (id) => lives.get(id)?.events.push(event);
createHook({
  init: (id, type, triggerId, resource) => lives.set(id, { type, triggerId, resource, events: [] }),
  before: note("before"),
  after: note("after"),
  destroy: note("destroy"),
}).enable();

const ran = [];
function check() {
  const life = lives.get(executionAsyncId());
  assert.strictEqual(life.resource, executionAsyncResource());
  ran.push(life);
}
process.nextTick(check);
setTimeout(check);
setImmediate(check);
queueMicrotask(check);
fs.access(__filename, check);
new AsyncResource("Mine").emitDestroy().runInAsyncScope(check);

let awaited;
(async () => {
  await null;
  awaited = lives.get(executionAsyncId());
})();

process.on("exit", () => {
  const types = ["FSREQCALLBACK", "Immediate", "Microtask", "Mine", "TickObject", "Timeout"];
  assert.deepStrictEqual(ran.map(({ type }) => type).sort(), types);
  for (const { type, triggerId, events } of ran) {
    assert.deepStrictEqual([triggerId, events], [1, ["before", "after", "destroy"]], type);
  }
  assert.deepStrictEqual([awaited.type, lives.get(awaited.triggerId).type], ["PROMISE", "PROMISE"]);
});
