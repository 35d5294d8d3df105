// The options of a connection reach its socket through each layer above it.
// gc-stress: 3000
const assert = require("node:assert");
const { once } = require("node:events");
const http = require("node:http");
const http2 = require("node:http2");
const https = require("node:https");
const net = require("node:net");
const tls = require("node:tls");
const { run } = require("../tls/fixtures/peers");

const CLIENTS = {
  net: (options) => net.connect(options),
  tls: (options) => tls.connect(options),
  http: (options) => http.get({ ...options, agent: false }),
  https: (options) => https.get({ ...options, agent: false }),
  agent: ({ host, port, ...options }) => http.get({ host, port, agent: new http.Agent(options) }),
  http2: (options) => http2.connect(`http://${options.host}:${options.port}`, options),
};

run(async () => {
  const server = net.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();

  for (const [name, connect] of Object.entries(CLIENTS)) {
    let query;
    const lookup = (_host, given, callback) => {
      query = given;
      setImmediate(callback, null, "127.0.0.1", 4);
    };
    const options = { host: "localhost", port, lookup, family: 4, hints: 8, localAddress: "127.0.0.2" };
    const client = connect(options).on("error", () => {});
    const [peer] = await once(server, "connection");
    assert.deepStrictEqual([name, query.family, query.hints, peer.remoteAddress], [name, 4, 8, "127.0.0.2"]);
    peer.destroy();
    client.destroy();

    if (name === "tls" || name === "https") continue; // Node's TLS sockets take no block list.
    const blockList = new net.BlockList();
    blockList.addAddress("127.0.0.1");
    const [blocked] = await once(connect({ ...options, blockList }), "error");
    assert.deepStrictEqual([name, blocked.code], [name, "ERR_IP_BLOCKED"]);
  }

  const socket = net.connect(port, "127.0.0.1");
  await once(socket, "connect");
  assert.throws(() => socket.write("text", "buffer"), { code: "ERR_INVALID_ARG_TYPE" });
  socket.destroy();
  server.close();
});
