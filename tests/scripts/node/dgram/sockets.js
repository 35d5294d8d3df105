// Datagrams between two sockets, a connected socket, bad input, and a socket that is sent to a child.
// gc-stress: 500
const assert = require("node:assert");
const { fork } = require("node:child_process");
const dgram = require("node:dgram");
const { once } = require("node:events");

async function main() {
  const server = dgram.createSocket("udp4").bind(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  const client = dgram.createSocket("udp4");

  client.send(["a", new Uint8Array([98]), new DataView(new Uint8Array([99]).buffer)], port);
  const [message, sender] = await once(server, "message");
  assert.deepStrictEqual(message, Buffer.from("abc"));
  assert.deepStrictEqual(sender, { address: "127.0.0.1", family: "IPv4", port: client.address().port, size: 3 });

  client.connect(port);
  await once(client, "connect");
  client.send("hello", 1, 3);
  assert.strictEqual(`${(await once(server, "message"))[0]}`, "ell");
  assert.strictEqual((await new Promise((resolve) => client.send(Buffer.alloc(70000), resolve))).code, "EMSGSIZE");
  assert.throws(() => client.send("hello", 3, 3), { code: "ERR_BUFFER_OUT_OF_BOUNDS" });
  assert.throws(() => server.send("a", 0), { code: "ERR_SOCKET_BAD_PORT" });
  assert.throws(() => server.bind(0), { code: "ERR_SOCKET_ALREADY_BOUND" });

  const rival = dgram.createSocket("udp4").bind(port, "127.0.0.1");
  assert.strictEqual((await once(rival, "error"))[0].code, "EADDRINUSE");
  rival.bind(port, "127.0.0.1").on("error", () => {});
  if (process.versions.typescope) {
    // What waited for the port hears of the failure, where Node drops it.
    const refusal = new Promise((resolve) => rival.send("a", port, resolve));
    rival.close();
    assert.strictEqual((await refusal).code, "EADDRINUSE");
  } else {
    rival.close();
  }
  assert.throws(() => rival.address(), { code: "ERR_SOCKET_DGRAM_NOT_RUNNING" });

  const child = fork(__filename, ["child"]);
  child.send("socket", server);
  await once(child, "message");
  server.close();
  client.send("ping");
  assert.strictEqual(`${(await once(client, "message"))[0]}`, "PING");
  client.close();
  child.kill();
  process.exitCode = 0;
}

if (process.argv[2] === "child") {
  process.once("message", (_, socket) => {
    socket.on("message", (text, { port }) => socket.send(`${text}`.toUpperCase(), port));
    process.send("ready");
  });
} else {
  process.exitCode = 1;
  main();
}
