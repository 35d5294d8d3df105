// What a handshake settles: the certificate, the protocol, the session and the keys.
// gc-stress: 2000
const assert = require("node:assert");
const tls = require("node:tls");
const { once } = require("node:events");
const { text } = require("node:stream/consumers");
const { identity, read, run, withServer } = require("./fixtures/peers");

run(async () => {
  const SNICallback = (name, callback) => setImmediate(callback, null, tls.createSecureContext(identity("other")));
  const describe = (socket) => socket.end(`${socket.servername} ${socket.alpnProtocol}`);
  await withServer({ SNICallback, ALPNProtocols: ["b", "a"] }, describe, async (connect, server) => {
    assert.strictEqual(await text(connect({ servername: "other.test", ALPNProtocols: ["a", "b"] })), "other.test b");
    assert.strictEqual(await text(connect()), "false false");
    await assert.rejects(text(connect({ ALPNProtocols: ["c"] })), /no application protocol/);

    const tryLater = Buffer.from("30030a0103", "hex");
    server.on("OCSPRequest", (certificate, issuer, callback) => callback(null, tryLater));
    const asking = connect({ requestOCSP: true });
    const [[response]] = await Promise.all([once(asking, "OCSPResponse"), text(asking)]);
    assert.deepStrictEqual(response, tryLater);
  });

  const tellReuse = (socket) => socket.end(`${socket.isSessionReused()}`);
  const archive = { key: undefined, cert: undefined, pfx: read("server.pfx"), passphrase: "secret" };
  for (const maxVersion of ["TLSv1.2", "TLSv1.3"]) {
    await withServer({ ...archive, maxVersion }, tellReuse, async (connect, server) => {
      const first = connect();
      const [[session], answer] = await Promise.all([once(first, "session"), text(first)]);
      assert.deepStrictEqual([answer, await text(connect({ session }))], ["false", "true"]);
      server.setTicketKeys(Buffer.alloc(48, 7));
      assert.deepStrictEqual(server.getTicketKeys(), Buffer.alloc(48, 7));
      assert.strictEqual(await text(connect({ session })), "false");
    });
  }

  const psk = Buffer.alloc(32, 1);
  const shared = { ciphers: "PSK+HIGH", maxVersion: "TLSv1.2", checkServerIdentity() {} };
  const tellKey = (socket) => socket.end(socket.exportKeyingMaterial(8, "label").toString("hex"));
  const pskCallback = (socket, name) => (name === "me" ? psk : undefined);
  await withServer({ ...shared, pskCallback }, tellKey, async (connect) => {
    const client = connect({ ...shared, pskCallback: () => ({ psk, identity: "me" }) });
    await once(client, "secureConnect");
    assert.strictEqual(client.exportKeyingMaterial(8, "label").toString("hex"), await text(client));
    await assert.rejects(text(connect({ ...shared, pskCallback: () => ({ psk, identity: "you" }) })), /psk identity/);
  });
});
