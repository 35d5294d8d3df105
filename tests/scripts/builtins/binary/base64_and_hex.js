// gc-stress: 10
const assert = require("node:assert");

for (let length = 0; length < 8; length++) {
  const bytes = Uint8Array.from({ length }, (_, index) => 251 + index * 37);
  assert.strictEqual(bytes.toBase64(), Buffer.from(bytes).toString("base64"));
  assert.strictEqual(bytes.toBase64({ alphabet: "base64url", omitPadding: true }), Buffer.from(bytes).toString("base64url"));
  assert.deepStrictEqual(Uint8Array.fromBase64(` ${bytes.toBase64()}\n`), bytes);
  assert.deepStrictEqual(Uint8Array.fromHex(bytes.toHex().toUpperCase()), bytes);
}
assert.deepStrictEqual(new Uint8Array(4).setFromBase64("Zm9vYmFy"), { read: 4, written: 3 });
assert.strictEqual(Uint8Array.fromBase64("Zm9vYg", { lastChunkHandling: "stop-before-partial" }).length, 3);
assert.throws(() => Uint8Array.fromBase64("Zh==", { lastChunkHandling: "strict" }), SyntaxError);
for (const text of ["Z", "Zg=", "Zg===", "Zg==Zg==", "Z-8="]) assert.throws(() => Uint8Array.fromBase64(text), SyntaxError);
assert.throws(() => Uint8Array.fromHex("abc"), SyntaxError);
