// Modules describe themselves, compile with promises, and live for as long as anything of theirs is held.
// flags: --expose-gc
// gc-stress: 2000
const assert = require("node:assert");
const { assemble } = require("./fixtures/assemble");

const CUSTOM_SECTION = Buffer.from([0, 4, 1, 0x6e, 8, 9]);
const text = `(import "js" "get" (func (result i32))) (memory (export "memory") 1) (data (i32.const 0) "x")
  (func (export "run") (result i32) (call 0))`;
const bytes = Buffer.concat([assemble(text), CUSTOM_SECTION]);

async function main() {
  const { module, instance } = await WebAssembly.instantiate(bytes, { js: { get: () => 1 } });
  assert.deepStrictEqual(WebAssembly.Module.imports(module), [{ module: "js", name: "get", kind: "function" }]);
  assert.deepStrictEqual(WebAssembly.Module.exports(module)[0], { name: "memory", kind: "memory" });
  assert.deepStrictEqual(WebAssembly.Module.customSections(module, "n"), [Uint8Array.of(8, 9).buffer]);
  assert.strictEqual(String(instance), "[object WebAssembly.Instance]");
  const response = new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
  assert.ok((await WebAssembly.compileStreaming(response)) instanceof WebAssembly.Module);
  assert.strictEqual(new WebAssembly.Instance(structuredClone(module), { js: { get: () => 2 } }).exports.run(), 2);
  await assert.rejects(WebAssembly.compile(bytes.subarray(2)), WebAssembly.CompileError);

  // Each instance's import holds the instance, so only a collector that sees both heaps frees them.
  const make = (number) => {
    const made = new WebAssembly.Instance(module, { js: { get: () => made && number } });
    return made.exports;
  };
  const { run } = make(42);
  const view = new Uint8Array(make(0).memory.buffer);
  const dropped = Array.from({ length: 20 }, (_, number) => new WeakRef(make(number).memory));
  await new Promise(setImmediate);
  gc();
  assert.ok(dropped.filter((weak) => !weak.deref()).length >= 15);
  assert.deepStrictEqual([make(1).run(), run(), view[0]], [1, 42, 0x78]);
}

process.exitCode = 1;
main().then(() => (process.exitCode = 0));
