// What Node 20 lacks: duplicate names, modifiers, RegExp.escape and Unicode 17.
const assert = require("node:assert");

const date = /(?<year>\d{4})-(?<month>\d\d)|(?<month>\d\d)\/(?<year>\d{4})/d;
assert.deepStrictEqual({ ...date.exec("05/2024").groups }, { year: "2024", month: "05" });
assert.deepStrictEqual(date.exec("2024-05").indices.groups.month, [5, 7]);
assert.strictEqual("05/2024".replace(date, "$<year>"), "2024");

assert.deepStrictEqual(["aB", "AB"].map((text) => /a(?i:b)/.test(text)), [true, false]);
assert.strictEqual(RegExp.escape("1.5 a-b\n\ud800"), "\\x31\\.5\\x20a\\x2db\\n\\ud800");
assert.strictEqual(/\p{Script=Beria_Erfe}\u{16EA0}/iu.test("\u{16EA0}\u{16EBB}"), true);
