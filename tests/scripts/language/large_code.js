// Generated code may be very long. Only nesting is limited, and past the limit it is a RangeError.
// gc-stress: 20000
const assert = require("node:assert");
const count = 20000;
const run = (source) => Function("a", source)(1);
const numbered = (make, separator = "") => Array.from({ length: count }, (_, index) => make(index)).join(separator);

assert.strictEqual(run(`return a${" + a".repeat(count)}`), count + 1);
assert.strictEqual(run(`return a${" && a".repeat(count)}`), 1);
assert.strictEqual(run(`if (!a${" || !a".repeat(count)}) return 0; return 2`), 2);
if (process.versions.typescope) assert.strictEqual(run(`return a${".valueOf()".repeat(count)}`), 1);
assert.strictEqual(run(`return [${numbered(String, ",")}]`)[count - 1], count - 1);
assert.strictEqual(run(`return { ${numbered((index) => `k${index}: ${index}`, ",")} }`).k19999, 19999);
assert.strictEqual(run(`var b = a; return Math.max(${numbered(() => "b", ",")}, b = 7)`), 7);
assert.strictEqual(run(`switch (19999) { ${numbered((index) => `case ${index}: return ${index};`)} }`), 19999);
assert.strictEqual(run(`try { ${numbered((index) => `if (a === ${index}) return ${index};`)} } finally {}`), 1);

assert.throws(() => run("[".repeat(1e6) + "]".repeat(1e6)), RangeError);
