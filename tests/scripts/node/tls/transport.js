// Data over each kind of transport, and peers and options that are wrong.
// gc-stress: 2000
const assert = require("node:assert");
const net = require("node:net");
const tls = require("node:tls");
const { once } = require("node:events");
const { duplexPair } = require("node:stream");
const { buffer, text } = require("node:stream/consumers");
const { identity, read, run, withServer } = require("./fixtures/peers");

const trusting = { ca: read("authority.pem"), servername: "localhost" };
const serve = (stream) => new tls.TLSSocket(stream, { isServer: true, ...identity("server") });

run(async () => {
  const large = Buffer.alloc(3 << 20, "abcde");
  const echo = (socket) => socket.pipe(socket);
  await withServer({ allowHalfOpen: true }, echo, async (connect, server) => {
    assert.ok((await buffer(connect().end(large))).equals(large));
    const plain = net.connect(server.address().port, "127.0.0.1");
    assert.strictEqual(await text(tls.connect({ socket: plain, ...trusting }).end("upgraded")), "upgraded");

    net.connect(server.address().port, "127.0.0.1").end("GET / HTTP/1.1\r\n\r\n").resume().on("error", () => {});
    assert.strictEqual((await once(server, "tlsClientError"))[0].code, "ERR_SSL_HTTP_REQUEST");
  });

  const nest = (socket) => serve(socket).end("twice");
  await withServer({}, nest, async (connect) => {
    assert.strictEqual(await text(tls.connect({ socket: connect(), ...trusting })), "twice");
  });

  const [near, far] = duplexPair();
  serve(far).end("no socket");
  assert.strictEqual(await text(tls.connect({ socket: near, ...trusting })), "no socket");

  // OpenSSL is on the stack while this callback runs.
  function ALPNCallback({ protocols }) {
    this.destroy();
    return protocols[0];
  }
  await withServer({ ALPNCallback }, assert.fail, (connect) =>
    assert.rejects(once(connect({ ALPNProtocols: ["a"] }), "secureConnect"), { code: "ECONNRESET" }),
  );

  const create = (options) => () => tls.createSecureContext(options);
  assert.throws(create({ cert: "text" }), { code: "ERR_OSSL_PEM_NO_START_LINE" });
  assert.throws(create({ ...identity("server"), key: read("other.pem") }), /key values mismatch/);
  assert.throws(create({ pfx: read("server.pfx"), passphrase: "wrong" }), /mac verify failure/);
  assert.throws(create({ crl: "text" }), /Failed to parse CRL/);
  assert.throws(create({ ciphers: "none" }), { code: "ERR_SSL_NO_CIPHER_MATCH" });
  assert.throws(create({ minVersion: "SSLv3" }), { code: "ERR_TLS_INVALID_PROTOCOL_VERSION" });
});
