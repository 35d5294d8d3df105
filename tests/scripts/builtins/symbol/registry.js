// Symbol.for gives one symbol for each text.
const assert = require("node:assert");

assert.strictEqual(Symbol.for("a".repeat(40) + 1), Symbol.for(`${"a".repeat(40)}1`));
assert.deepStrictEqual([Symbol.keyFor(Symbol.for(7)), Symbol.keyFor(Symbol("7"))], ["7", undefined]);
assert.deepStrictEqual([Symbol().description, Symbol("").description, String(Symbol.iterator)], [undefined, "", "Symbol(Symbol.iterator)"]);
assert.throws(() => new WeakSet().add(Symbol.for("a")), TypeError);
