// events.once listens through the emitter's own `once`, which may differ from its `on`.
const assert = require("node:assert");
const { EventEmitter, once } = require("node:events");

const inner = new EventEmitter();
const proxy = {
  on: () => assert.fail("`on` was called"),
  once: (...values) => inner.once(...values),
  removeListener: (...values) => inner.removeListener(...values),
};
process.exitCode = 1;
once(proxy, "exit").then((values) => {
  assert.deepStrictEqual(values, [null, "SIGTERM"]);
  process.exitCode = 0;
});
inner.emit("exit", null, "SIGTERM");
