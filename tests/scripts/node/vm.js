// Contexts have their own built-ins, and keep their globals in the sandbox.
// gc-stress: 500
const record = require("./fixtures/transcript")(__filename);
const vm = require("node:vm");

const sandbox = vm.createContext({ count: 1, get computed() { return "getter"; } });
record(vm.runInContext("var declared = ++count; implicit = 3; function named() {} let hidden = 4; [computed, typeof process, typeof Map].join()", sandbox));
record({ ...sandbox }, vm.runInContext("hidden", sandbox), vm.runInContext("delete implicit", sandbox), "implicit" in sandbox);
record(vm.runInContext("[]", sandbox) instanceof Array, vm.runInContext("this === globalThis", sandbox), vm.isContext(sandbox), vm.isContext({}));
sandbox.window = sandbox;
record(vm.runInContext("Object.defineProperty(this, 'fixed', { value: 5 }); window === this && Object.keys(this).includes('count')", sandbox), sandbox.fixed);

const script = new vm.Script("value * 2");
record([1, 2].map((value) => script.runInNewContext({ value })), vm.runInThisContext("typeof require"));
record(vm.compileFunction("return a + count", ["a"], { parsingContext: sandbox })(10));
record(vm.runInThisContext("new Error().stack", { filename: "named.js", lineOffset: 9 }).split("\n")[1]);
record.attempt(() => new vm.Script("("));
record.attempt(() => vm.runInContext("missing", sandbox));
record.attempt(() => vm.runInContext("1", {}));
record.attempt(() => vm.runInContext("try { for (;;); } finally { count = 0; }", sandbox, { timeout: 20 }));
record(sandbox.count);
