// A source reads back as a literal, and errors are worded as V8's.
const assert = require("node:assert");

const sources = { "": "(?:)", "/": "\\/", "[/]": "[/]", "\\/": "\\/", "\n": "\\n", "\\\n": "\\n", "\\\\/": "\\\\\\/" };
for (const [given, shown] of Object.entries(sources)) assert.strictEqual(new RegExp(given).source, shown);
assert.strictEqual(String(new RegExp(/a/g, "ymid")), "/a/dimy");

const refused = (source, flags, message) => assert.throws(() => new RegExp(source, flags), { name: "SyntaxError", message });
refused("(", "g", "Invalid regular expression: /(/g: Unterminated group");
refused("a", "gg", "Invalid flags supplied to RegExp constructor 'gg'");
refused("a", "uv", "Invalid flags supplied to RegExp constructor 'uv'");
assert.throws(() => new Function("if (false) /+/;"), SyntaxError);
