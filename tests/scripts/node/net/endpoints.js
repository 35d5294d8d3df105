// Where sockets come from and go to: local addresses, several addresses, handles, abstract names and block lists.
// gc-stress: 1000
const assert = require("node:assert");
const net = require("node:net");
const { once } = require("node:events");
const { text } = require("node:stream/consumers");

async function listen(options, listener, ...place) {
  const server = net.createServer(options, listener).listen(...place);
  await once(server, "listening");
  return server;
}

async function main() {
  const tellPeer = (socket) => socket.end(socket.remoteAddress ?? "local");
  const blockList = new net.BlockList();
  blockList.addSubnet("127.0.1.0", 24);
  const server = await listen({ blockList }, tellPeer, 0, "127.0.0.1");
  assert.ok(process._getActiveHandles().includes(server));
  const to = { host: "127.0.0.1", port: server.address().port };
  assert.strictEqual(await text(net.connect({ ...to, localAddress: "127.0.0.2" })), "127.0.0.2");
  assert.strictEqual(await text(net.connect({ ...to, localAddress: "127.0.1.2" })), "");
  await assert.rejects(text(net.connect({ ...to, host: "127.0.1.2", blockList })), { code: "ERR_IP_BLOCKED" });

  const finding = (...addresses) => ({
    ...to,
    host: "name.test",
    lookup: (host, options, callback) => callback(null, addresses.map((address) => ({ address, family: 4 }))),
  });
  const second = net.connect(finding("127.0.0.3", "127.0.0.1"));
  assert.strictEqual(await text(second), "127.0.0.1");
  assert.deepStrictEqual(second.autoSelectFamilyAttemptedAddresses, [`127.0.0.3:${to.port}`, `127.0.0.1:${to.port}`]);
  await assert.rejects(text(net.connect(finding("127.0.0.3", "127.0.0.4"))), {
    name: "AggregateError",
    code: "ECONNREFUSED",
  });

  server.maxConnections = 0;
  const [[dropped]] = await Promise.all([once(server, "drop"), text(net.connect(to))]);
  assert.strictEqual(dropped.localPort, to.port);

  const heir = await listen({}, (socket) => socket.once("data", () => socket.resetAndDestroy()), server);
  const reset = net.connect(to);
  reset.write("x");
  await assert.rejects(text(reset), { code: "ECONNRESET" });
  heir.close();

  const name = `\0typescope-test-${process.pid}`;
  const local = await listen({}, tellPeer, name);
  const pieces = [];
  const callback = (size, buffer) => void pieces.push(buffer.toString("utf8", 0, size));
  await once(net.connect({ path: name, onread: { buffer: Buffer.alloc(2), callback } }), "close");
  assert.deepStrictEqual(pieces, ["lo", "ca", "l"]);
  local.close();
  await assert.rejects(listen({}, tellPeer, `/tmp/${"x".repeat(200)}`), { code: "EINVAL" });

  assert.ok(blockList.check("::ffff:127.0.1.9", "ipv6") && !blockList.check("127.0.2.0"));
  assert.deepStrictEqual(blockList.rules, ["Subnet: IPv4 127.0.1.0/24"]);
  assert.deepStrictEqual(net.SocketAddress.parse("[0::1]:81").toJSON(), {
    address: "::1",
    port: 81,
    family: "ipv6",
    flowlabel: 0,
  });
  assert.throws(() => blockList.addAddress("1.2.3"), { code: "ERR_INVALID_ADDRESS" });
}

process.exitCode = 1;
main().then(() => (process.exitCode = 0));
