// The options of a context, and how its global object forwards to the sandbox.
// gc-stress: 500
const assert = require("node:assert/strict");
const vm = require("node:vm");

const sandbox = vm.createContext(Object.create({ inherited: 1 }));
vm.runInContext("var kept = inherited + 1", sandbox);
assert.deepEqual(Object.entries(sandbox), [["kept", 2]]);
assert.equal(vm.runInContext("delete kept; kept", sandbox), 2);

const plain = vm.createContext(vm.constants.DONT_CONTEXTIFY);
assert.equal(vm.runInContext("globalThis", plain), plain);

const closed = vm.createContext({}, { codeGeneration: { strings: false } });
for (const source of ["eval('1')", "(0, eval)('1')", "Function('')"]) {
  assert.throws(() => vm.runInContext(source, closed), { name: "EvalError" });
}

const queued = vm.createContext({ order: [] }, { microtaskMode: "afterEvaluate" });
vm.runInContext("(async () => { await 0; order.push('job'); })(); order.push('script')", queued);
assert.deepEqual(queued.order, ["script", "job"]);
assert.throws(() => vm.runInContext("Promise.resolve().then(() => { for (;;); })", queued, { timeout: 5 }), {
  code: "ERR_SCRIPT_EXECUTION_TIMEOUT",
});

assert.equal(vm.compileFunction("return a + é", ["é"], { contextExtensions: [{ a: 1 }] })(2), 3);
assert.equal(String(vm.compileFunction("return a", ["a", "b"])), "function (a, b) {\nreturn a\n}");
assert.throws(() => vm.compileFunction("}); (function () {", [], { contextExtensions: [{}] }), SyntaxError);

const cachedData = new vm.Script("1").createCachedData();
assert.equal(new vm.Script("1 + 1", { cachedData }).cachedDataRejected, true);
