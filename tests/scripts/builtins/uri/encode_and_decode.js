// Percent-encoding is strict UTF-8; escape and unescape are lenient.
const assert = require("node:assert");

assert.strictEqual(encodeURI("/a b?é=😀#\0"), "/a%20b?%C3%A9=%F0%9F%98%80#%00");
assert.strictEqual(encodeURIComponent("a/b~*"), "a%2Fb~*");
assert.strictEqual(decodeURI("%2f%41%c3%a9%00"), "%2fAé\0");
assert.strictEqual(decodeURIComponent("%2f%F0%9F%98%80!"), "/😀!");

const malformed = { name: "URIError", message: "URI malformed" };
assert.throws(() => encodeURIComponent("\ud83d"), malformed);
for (const bad of ["%", "%4", "%zz", "%80", "%C0%80", "%C3", "%C3xA9", "%ED%A0%80", "%F4%90%80%80", "%FF"]) {
  assert.throws(() => decodeURIComponent(bad), malformed);
}

assert.strictEqual(escape("a é+σ"), "a%20%E9+%u03C3");
assert.strictEqual(unescape("%u03C3%e9%u12%z%"), "σé%u12%z%");
