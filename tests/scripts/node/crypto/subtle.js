// Web Crypto gives what node:crypto does, and keeps to each key's usages.
// gc-stress: 200
const assert = require("node:assert");
const { KeyObject, createCipheriv, createHmac, hash, verify } = require("node:crypto");

const { subtle } = crypto;
const data = Buffer.from("thirty-two bytes, or two blocks.");
const secret = Buffer.alloc(16, 7);

process.exitCode = 1;
(async () => {
  assert.strictEqual(Buffer.from(await subtle.digest("sha-256", data)).toString("hex"), hash("sha256", data));

  const macKey = await subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const mac = Buffer.from(await subtle.sign("HMAC", structuredClone(macKey), data));
  assert.deepStrictEqual(mac, createHmac("sha256", secret).update(data).digest());
  await assert.rejects(subtle.verify("HMAC", macKey, mac, data), { name: "InvalidAccessError" });
  await assert.rejects(subtle.exportKey("raw", structuredClone(macKey)), /not extractable/);

  // The last 8 bits count, so the second block's counter wraps to zero and carries nothing.
  const counterKey = await subtle.importKey("raw", secret, "AES-CTR", true, ["encrypt"]);
  const counter = Buffer.alloc(16).fill(0xff, 15);
  const block = (iv, part) => createCipheriv("aes-128-ctr", secret, iv).update(part);
  assert.deepStrictEqual(
    Buffer.from(await subtle.encrypt({ name: "AES-CTR", counter, length: 8 }, counterKey, data)),
    Buffer.concat([block(counter, data.subarray(0, 16)), block(Buffer.alloc(16), data.subarray(16))]),
  );

  const gcm = { name: "AES-GCM", iv: Buffer.alloc(12), additionalData: secret };
  const gcmKey = await subtle.generateKey({ name: "AES-GCM", length: 256 }, false, ["wrapKey", "unwrapKey"]);
  const wrapped = new Uint8Array(await subtle.wrapKey("jwk", counterKey, gcmKey, gcm));
  const unwrap = () => subtle.unwrapKey("jwk", wrapped, gcmKey, gcm, "AES-CTR", true, ["encrypt"]);
  assert.deepStrictEqual(Buffer.from(await subtle.exportKey("raw", await unwrap())), secret);
  wrapped[0] ^= 1;
  await assert.rejects(unwrap(), { name: "OperationError" });

  const ecdsa = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
  const pss = {
    name: "RSA-PSS",
    modulusLength: 1024,
    publicExponent: Buffer.of(1, 0, 1),
    hash: "SHA-256",
    saltLength: 16,
  };
  for (const [algorithm, digest, options] of [
    [ecdsa, "sha256", { dsaEncoding: "ieee-p1363" }],
    [pss, "sha256", { padding: 6, saltLength: 16 }],
    ["Ed25519", null, {}],
  ]) {
    const { publicKey, privateKey } = await subtle.generateKey(algorithm, true, ["sign", "verify"]);
    const signature = Buffer.from(await subtle.sign(algorithm, privateKey, data));
    assert.strictEqual(verify(digest, data, { key: KeyObject.from(publicKey), ...options }, signature), true);
    assert.strictEqual(await subtle.verify(algorithm, publicKey, signature, data), true);
    assert.strictEqual(await subtle.verify(algorithm, publicKey, signature.subarray(1), data), false);
  }
  await assert.rejects(subtle.importKey("raw", Buffer.alloc(65, 4), ecdsa, true, ["verify"]), { name: "DataError" });
  await assert.rejects(subtle.digest("MD5", data), { name: "NotSupportedError" });
  process.exitCode = 0;
})();
