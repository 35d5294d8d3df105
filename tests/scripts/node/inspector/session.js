// What a program sees of itself through a Session: pauses, timeouts, its console and its requests.
// flags: --experimental-network-inspection
// gc-stress: 2000
const assert = require("node:assert");
const { AsyncLocalStorage } = require("node:async_hooks");
const { once } = require("node:events");
const http = require("node:http");
const inspector = require("node:inspector/promises");

function answer() {
  return 42;
}

async function main() {
  const session = new inspector.Session();
  session.connect();
  await assert.rejects(session.post("Runtime.evaluate", { expression: "for (;;);", timeout: 0 }), /terminated/);

  const storage = new AsyncLocalStorage();
  const stores = [];
  session.on("Debugger.paused", () => stores.push(storage.getStore()));
  await session.post("Debugger.enable");
  await session.post("Debugger.setBreakpointByUrl", { urlRegex: "inspector/session.js$", lineNumber: 11 });
  storage.run("inside", answer);
  assert.deepStrictEqual(stores, ["inside"]);
  await session.post("Debugger.disable");

  await session.post("Runtime.enable");
  const logged = once(session, "Runtime.consoleAPICalled");
  inspector.console.warn("quiet");
  assert.strictEqual((await logged)[0].params.type, "warning");

  const server = http.createServer((_, response) =>
    response.setHeader("content-type", "text/plain; charset=utf-8").end("body"),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  await session.post("Network.enable");
  http.get({ host: "127.0.0.1", port: server.address().port, agent: false }, (response) => response.resume());
  const [{ params }] = await once(session, "Network.loadingFinished");
  const body = await session.post("Network.getResponseBody", { requestId: params.requestId });
  assert.deepStrictEqual(body, { body: "body", base64Encoded: false });
  await assert.rejects(session.post("Network.getResponseBody", { requestId: "none" }), /not found/);
  server.close();
  session.disconnect();
  process.exitCode = 0;
}

process.exitCode = 1;
main();
