// The order of ticks, jobs, timers and immediates, and errors among them.
// gc-stress: 50
const record = require("./fixtures/transcript")(__filename);
const { setTimeout: sleep, setInterval: every } = require("node:timers/promises");

process.on("uncaughtException", (error, origin) => record("uncaught", error.message, origin));
process.once("beforeExit", () => setImmediate(record, "work added by beforeExit"));
Promise.resolve().then(() => record("job") ?? process.nextTick(record, "tick from a job"));
queueMicrotask(() => record("second job"));
process.nextTick(record, "tick");
setTimeout(record, 60000, "never").unref();
clearTimeout(Number(setTimeout(record, 1, "cleared by id")));

setTimeout(() => {
  setTimeout(later, 2);
  setImmediate(() => process.nextTick(record, "tick between immediates"));
  setImmediate(() => {
    throw new Error("in an immediate");
  });
  clearImmediate(setImmediate(record, "cleared"));
  setImmediate(record, "next immediate");
}, 1);

async function later() {
  let count = 0;
  await new Promise((resolve) => {
    const interval = setInterval(() => {
      if (++count === 1) throw new Error("in an interval");
      clearInterval(interval);
      resolve();
    }, 1);
  });
  record(count, await sleep(1, "slept"));
  for await (const value of every(1, "beat")) if (record(value) ?? ++count === 4) break;

  process.once("unhandledRejection", (reason) => record("unhandled", reason));
  process.once("rejectionHandled", () => record("handled late"));
  const rejected = Promise.reject("reason");
  await sleep(1);
  rejected.catch(() => {});
  Promise.reject(new Error("with no listener"));
}
