// A peer's chain, dates and name are checked by default, and before any data passes.
// gc-stress: 2000
const assert = require("node:assert");
const tls = require("node:tls");
const { once } = require("node:events");
const { text } = require("node:stream/consumers");
const { identity, read, run, withServer } = require("./fixtures/peers");

async function assertRefused(serverOptions, clientOptions, code) {
  const received = [];
  const listen = (socket) => socket.on("data", (data) => received.push(data)).on("error", () => {});
  await withServer(serverOptions, listen, async (connect) => {
    const client = connect(clientOptions);
    client.write("a secret");
    await assert.rejects(once(client, "secureConnect"), { code });
  });
  assert.deepStrictEqual(received, []);
}

run(async () => {
  for (const maxVersion of ["TLSv1.2", "TLSv1.3"]) {
    await assertRefused({ maxVersion }, { ca: undefined }, "UNABLE_TO_VERIFY_LEAF_SIGNATURE");
    await assertRefused({ maxVersion }, { servername: "other.test" }, "ERR_TLS_CERT_ALTNAME_INVALID");
  }
  await assertRefused(identity("expired"), { servername: "localhost" }, "CERT_HAS_EXPIRED");
  await assertRefused({}, { ca: undefined, rejectUnauthorized: 0 }, "UNABLE_TO_VERIFY_LEAF_SIGNATURE");
  await assertRefused({}, { checkServerIdentity: () => Object.assign(new Error("no"), { code: "PINNED" }) }, "PINNED");

  const greet = (socket) => socket.end(`${socket.authorized} ${socket.getPeerCertificate().subject?.CN}`);
  await withServer({ requestCert: true, ca: read("authority.pem") }, greet, async (connect) => {
    assert.strictEqual(await text(connect(identity("other"))), "true other.test");
    assert.strictEqual(await text(connect(identity("expired"))).catch(() => ""), "");
    await assert.rejects(text(connect()), { code: "ERR_SSL_TLSV13_ALERT_CERTIFICATE_REQUIRED" });
  });
  await withServer({ requestCert: true, rejectUnauthorized: false }, greet, async (connect) => {
    const lax = connect({ servername: "other.test", rejectUnauthorized: false });
    assert.strictEqual(await text(lax), "false undefined");
    assert.deepStrictEqual([lax.authorized, lax.authorizationError], [false, "ERR_TLS_CERT_ALTNAME_INVALID"]);

    tls.setDefaultCACertificates([read("authority.pem")]);
    const client = connect({ ca: undefined });
    await once(client, "secureConnect");
    assert.strictEqual(client.getPeerCertificate(true).issuerCertificate.subject.CN, "Test authority");
    await text(client);
  });

  const matches = (host, subjectaltname) => !tls.checkServerIdentity(host, { subjectaltname });
  assert.ok(matches("A.example.test.", "DNS:b.test, DNS:*.example.test"));
  assert.ok(matches("::1", "IP Address:0:0:0:0:0:0:0:1"));
  assert.ok(!matches("a.b.example.test", "DNS:*.example.test"));
  assert.ok(!matches("good.test", 'DNS:"bad.test, DNS:good.test"'));
  assert.ok(!matches("\u212a.test", "DNS:k.test"));
});
