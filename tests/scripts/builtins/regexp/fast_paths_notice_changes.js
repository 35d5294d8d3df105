// Each change comes after the fast path has run, and must be seen.
const assert = require("node:assert");

const results = () => ["a-a".replace(/a/g, "b"), "a-a".match(/a/g)?.length, /a/.test("a"), "a-a".split(/-/).length];
const usual = ["b-b", 2, true, 2];

function withProperty(object, key, descriptor, expected) {
  assert.deepStrictEqual(results(), usual);
  const original = Object.getOwnPropertyDescriptor(object, key);
  Object.defineProperty(object, key, descriptor);
  const changed = results();
  Object.defineProperty(object, key, original);
  assert.deepStrictEqual(changed, expected);
}

withProperty(RegExp.prototype, "exec", { value: () => null }, ["a-a", undefined, false, 1]);
withProperty(RegExp.prototype, "global", { get: () => false }, ["b-a", 1, true, 2]);
withProperty(RegExp.prototype, Symbol.replace, { value: () => "mine" }, ["mine", 2, true, 2]);
function SplitsAtLetters() {
  return /a/y;
}
withProperty(RegExp, Symbol.species, { get: () => SplitsAtLetters }, ["b-b", 2, true, 3]);

const own = /a/;
own.exec = () => null;
assert.strictEqual(own.test("a"), false);
