// Buffer's base-64 and hex at every length of the last group, and on text that is not well formed.
const assert = require("node:assert");

const VECTORS = ["", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"]; // RFC 4648, section 10.
VECTORS.forEach((digits, length) => {
  const bytes = Buffer.from("foobar".slice(0, length));
  assert.strictEqual(bytes.toString("base64"), digits);
  assert.strictEqual(bytes.toString("base64url"), digits.replaceAll("=", ""));
  assert.deepStrictEqual(Buffer.from(digits, "base64"), bytes);
});

const high = Buffer.of(0xfb, 0xff, 0xbf);
assert.deepStrictEqual(["base64", "base64url", "hex"].map((name) => high.toString(name)), ["+/+/", "-_-_", "fbffbf"]);
assert.deepStrictEqual(Buffer.from("+_ -\n/", "base64"), high);
assert.deepStrictEqual(Buffer.from("FBffbFzz00", "hex"), high);
assert.strictEqual(Buffer.from("Zg==Zm8=", "base64").toString(), "f");

const short = Buffer.alloc(3, ".");
assert.strictEqual(short.write("Zm9vYmFy", 0, 2, "base64"), 2);
assert.strictEqual(short.toString(), "fo.");
