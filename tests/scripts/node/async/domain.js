// A domain gets the errors of the callbacks and emitters that were made in it, and passes on those of its listener.
// gc-stress: 20
const assert = require("node:assert");
const domain = require("node:domain");
const EventEmitter = require("node:events");
const fs = require("node:fs");

const caught = [];
const fail = (message) => () => {
  throw new Error(message);
};
const outer = domain.create().on("error", (error) => caught.push(error.message));
const inner = domain.create().on("error", fail("listener"));

let emitter;
outer.run(() => {
  emitter = new EventEmitter();
  setTimeout(fail("timer"));
  fs.access(__filename, fail("file"));
  Promise.reject(new Error("promise"));
  process.nextTick(() => inner.run(fail("inner")));
});
emitter.emit("error", new Error("emitter"));
outer.intercept(assert.fail)(new Error("intercepted"));

process.on("exit", () => {
  assert.deepStrictEqual(caught.sort(), ["emitter", "file", "intercepted", "listener", "promise", "timer"]);
});
