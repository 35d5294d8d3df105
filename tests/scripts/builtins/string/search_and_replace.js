// Searching for a plain string, the empty one included.
const assert = require("node:assert");

assert.deepStrictEqual(["abab".indexOf("ab", 1), "abab".indexOf("", 9), "aσb".indexOf("b")], [2, 4, 2]);
assert.deepStrictEqual(["abab".lastIndexOf("ab", NaN), "abab".lastIndexOf("ab", -1), "a".lastIndexOf("ab")], [2, 0, -1]);
assert.deepStrictEqual(["abc".endsWith("b", 2), "abc".startsWith("b", 1), "a".endsWith("ba")], [true, true, false]);
assert.throws(() => "a".includes(/a/), TypeError);

assert.strictEqual("aaa".replaceAll("aa", "$&$'"), "aaaa");
assert.strictEqual("ab".replaceAll("", (_, index) => index), "0a1b2");
assert.strictEqual("a.b.c".replace(".", "σ"), "aσb.c");
assert.deepStrictEqual([",a,".split(","), "abc".split("", 2), "".split(""), "a".split(undefined, 0)], [["", "a", ""], ["a", "b"], [], []]);
