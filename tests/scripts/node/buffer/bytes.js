// Small Buffers share a pool that cannot be taken away, UTF-16 is searched in whole units, and fills repeat.
// gc-stress: 50
const assert = require("node:assert");
const { transcode } = require("node:buffer");

const texts = Array.from({ length: 200 }, (_, index) => `é${index}`.repeat(20));
const pooled = texts.map((text) => Buffer.from(text));
assert.deepStrictEqual(pooled.map(String), texts);
assert.ok(new Set(pooled.map(({ buffer }) => buffer)).size < 10);
assert.throws(() => structuredClone(0, { transfer: [pooled[0].buffer] }), { name: "DataCloneError" });
assert.deepStrictEqual([...Buffer.from("0102zz", "hex")], [1, 2]);

const wide = Buffer.from("\u6100\u0000a\u6100\u0000", "utf16le");
assert.deepStrictEqual([wide.indexOf("a", "utf16le"), wide.lastIndexOf("a", "utf16le"), wide.indexOf("a")], [4, 4, 1]);

assert.strictEqual(Buffer.alloc(12, ".").fill("abc", 1, 11).toString(), ".abcabcabca.");
assert.throws(() => Buffer.alloc(2, "z", "hex"), { code: "ERR_INVALID_ARG_VALUE" });
assert.strictEqual(transcode(Buffer.from("é€"), "utf8", "latin1").toString("latin1"), "é?");
assert.throws(() => transcode(Buffer.from("a"), "utf8", "hex"), { code: "U_ILLEGAL_ARGUMENT_ERROR" });
