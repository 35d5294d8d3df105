// Hashes, ciphers and derivations, against published vectors where there are some.
// gc-stress: 200
const assert = require("node:assert");
const crypto = require("node:crypto");
const { Transform } = require("node:stream");
const { promisify } = require("node:util");

const hex = (text) => Buffer.from(text, "hex");

assert.strictEqual(crypto.hash("md5", "abc"), "900150983cd24fb0d6963f7d28e17f72");
assert.strictEqual(crypto.createHash("md5").update("a").copy().update("bc").digest("hex"), crypto.hash("md5", "abc"));
assert.strictEqual(crypto.createHash("md5").end("abc").read().toString("hex"), crypto.hash("md5", "abc"));
assert.ok(crypto.createHmac("md5", "") instanceof Transform);
// RFC 2202.
const mac = crypto.createHmac("md5", "Jefe").update("what do ya want for nothing?").digest("hex");
assert.strictEqual(mac, "750c783e6ab0b503eaa86e310a5db738");

// FIPS 197, appendix C.1.
const block = crypto.createCipheriv("aes-128-ecb", hex("000102030405060708090a0b0c0d0e0f"), null).setAutoPadding(false);
assert.strictEqual(block.update("00112233445566778899aabbccddeeff", "hex", "hex"), "69c4e0d86a7b0430d8cdb78070b4c55a");

for (const name of ["aes-256-gcm", "aes-256-ccm", "aes-256-ocb", "chacha20-poly1305"]) {
  for (const text of ["", "a secret ☃"]) {
    const inputs = [name, crypto.randomBytes(32), crypto.randomBytes(12), { authTagLength: 16 }];
    const length = { plaintextLength: Buffer.byteLength(text) };
    const cipher = crypto.createCipheriv(...inputs).setAAD(Buffer.from("head"), length);
    const sealed = Buffer.concat([cipher.update(text), cipher.final()]);
    const open = (head, tag) => {
      const decipher = crypto
        .createDecipheriv(...inputs)
        .setAuthTag(tag)
        .setAAD(Buffer.from(head), length);
      return decipher.update(sealed, undefined, "utf8") + decipher.final("utf8");
    };
    assert.strictEqual(open("head", cipher.getAuthTag()), text);
    assert.throws(() => open("heap", cipher.getAuthTag()), /unable to authenticate/, name);
    assert.throws(() => open("head", Buffer.alloc(16)), /unable to authenticate/, name);
    if (!name.endsWith("ccm")) assert.throws(() => crypto.createDecipheriv(...inputs).final(), Error);
  }
}
assert.throws(() => crypto.createCipheriv("aes-128-cbc", Buffer.alloc(15), Buffer.alloc(16)), /Invalid key length/);
assert.throws(() => crypto.createCipheriv("aes-128-cbc", Buffer.alloc(16), Buffer.alloc(3)), /initialization vector/);
assert.throws(() => crypto.createCipheriv("chacha20-poly1305", Buffer.alloc(32), Buffer.alloc(13)), /initialization/);
assert.throws(() => crypto.createDecipheriv("aes-128-ecb", Buffer.alloc(16), null).final(), {
  code: "ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH",
  library: "Provider routines",
});

// RFC 5869, case 3.
const expanded = crypto.hkdfSync("sha256", Buffer.alloc(22, 0x0b), "", "", 8);
assert.strictEqual(Buffer.from(expanded).toString("hex"), "8da4e775a563c18f");
assert.throws(() => crypto.scryptSync("", "", 8, { N: 3 }), { code: "ERR_CRYPTO_INVALID_SCRYPT_PARAMS" });
assert.match(crypto.randomUUID(), /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);

process.exitCode = 1;
(async () => {
  // RFC 6070. The thread pool works on a copy, so the password may go away meanwhile.
  const password = new TextEncoder().encode("password");
  const pending = promisify(crypto.pbkdf2)(password, "salt", 4096, 20, "sha1");
  password.buffer.transfer();
  assert.strictEqual((await pending).toString("hex"), "4b007901b765489abead49d926f721d065a429c1");
  // RFC 7914.
  assert.strictEqual((await promisify(crypto.scrypt)("", "", 8, { N: 16, r: 1 })).toString("hex"), "77d6576238657b20");
  process.exitCode = 0;
})();
