// What passes between a Worker and its parent.
// gc-stress: 500
const assert = require("node:assert");
const { once } = require("node:events");
const fs = require("node:fs");
const { text } = require("node:stream/consumers");
const test = require("node:test");
const threads = require("node:worker_threads");

const start = (run, options) => new threads.Worker(`(${run})(require("node:worker_threads"))`, { eval: true, ...options });
const answerOf = async (run, options) => (await once(start(run, options), "message"))[0];

test("a worker gets its data, arguments and variables", async () => {
  threads.setEnvironmentData("key", new Set([1]));
  const options = { workerData: 5n, argv: [1], env: { ONLY: 2 }, execArgv: ["--no-warnings"], name: "one" };
  const answer = await answerOf(({ parentPort, workerData, getEnvironmentData, threadName, isMainThread }) => {
    process.env.OWN = "3";
    const { argv, env, execArgv } = process;
    parentPort.postMessage([workerData, argv.slice(2), env, execArgv, getEnvironmentData("key"), threadName, isMainThread]);
  }, options);
  assert.deepStrictEqual(answer, [5n, ["1"], { ONLY: "2", OWN: "3" }, ["--no-warnings"], new Set([1]), "one", false]);
  assert.strictEqual(process.env.OWN, undefined);
});

test("SHARE_ENV shares changes", async () => {
  await once(start(() => (process.env.FROM_WORKER = "yes"), { env: threads.SHARE_ENV }), "exit");
  assert.strictEqual(process.env.FROM_WORKER, "yes");
});

test("its standard streams lead to the parent", async () => {
  const worker = start(() => (console.log("first"), process.stdin.pipe(process.stdout)), { stdin: true, stdout: true });
  worker.stdin.end("é");
  assert.strictEqual(await text(worker.stdout), "first\né");
});

test("atomic operations lose nothing, and wake both kinds of waiter", async () => {
  const cells = new Int32Array(new SharedArrayBuffer(12));
  const count = ({ workerData: cells }) => {
    Atomics.wait(cells, 0, 0);
    for (let step = 0; step < 50_000; step++) Atomics.add(cells, 1, 1);
    if (Atomics.add(cells, 2, 1) === 1) Atomics.notify(cells, 2);
  };
  const ends = [1, 2].map(() => once(start(count, { workerData: cells }), "exit"));
  const finished = Atomics.waitAsync(cells, 2, 0).value;
  Atomics.store(cells, 0, 1);
  Atomics.notify(cells, 0);
  await Promise.all(ends);
  assert.deepStrictEqual([await finished, cells[1]], ["ok", 100_000]);
});

test("a busy worker still answers", async () => {
  const worker = start(({ parentPort }) => { for (parentPort.postMessage(0); ; ); });
  await once(worker, "message");
  assert.ok((await worker.getHeapStatistics()).used_heap_size > 0);
  assert.deepStrictEqual(Object.keys(await worker.cpuUsage()), ["user", "system"]);
  assert.deepStrictEqual(Object.keys(worker.performance.eventLoopUtilization()), ["idle", "active", "utilization"]);
  await worker.terminate();
  await assert.rejects(worker.cpuUsage(), { code: "ERR_WORKER_NOT_RUNNING" });
});

test("postMessageToThread needs a listener", async () => {
  const worker = start(({ parentPort }) => {
    process.once("workerMessage", (value, source) => parentPort.postMessage([value, source]));
    parentPort.on("message", () => {}).postMessage("ready");
  });
  await once(worker, "message");
  const [[echo]] = await Promise.all([once(worker, "message"), threads.postMessageToThread(worker.threadId, "hi")]);
  assert.deepStrictEqual(echo, ["hi", 0]);
  await assert.rejects(threads.postMessageToThread(worker.threadId, "again"), { code: "ERR_WORKER_MESSAGING_FAILED" });
  await worker.terminate();
});

test("the files that it left open are closed", async () => {
  const open = ({ parentPort }) => parentPort.postMessage(require("node:fs").openSync(process.execPath));
  const worker = start(open);
  const [[fd]] = await Promise.all([once(worker, "message"), once(worker, "exit")]);
  assert.throws(() => fs.fstatSync(fd), { code: "EBADF" });
});

test("a FileHandle that it has sent outlives it", async () => {
  const worker = start(async ({ parentPort, workerData }) => {
    const handle = await require("node:fs/promises").open(workerData);
    parentPort.postMessage(handle, [handle]);
  }, { workerData: __filename });
  const [[handle]] = await Promise.all([once(worker, "message"), once(worker, "exit")]);
  assert.match(await handle.readFile("utf8"), /^\/\/ What passes/);
  await handle.close();
});

test("bad options are refused at once", () => {
  assert.throws(() => new threads.Worker("bare.js"), { code: "ERR_WORKER_PATH" });
  assert.throws(() => start(() => {}, { execArgv: ["--no-such-flag"] }), { code: "ERR_WORKER_INVALID_EXEC_ARGV" });
  assert.throws(() => start(() => {}, { workerData: start }), { name: "DataCloneError" });
});
