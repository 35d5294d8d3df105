// An addon's work on other threads comes back in order, and its cleanup hooks run at the end.
// gc-stress: 500
const assert = require("node:assert");
const { execFileSync } = require("node:child_process");
const { Worker } = require("node:worker_threads");
const file = require("./fixtures/built")("threads");
const addon = require(file);

const counted = [];
let squares;
addon.count(30, (number) => counted.push(number));
Promise.all([3, 2 ** 20].map(addon.square)).then((results) => (squares = results));

const output = execFileSync(process.execPath, ["-e", "require(process.argv[1]).addCleanups()", file]);
assert.strictEqual(String(output), "last\nfirst\n");

// An addon that announces itself does so only once, yet loads again.
const again = { exports: {} };
process.dlopen(again, file);
assert.strictEqual(typeof again.exports.square, "function");

// A worker has an environment of its own, and its end stops a thread that is still calling.
const source = `const { parentPort, workerData } = require("node:worker_threads");
  require(workerData).count(2 ** 40, (number) => number === 5 && parentPort.postMessage(number));`;
const worker = new Worker(source, { eval: true, workerData: file });
let workerStatus;
worker.on("message", async () => (workerStatus = await worker.terminate()));

process.on("exit", () => {
  assert.strictEqual(workerStatus, 1);
  assert.deepStrictEqual(squares, [9, 2 ** 40]);
  assert.deepStrictEqual(counted, [...Array(30).keys()]);
});
