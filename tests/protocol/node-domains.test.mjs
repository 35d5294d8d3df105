// What Node adds to V8's protocol: its own domain, the signal that opens the port, and any subprotocol.
import assert from "node:assert/strict";
import http from "node:http";
import test from "node:test";
import { IDLE, attach, listen, run } from "../support/inspector.mjs";

const SIGNAL_ITSELF = `process._debugProcess(process.pid);
setTimeout(() => console.log(require("node:inspector").url()?.startsWith("ws://127.0.0.1:" + process.debugPort)), 20);`;

test("SIGUSR1 opens the inspector on loopback, unless that is disabled", async (t) => {
  assert.equal((await run(t, ["--inspect-port=0", "-e", SIGNAL_ITSELF])).stdout, "true\n");
  assert.equal((await run(t, ["--inspect-port=0", "--disable-sigusr1", "-e", SIGNAL_ITSELF])).stdout, "undefined\n");
});

test("a client that names a subprotocol is served", async (t) => {
  const { port, pathname } = new URL((await listen(t, IDLE)).url);
  const headers = {
    Connection: "Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dHlwZXNjb3BlIHRlc3RzIQ==",
    "Sec-WebSocket-Protocol": "first.v1, second",
  };
  const response = await new Promise((resolve, reject) => {
    const request = http.get({ host: "127.0.0.1", port, path: pathname, headers }).on("error", reject);
    request.on("upgrade", (answer, socket) => (socket.destroy(), resolve(answer)));
  });
  assert.equal(response.headers["sec-websocket-protocol"], "first.v1");
});

test("a client hears when the program waits for it, and may evaluate after the end", async (t) => {
  const client = await attach(t, await listen(t, "globalThis.last = 7;", { flags: ["--inspect-wait=0"] }));
  await client.send("NodeRuntime.enable");
  await client.waitFor("NodeRuntime.waitingForDebugger");
  await client.send("NodeRuntime.notifyWhenWaitingForDisconnect", { enabled: true });
  await client.send("Runtime.runIfWaitingForDebugger");
  await client.waitFor("NodeRuntime.waitingForDisconnect");
  assert.equal((await client.send("Runtime.evaluate", { expression: "last" })).result.value, 7);
});

test("a heap snapshot comes in chunks that make one document", async (t) => {
  const script = `const session = new (require("node:inspector").Session)();
let text = "";
session.connect();
session.on("HeapProfiler.addHeapSnapshotChunk", ({ params }) => (text += params.chunk));
session.post("HeapProfiler.takeHeapSnapshot", () => console.log(JSON.parse(text).strings.includes("Session")));`;
  assert.equal((await run(t, ["-e", script])).stdout, "true\n");
});
