// Positions are clamped, and narrow and wide strings mix.
const assert = require("node:assert");

for (const text of ["abcdef", "αβγδεζ"]) {
  const [a, b, , d, e, f] = text;
  assert.deepStrictEqual([text.slice(-2), text.slice(4, 2), text.slice(-Infinity, 1.9)], [e + f, "", a]);
  assert.deepStrictEqual([text.substring(2, NaN), text.substr(-3, 2), text.substr(1, -1)], [a + b, d + e, ""]);
  assert.deepStrictEqual([text.at(-1), text.at(-7), text.charAt(2 ** 32), text.charCodeAt(-1)], [f, undefined, "", NaN]);
  assert.strictEqual("1".padStart(9, text), text + a + b + "1");
  assert.strictEqual(text.padEnd(9, "xy"), text + "xyx");
  assert.strictEqual(text.repeat(3), text + text + text);
  assert.strictEqual(`\ufeff ${text}\u2028`.trim(), text);
}
assert.throws(() => "ab".repeat(2 ** 29), { name: "RangeError", message: "Invalid string length" });
assert.throws(() => "a".padEnd(2 ** 40), { name: "RangeError", message: "Invalid string length" });
assert.throws(() => "".trim.call(null), { message: "String.prototype.trim called on null or undefined" });
