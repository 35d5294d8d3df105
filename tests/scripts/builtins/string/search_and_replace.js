// Searching for a plain string, the empty one included.
const assert = require("node:assert");

assert.deepStrictEqual(["abab".indexOf("ab", 1), "abab".indexOf("", 9), "aσb".indexOf("b")], [2, 4, 2]);
assert.deepStrictEqual(["abab".lastIndexOf("ab", NaN), "abab".lastIndexOf("ab", -1), "a".lastIndexOf("ab")], [2, 0, -1]);
assert.deepStrictEqual(["abc".endsWith("b", 2), "abc".startsWith("b", 1), "a".endsWith("ba")], [true, true, false]);
for (const filler of ["a", "ā", "\u6162"]) {
  const crowded = `${filler.repeat(2000)}\u6261b${filler}`; // So many false starts that the search changes its method.
  assert.strictEqual(crowded.indexOf(`${filler}\u6261`), 1999);
  assert.strictEqual(crowded.indexOf("\u6261"), 2000);
  assert.strictEqual(crowded.indexOf(filler + filler + "c"), -1);
}
assert.deepStrictEqual([`${"a".repeat(2000)}b`.indexOf("aab"), "a".repeat(2000).indexOf("aš")], [1998, -1]);
assert.deepStrictEqual(["abcab".lastIndexOf("abc"), "aba".lastIndexOf("š"), "".lastIndexOf("a")], [0, -1, -1]);
assert.throws(() => "a".includes(/a/), TypeError);

assert.strictEqual("aaa".replaceAll("aa", "$&$'"), "aaaa");
assert.strictEqual("ab".replaceAll("", (_, index) => index), "0a1b2");
assert.strictEqual("a.b.c".replace(".", "σ"), "aσb.c");
assert.deepStrictEqual([",a,".split(","), "abc".split("", 2), "".split(""), "a".split(undefined, 0)], [["", "a", ""], ["a", "b"], [], []]);
