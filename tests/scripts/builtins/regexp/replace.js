// Templates and functions, on the fast path and through a subclass.
const assert = require("node:assert");

class Subclass extends RegExp {}

for (const Kind of [RegExp, Subclass]) {
  const replace = (subject, source, flags, replacer) => subject.replace(new Kind(source, flags), replacer);
  assert.strictEqual(replace("abc", "(b)", "", "[$1|$01|$10|$2|$0|$$|$&|$`|$'|$<x>|$]"), "a[b|b|b0|$2|$0|$|b|a|c|$<x>|$]c");
  assert.strictEqual(replace("abc", "(?<x>b)", "", "[$<x>|$<y>|$<x]"), "a[b||$<x]c");
  assert.strictEqual(replace("😀😀", "", "gu", "-"), "-😀-😀-");
  assert.strictEqual(replace("aab", "a", "gy", ""), "b");
  assert.strictEqual(replace("ab", "(a)|b", "g", (...parts) => `<${parts}>`), "<a,a,0,ab><b,,1,ab>");
  assert.strictEqual(replace("x".repeat(20), "(x)".repeat(20), "", (...parts) => parts.length), "23");

  const nested = (word) => word.replace(/[aeiou]/g, "_");
  assert.strictEqual(replace("one two ".repeat(20), "\\w+", "g", nested), "_n_ tw_ ".repeat(20));
}
