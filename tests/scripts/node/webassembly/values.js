// Values of every type cross in both directions, and memories, tables and globals are shared with JavaScript.
// gc-stress: 50
const assert = require("node:assert");
const { exportsOf } = require("./fixtures/assemble");

const memory = new WebAssembly.Memory({ initial: 1, maximum: 3 });
const counter = new WebAssembly.Global({ value: "i64", mutable: true }, 2n ** 62n);
const sizesSeen = [];
const wasm = exportsOf(
  `(import "js" "pair" (func $pair (param f32) (result i32 externref)))
   (import "js" "look" (func $look))
   (import "js" "memory" (memory 1 3))
   (import "js" "counter" (global $counter (mut i64)))
   (import "js" "base" (global $base i32))
   (table (export "table") 2 funcref)
   (elem (i32.const 0) $add)
   (data (global.get $base) "\\01\\02\\03\\04")
   (func $add (export "add") (param i32 i32) (result i32) (i32.add (local.get 0) (local.get 1)))
   (func (export "count") (global.set $counter (i64.add (global.get $counter) (i64.const 1))))
   (func (export "pair") (param f32) (result i32 externref) (call $pair (local.get 0)))
   (func (export "same") (param externref) (result externref) (local.get 0))
   (func (export "grow") (drop (memory.grow (i32.const 1))) (call $look))
   (func (export "double") (v128.store (i32.const 8) (i8x16.shl (v128.load (i32.const 8)) (i32.const 1))))
   (func (export "indirect") (param i32) (result i32)
     (call_indirect (param i32 i32) (result i32) (i32.const 2) (i32.const 3) (local.get 0)))`,
  {
    js: {
      pair: (number) => new Set([number * 2, assert]),
      look: () => sizesSeen.push(first.byteLength, memory.buffer.byteLength),
      memory,
      counter,
      base: 8,
    },
  },
);

assert.deepStrictEqual([wasm.add(2 ** 31 - 1, "1"), wasm.add.length, wasm.add.name], [-(2 ** 31), 2, "2"]);
assert.throws(() => wasm.add(1n), TypeError);
wasm.count();
assert.strictEqual(counter.value, 2n ** 62n + 1n);
assert.deepStrictEqual(wasm.pair(1.5), [3, assert]);
for (const value of [null, undefined, 1.5, "text", wasm, wasm.add]) assert.strictEqual(wasm.same(value), value);

const first = memory.buffer;
wasm.double();
assert.deepStrictEqual([...new Uint8Array(first, 8, 4)], [2, 4, 6, 8]);
assert.throws(() => first.transfer(), TypeError);
wasm.grow();
assert.deepStrictEqual(sizesSeen, [0, 2 * 65536]);
assert.strictEqual(memory.grow(1), 2);
assert.throws(() => memory.grow(1), RangeError);
assert.strictEqual(new Uint8Array(memory.buffer)[11], 8);

assert.ok(wasm.table instanceof WebAssembly.Table);
assert.deepStrictEqual([wasm.table.get(0), wasm.table.get(1), wasm.indirect(0)], [wasm.add, null, 5]);
assert.throws(() => wasm.indirect(1), { name: "RuntimeError", message: /null function/ });
assert.throws(() => wasm.table.set(1, () => 1), TypeError);
assert.throws(() => wasm.table.get(2), RangeError);
assert.deepStrictEqual([wasm.table.grow(1, wasm.add), wasm.indirect(2)], [2, 5]);
assert.throws(() => (new WebAssembly.Global({ value: "i32" }, 1).value = 2), TypeError);
