// Key pairs: their encodings, signatures, encryption, agreement and cloning.
// gc-stress: 200
const assert = require("node:assert");
const crypto = require("node:crypto");

const message = Buffer.from("message");
const KINDS = [
  ["rsa", { modulusLength: 1024 }, "sha256"],
  ["ec", { namedCurve: "P-521" }, "sha512"],
  ["ed25519", {}, null],
];

for (const [type, options, digest] of KINDS) {
  const { publicKey, privateKey } = crypto.generateKeyPairSync(type, options);
  assert.strictEqual(publicKey.asymmetricKeyType, type);
  for (const format of ["pem", "der", "jwk"]) {
    const secret = format === "jwk" ? {} : { cipher: "aes-128-cbc", passphrase: "sesame" };
    const key = privateKey.export({ format, type: "pkcs8", ...secret });
    assert.ok(crypto.createPrivateKey({ key, format, type: "pkcs8", ...secret }).equals(privateKey));
    if (format !== "jwk") assert.throws(() => crypto.createPrivateKey({ key, format, type: "pkcs8" }), Error);
    assert.ok(
      crypto
        .createPublicKey({ key: publicKey.export({ format, type: "spki" }), format, type: "spki" })
        .equals(publicKey),
    );
  }
  for (const dsaEncoding of ["der", "ieee-p1363"]) {
    const signature = crypto.sign(digest, message, { key: privateKey, dsaEncoding });
    const checker = { key: publicKey, dsaEncoding };
    assert.strictEqual(crypto.verify(digest, message, checker, signature), true);
    assert.strictEqual(crypto.verify(digest, Buffer.from("other"), checker, signature), false);
    assert.strictEqual(crypto.verify(digest, message, checker, Buffer.alloc(signature.length)), false);
    if (digest) assert.strictEqual(crypto.createVerify(digest).update(message).verify(checker, signature), true);
  }
  if (type !== "rsa") {
    const raw = (key, format) => ({ key: key.export({ format }), format, asymmetricKeyType: type, ...options });
    assert.ok(crypto.createPrivateKey(raw(privateKey, "raw-private")).equals(privateKey));
    assert.ok(crypto.createPublicKey(raw(publicKey, "raw-public")).equals(publicKey));
  }
  assert.ok(structuredClone(privateKey).equals(privateKey));
  assert.strictEqual(structuredClone(publicKey).type, "public");
  if (type === "rsa") {
    const sealed = crypto.publicEncrypt({ key: publicKey, oaepHash: "sha256", oaepLabel: message }, message);
    assert.deepStrictEqual(
      crypto.privateDecrypt({ key: privateKey, oaepHash: "sha256", oaepLabel: message }, sealed),
      message,
    );
    assert.throws(() => crypto.privateDecrypt(privateKey, sealed), { code: "ERR_OSSL_RSA_OAEP_DECODING_ERROR" });
  }
}

for (const make of [() => crypto.createECDH("secp256k1"), () => crypto.getDiffieHellman("modp14")]) {
  const [alice, bob] = [make(), make()];
  const [fromAlice, fromBob] = [alice.generateKeys(), bob.generateKeys()];
  assert.deepStrictEqual(alice.computeSecret(fromBob), bob.computeSecret(fromAlice));
  assert.throws(() => alice.computeSecret(Buffer.of(1)), /too small|not valid/);
}

assert.throws(() => crypto.createPublicKey("no key"), { code: "ERR_OSSL_UNSUPPORTED" });
assert.throws(() => new crypto.X509Certificate("no certificate"), { code: "ERR_OSSL_PEM_NO_START_LINE" });
assert.throws(() => crypto.createPublicKey({ key: { kty: "EC", crv: "P-256", x: "AQ", y: "AQ" }, format: "jwk" }), {
  code: "ERR_CRYPTO_INVALID_JWK",
});
assert.strictEqual(crypto.checkPrimeSync(2n ** 61n - 1n), true);
assert.strictEqual(crypto.checkPrimeSync(2n ** 67n - 1n), false);
