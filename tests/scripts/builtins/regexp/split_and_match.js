// split, match and matchAll, on the fast path and through a subclass.
const assert = require("node:assert");

class Subclass extends RegExp {}

for (const Kind of [RegExp, Subclass]) {
  assert.deepStrictEqual("a1b".split(new Kind("(\\d)(x)?")), ["a", "1", undefined, "b"]);
  assert.deepStrictEqual("a1b".split(new Kind("(\\d)"), 2), ["a", "1"]);
  assert.deepStrictEqual("ab".split(new Kind("a*?")), ["a", "b"]);
  assert.deepStrictEqual("ab".split(new Kind("a*")), ["", "b"]);
  assert.deepStrictEqual("a,".split(new Kind(",|$")), ["a", ""]);
  assert.deepStrictEqual("a,b".split(new Kind(",", "y")), ["a", "b"]);
  assert.deepStrictEqual("😀😀".split(new Kind("", "u")), ["😀", "😀"]);
  assert.deepStrictEqual(["".split(new Kind("")), "".split(new Kind("a"))], [[], [""]]);
  assert.deepStrictEqual("ab".match(new Kind("a?", "g")), ["a", "", ""]);
  assert.deepStrictEqual(Array.from("aba".matchAll(new Kind("a", "g")), (match) => match.index), [0, 2]);
  assert.strictEqual("abc".search(new Kind("c")), 2);
}
