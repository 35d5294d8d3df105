// A built-in that would run for ever still hears an interrupt.
// gc-stress: 1000
const assert = require("node:assert");
const vm = require("node:vm");

for (const source of [
  `/^(a+)+$/.test("a".repeat(80) + "!")`,
  `("a".repeat(80) + "!").replace(/(?:a|aa)*\\b$/gu, "")`,
  `/\\s*a+$b/.test("a".repeat(1e6))`,
  `String(Array(60).fill().reduce((inner) => [inner, inner], []))`,
  `"a".repeat(1e7).lastIndexOf("a".repeat(1e6) + "b")`,
  `Array.prototype.indexOf.call({ length: 2 ** 53 }, 1)`,
  `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)`,
  `Intl.getCanonicalLocales({ length: 2 ** 53 })`,
])
  assert.throws(() => vm.runInThisContext(source, { timeout: 20 }), { code: "ERR_SCRIPT_EXECUTION_TIMEOUT" }, source);
