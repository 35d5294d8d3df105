// A child serves a connection that it was sent, its server still counts it, and rich messages keep their order.
// gc-stress: 500
const assert = require("node:assert");
const { fork } = require("node:child_process");
const { once } = require("node:events");
const net = require("node:net");

async function parent() {
  const child = fork(__filename, { serialization: "advanced", execPath: process.env.OTHER_RUNTIME });
  assert.throws(() => child.send("x", {}), { code: "ERR_INVALID_HANDLE_TYPE" });
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const client = net.connect(server.address().port, "127.0.0.1").setEncoding("utf8");
  const [socket] = await once(server, "connection");
  child.send("hello", socket);
  const rich = { bytes: Buffer.alloc(100000, 7), map: new Map([[1n, new Float64Array([0.5])]]) };
  child.send(rich);
  assert.deepStrictEqual((await once(child, "message"))[0], rich);
  assert.deepStrictEqual(await once(client, "data"), ["hello"]);
  assert.strictEqual(await new Promise((resolve) => server.getConnections((error, count) => resolve(count))), 1);
  client.end();
  await once(server.close(), "close");
  child.disconnect();
  assert.deepStrictEqual(await once(child, "exit"), [0, null]);
}

if (process.send) {
  process.on("message", (message, socket) => (socket ? socket.resume().write(message) : process.send(message)));
} else {
  process.exitCode = 1;
  parent().then(() => (process.exitCode = 0));
}
