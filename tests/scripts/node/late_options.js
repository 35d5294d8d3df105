// Options that Node 24 gained after 24.16, which ignores them: each has its effect, or is refused by name.
// gc-stress: 3000
const assert = require("node:assert");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const http2 = require("node:http2");
const net = require("node:net");
const { text } = require("node:stream/consumers");
const tls = require("node:tls");
const folderWith = require("./fixtures/folder");
const { identity, read, run } = require("./tls/fixtures/peers");

async function readIntoBuffer() {
  const file = `${folderWith({ file: "hello" })}/file`;
  const memory = Buffer.alloc(8, ".");
  assert.strictEqual(fs.readFileSync(file, { buffer: memory.subarray(1) }).toString(), "hello");
  assert.strictEqual(memory.toString(), ".hello..");
  const sizes = [];
  const buffer = (size) => (sizes.push(size), new Uint8Array(size));
  assert.strictEqual(await fs.promises.readFile(file, { buffer, encoding: "hex" }), "68656c6c6f");
  assert.deepStrictEqual(sizes, [5]);
  assert.throws(() => fs.readFileSync(file, { buffer: Buffer.alloc(4) }), /too small/);
  assert.throws(() => fs.readFileSync(file, { buffer: () => "no" }), { code: "ERR_INVALID_ARG_TYPE" });
}

async function validateHttp() {
  for (const [httpValidation, status] of Object.entries({ strict: 400, insecure: 200 })) {
    const server = http.createServer({ httpValidation }, (_request, response) => response.end());
    await once(server.listen(0, "127.0.0.1"), "listening");
    const socket = net.connect(server.address().port, "127.0.0.1");
    socket.write("GET / HTTP/1.1\r\nHost: a\r\nOdd: a\x01b\r\nConnection: close\r\n\r\n");
    assert.match(await text(socket), new RegExp(`^HTTP/1.1 ${status}`));
    server.close();
  }
  assert.throws(() => http.createServer({ httpValidation: "relaxed" }), /httpValidation level "relaxed" is not avail/);
  assert.throws(() => http.createServer({ httpValidation: "strict", insecureHTTPParser: true }), /together/);
  assert.throws(() => http.get({ httpValidation: "loose", createConnection() {} }), { code: "ERR_INVALID_ARG_VALUE" });
}

async function limitOrigins() {
  const server = http2.createSecureServer({ ...identity("server"), origins: ["https://a.test", "https://b.test"] });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const connect = (maxOriginSetSize) =>
    http2.connect(`https://127.0.0.1:${server.address().port}`, { ca: read("authority.pem"), maxOriginSetSize });
  const roomy = connect(3);
  await once(roomy, "origin");
  assert.strictEqual(roomy.originSet.length, 3);
  roomy.close();
  assert.strictEqual((await once(connect(2), "error"))[0].code, "ERR_HTTP2_TOO_MANY_ORIGINS");
  server.close();
}

async function keepAlive() {
  const server = net.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const socket = net.connect(server.address().port, "127.0.0.1");
  socket.setKeepAlive({ enable: true, initialDelay: 100000, interval: 2000, count: 3 });
  await once(socket, "connect");
  // The kernel lists each socket's timer: kind 2 is keep-alive, and its time is in hundredths of a second.
  const local = `:${socket.localPort.toString(16).toUpperCase().padStart(4, "0")}`;
  const rows = fs.readFileSync("/proc/net/tcp", "utf8").split("\n").map((row) => row.trim().split(/ +/));
  const [kind, left] = rows.find((row) => row[1]?.endsWith(local) && row[3] === "01")[5].split(":");
  assert.deepStrictEqual([kind, parseInt(left, 16) <= 10000], ["02", true]);
  assert.throws(() => socket.setKeepAlive(true, 0, "soon"), { code: "ERR_INVALID_ARG_TYPE" });
  assert.throws(() => socket.setKeepAlive({ enable: true, count: -1 }), { code: "ERR_OUT_OF_RANGE" });
  socket.destroy();
  server.close();
}

run(async () => {
  assert.throws(() => tls.createSecureContext({ certificateCompression: ["zlib"] }), /certificateCompression is not/);
  for (const check of [readIntoBuffer, validateHttp, limitOrigins, keepAlive]) await check();
});
