// RegExp.$1 and its kin describe the latest match that succeeded.
const assert = require("node:assert");

const parts = () => [RegExp.$1, RegExp.$2, RegExp.$3, RegExp.lastMatch, RegExp.leftContext, RegExp.rightContext];

/(?<=<)(b)(x)?/.test("a<b>c");
/nothing/.test("else");
assert.deepStrictEqual(parts(), ["b", "", "", "b", "a<", ">c"]);

/(\d)(\d)/.test("x12");
RegExp.input = "other";
assert.deepStrictEqual([RegExp.lastParen, RegExp.$_, RegExp["$`"]], ["2", "other", "x"]);

const recompiled = /(a)/;
recompiled.test("a");
recompiled.compile("(b)");
assert.strictEqual(RegExp.$1, "a");
