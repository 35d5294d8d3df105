// node:inspector reaches from a worker to the main thread and back, and a BlockList's clones share their rules.
// gc-stress: 2000
const assert = require("node:assert");
const { once } = require("node:events");
const { Session } = require("node:inspector");
const { BlockList, SocketAddress } = require("node:net");
const test = require("node:test");
const { Worker } = require("node:worker_threads");

test("a worker evaluates on the main thread", async () => {
  assert.throws(() => new Session().connectToMainThread(), { code: "ERR_INSPECTOR_NOT_WORKER" });
  globalThis.whereAmI = "main";
  const source = `const { parentPort } = require("worker_threads"), session = new (require("inspector").Session)();
    parentPort.on("message", () => {});
    session.connectToMainThread();
    session.post("Runtime.evaluate", { expression: "whereAmI" }, (error, { result }) => parentPort.postMessage(result.value));`;
  const worker = new Worker(source, { eval: true });
  assert.deepStrictEqual(await once(worker, "message"), ["main"]);
  await worker.terminate();
});

test("the NodeWorker domain attaches to a worker", async () => {
  const worker = new Worker("whereAmI = 'worker'; setInterval(() => {}, 1000); require('worker_threads').parentPort.postMessage(0)", { eval: true, name: "one" });
  await once(worker, "message");
  const session = new Session();
  session.connect();
  const attached = once(session, "NodeWorker.attachedToWorker");
  session.post("NodeWorker.enable", { waitForDebuggerOnStart: false });
  const [{ params: { sessionId, workerInfo } }] = await attached;
  assert.strictEqual(workerInfo.title, `[worker ${worker.threadId}] one`);
  const message = JSON.stringify({ id: 1, method: "Runtime.evaluate", params: { expression: "whereAmI" } });
  const answered = once(session, "NodeWorker.receivedMessageFromWorker");
  session.post("NodeWorker.sendMessageToWorker", { sessionId, message });
  assert.strictEqual(JSON.parse((await answered)[0].params.message).result.result.value, "worker");
  session.disconnect();
  await worker.terminate();
});

test("a rule that a worker adds to a BlockList holds in the parent", async () => {
  const list = new BlockList();
  list.addSubnet("10.0.0.0", 8);
  const source = `const { parentPort, workerData: [list, address] } = require("worker_threads");
    list.addAddress(address); parentPort.postMessage(list.check("10.1.2.3"));`;
  const worker = new Worker(source, { eval: true, workerData: [list, new SocketAddress({ address: "::2", family: "ipv6" })] });
  assert.deepStrictEqual(await once(worker, "message"), [true]);
  assert.deepStrictEqual(list.rules, ["Address: IPv6 ::2", "Subnet: IPv4 10.0.0.0/8"]);
});
