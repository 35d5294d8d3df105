// Bad modules, traps, exceptions, endless recursion and endless loops all come back as exceptions.
// gc-stress: 2000
const assert = require("node:assert");
const vm = require("node:vm");
const { assemble, exportsOf } = require("./fixtures/assemble");

const tag = new WebAssembly.Tag({ parameters: ["i32"] });
let action;
const wasm = exportsOf(
  `(import "js" "act" (func $act)) (import "js" "tag" (tag $tag (param i32)))
   (memory 1)
   (func (export "load") (param i32) (result i32) (i32.load (local.get 0)))
   (func (export "divide") (param i32) (result i32) (i32.div_u (i32.const 1) (local.get 0)))
   (func $recurse (export "recurse") (call $recurse))
   (func (export "spin") (loop (br 0)))
   (func (export "act") (call $act))
   (func (export "throw") (throw $tag (i32.const 7)))
   (func (export "catch") (param i32) (result i32) (local i32 i32)
     (local.set 2 (i32.const 100))
     (try (result i32) (do (call $act) (i32.const 0)) (catch $tag) (catch_all (i32.const -1)))
     (i32.add (local.get 2)) (i32.add (local.get 0)))`,
  { js: { act: () => action(), tag } },
);

assert.throws(() => wasm.load(65533), new WebAssembly.RuntimeError("memory access out of bounds"));
assert.throws(() => wasm.divide(0), new WebAssembly.RuntimeError("divide by zero"));
assert.throws(wasm.recurse, RangeError);
action = wasm.act;
assert.throws(wasm.act, RangeError);
assert.throws(() => vm.runInNewContext("spin()", { ...wasm }, { timeout: 20 }), {
  code: "ERR_SCRIPT_EXECUTION_TIMEOUT",
});

assert.throws(wasm.throw, (error) => error instanceof WebAssembly.Exception && error.getArg(tag, 0) === 7);
for (const [thrown, caught] of [
  [new WebAssembly.Exception(tag, [5]), 1105],
  [new Error("plain"), 1099],
  [null, 1099],
]) {
  action = () => {
    throw thrown;
  };
  assert.throws(wasm.act, (error) => error === thrown);
  assert.strictEqual(wasm.catch(1000), caught);
}

const bytes = assemble(`(import "a" "b" (memory 2)) (func (export "f") (unreachable)) (start 0)`);
const compiled = new WebAssembly.Module(bytes);
const link = (b) => () => new WebAssembly.Instance(compiled, { a: { b } });
assert.throws(() => new WebAssembly.Instance(compiled), TypeError);
assert.throws(link({}), WebAssembly.LinkError);
assert.throws(link(new WebAssembly.Memory({ initial: 1 })), WebAssembly.LinkError);
assert.throws(link(new WebAssembly.Memory({ initial: 2 })), { name: "RuntimeError", message: "unreachable" });
assert.throws(() => new WebAssembly.Module(bytes.subarray(0, -1)), WebAssembly.CompileError);
assert.throws(() => WebAssembly.validate("text"), TypeError);
assert.deepStrictEqual([bytes, bytes.subarray(1), new ArrayBuffer(0)].map(WebAssembly.validate), [true, false, false]);

// A context has classes of its own, and may be forbidden to compile.
const inContext = `try { new WebAssembly.Module(bytes.subarray(1)); } catch (error) {
  [error instanceof Error, new WebAssembly.Memory({ initial: 1 }).buffer instanceof ArrayBuffer].join();
}`;
assert.strictEqual(vm.runInNewContext(inContext, { bytes }), "true,true");
const forbidden = { contextCodeGeneration: { wasm: false } };
assert.throws(
  () => vm.runInNewContext("new WebAssembly.Module(bytes)", { bytes }, forbidden),
  /disallowed by embedder/,
);

assert.strictEqual(WebAssembly.validate(assemble(`(func (local ${"i32 ".repeat(50001)}))`)), false);
