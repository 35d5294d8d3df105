// An AsyncLocalStorage store follows ticks, timers, promises and file calls.
// gc-stress: 50
const record = require("./fixtures/transcript")(__filename);
const { AsyncLocalStorage, AsyncResource } = require("node:async_hooks");
const fs = require("node:fs");

const storage = new AsyncLocalStorage();
async function task() {
  const seen = [];
  for (const defer of [process.nextTick, queueMicrotask, setImmediate, setTimeout, (then) => fs.stat(__filename, then)]) {
    seen.push(await new Promise((resolve) => defer(() => resolve(storage.getStore()))), storage.getStore());
  }
  return seen.join("");
}
Promise.all([storage.run("a", task), storage.run("b", task)]).then((results) => record(results, storage.getStore()));

const bound = storage.run("bound", () => AsyncResource.bind(() => storage.getStore()));
storage.run("outer", () => record(bound(), storage.exit(() => storage.getStore()), storage.getStore()));
