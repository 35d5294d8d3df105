// Hashes, HMAC, key derivation and random values.
// gc-stress: 200
const record = require("./fixtures/transcript")(__filename);
const crypto = require("node:crypto");
const { Readable } = require("node:stream");

for (const name of ["md5", "sha1", "SHA256", "sha512", "sha3-256"]) {
  record(crypto.createHash(name).update("é").update(Uint16Array.of(1)).digest("base64"));
  record(["key", "long".repeat(50)].map((key) => crypto.createHmac(name, key).update("6869", "hex").digest("hex").slice(0, 16)));
}
const hash = crypto.createHash("sha256").update("a");
record(hash.copy().update("b").digest("hex") === crypto.hash("sha256", "ab"), hash.digest().length, crypto.getHashes().includes("sha256"));
record(crypto.createHash("shake128", { outputLength: 3 }).digest(), crypto.pbkdf2Sync("p", "s", 2, 5, "sha1"), crypto.scryptSync("p", "s", 5, { N: 16 }));
for (const action of [() => hash.digest(), () => crypto.createHash("nope"), () => crypto.createHash("md5").update(1), () => crypto.timingSafeEqual(Buffer.of(1), Buffer.of()), () => crypto.randomInt(1, 1)]) {
  record.attempt(action);
}

const filled = crypto.randomFillSync(new Uint32Array(6), 1, 4);
record(filled[0], filled[5], filled.some(Boolean), crypto.randomBytes(16).equals(crypto.randomBytes(16)));
record(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(globalThis.crypto.randomUUID()));
record([...new Set(Array.from({ length: 200 }, () => crypto.randomInt(-1, 2)))].sort());

Readable.from(["a", "b"]).pipe(crypto.createHash("md5")).setEncoding("hex").on("data", async (text) => {
  record(text, await crypto.subtle.digest("SHA-1", Buffer.from("a")));
});
