// Case, normal forms, order and lone surrogates.
const assert = require("node:assert");

assert.strictEqual("a-Z@[`{".toUpperCase() + "a-Z@[`{".toLowerCase(), "A-Z@[`{a-z@[`{");
assert.strictEqual("ßÿ".repeat(10).toUpperCase(), "SSŸ".repeat(10));
assert.strictEqual("ΟΔΟΣ".toLowerCase(), "οδος");
assert.strictEqual("i".toLocaleUpperCase("tr") + "I".toLocaleLowerCase(["tr", "en"]), "İı");
assert.throws(() => "a".toLocaleUpperCase("not a locale"), RangeError);

assert.deepStrictEqual(["é".normalize("NFD"), "e\u0301".normalize(), "ﬁ".normalize("NFKC")], ["e\u0301", "é", "fi"]);
assert.deepStrictEqual(["B", "f", "a", "é", "A"].sort((a, b) => a.localeCompare(b)), ["a", "A", "B", "é", "f"]);
assert.strictEqual("é".localeCompare("e\u0301"), 0);

assert.deepStrictEqual([..."a😀\ud83d"], ["a", "😀", "\ud83d"]);
assert.strictEqual("\ude00😀\ud83d".toWellFormed(), "\ufffd😀\ufffd");
