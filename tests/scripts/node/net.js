// Sockets on the loopback interface and on a path: data, half-closing, limits and errors.
// gc-stress: 500
const record = require("./fixtures/transcript")(__filename);
const net = require("node:net");
const { once } = require("node:events");
const { buffer, text } = require("node:stream/consumers");

(async () => {
  record(["1.2.3.4", "::1", "1.2.3", "01.2.3.4", ""].map(net.isIP));
  const server = net.createServer({ allowHalfOpen: true }, (socket) => socket.pipe(socket)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();

  const client = net.connect(port, "localhost");
  record(client.readyState);
  const large = Buffer.alloc(4 << 20, "abc");
  client.end(large);
  await once(client, "connect");
  record(client.remoteAddress, client.remotePort === port, (await buffer(client)).equals(large), client.bytesRead);

  const idle = net.connect({ port, host: "127.0.0.1", timeout: 10 });
  await once(idle, "timeout");
  record(await once(idle.end().resume(), "close"));

  const withoutPort = (error) => record(error.code, error.syscall, error.message.replace(port, "PORT"));
  withoutPort((await once(net.createServer().listen(port, "127.0.0.1"), "error"))[0]);
  await once(server.close(), "close");
  await once(net.connect(port, "127.0.0.1"), "connect").catch(withoutPort);
  record.attempt(() => net.connect(70000), false);
  await new Promise((resolve) => server.close((error) => resolve(record.error(error))));

  const path = `${require("./fixtures/folder")()}/socket`;
  const local = net.createServer((socket) => socket.end("by path")).listen(path);
  record(await text(net.connect(path)), local.address() === path);
  local.close();
})();
