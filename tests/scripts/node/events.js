// EventEmitter's order, its special events and its promise helpers.
// gc-stress: 50
const record = require("./fixtures/transcript")(__filename);
const EventEmitter = require("node:events");

const emitter = new EventEmitter();
const first = () => record("first") ?? emitter.off("e", second);
const second = () => record("second, though removed during the emit");
emitter.on("removeListener", (type, listener) => record("removed", type, (listener.listener ?? listener).name));
emitter.on("e", first).on("e", second).prependOnceListener("e", function early(value) {
  record("once", value, this === emitter);
});
record(emitter.listeners("e"), emitter.emit("e", 1), emitter.emit("e"), emitter.emit("other"), emitter.eventNames());
emitter.removeAllListeners();
record(emitter.eventNames(), emitter.listenerCount("e"));
record.attempt(() => emitter.emit("error", new RangeError("mine")));
record.attempt(() => emitter.emit("error", "text"));
record.attempt(() => emitter.on("e", null));

(async () => {
  setImmediate(() => emitter.emit("later", 1, 2));
  record(await EventEmitter.once(emitter, "later"), emitter.eventNames());
  setImmediate(() => emitter.emit("n", 1) && emitter.emit("n", 2) && emitter.emit("error", new Error("stop")));
  try {
    for await (const values of EventEmitter.on(emitter, "n")) record(values);
  } catch (error) {
    record.error(error);
  }
  new EventEmitter({ captureRejections: true }).on("error", record.error).on("e", async () => Promise.reject(new Error("captured"))).emit("e");
})();
