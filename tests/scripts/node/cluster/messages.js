// A worker runs the same script, exchanges messages with the primary, and ends when it is disconnected.
// gc-stress: 200
const assert = require("node:assert");
const cluster = require("node:cluster");

if (cluster.isWorker) {
  cluster.worker.on("message", (number) => process.send([cluster.worker.id, process.env.GREETING, number + 1]));
} else {
  const seen = [];
  const worker = cluster.fork({ GREETING: "hello" });
  worker.on("online", () => worker.send(1)).on("message", (reply) => seen.push(reply) && worker.disconnect());
  cluster.on("exit", (which, status) => seen.push([which === worker, status]));
  process.on("exit", () => assert.deepStrictEqual([seen, cluster.workers], [[[1, "hello", 2], [true, 0]], {}]));
}
