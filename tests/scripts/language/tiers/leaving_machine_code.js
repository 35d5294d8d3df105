// Frames pass between the tiers in the middle of loops and calls, and lose nothing.
// gc-stress: 500
const assert = require("node:assert");

// Catching is the interpreter's, so each turn changes tier twice.
let caught = 0;
for (let i = 0; i < 100000; i++) {
  try {
    if (i % 2) throw i;
  } catch {
    caught++;
  }
}
assert.strictEqual(caught, 50000);

// The innermost call overflows, and drops the code that all the outer ones will return into.
function total(depth, step) {
  return depth ? total(depth - 1, step) + step : step + step;
}
for (let i = 0; i < 300; i++) total(3, 1);
assert.strictEqual(total(100, 2 ** 30), 102 * 2 ** 30);

function Node(depth, step) {
  this.below = depth ? new Node(depth - 1, step) : null;
  this.double = step + step;
}
for (let i = 0; i < 300; i++) new Node(2, 1);
assert.strictEqual(new Node(5, "a").below.below.double, "aa");

function endless(n) {
  return endless(n + 1) + 1;
}
for (let i = 0; i < 3; i++) assert.throws(() => endless(0), RangeError);

// A detached buffer has no elements, whatever the code has seen.
const bytes = new Uint8Array(4).fill(7);
const first = (array) => array[0];
for (let i = 0; i < 400; i++) first(bytes);
structuredClone(bytes.buffer, { transfer: [bytes.buffer] });
assert.strictEqual(first(bytes), undefined);

// Raw memory can hold any NaN.
const floats = new Float64Array(new Uint32Array([0xffffffff, 0xffffffff]).buffer);
const read = (array) => array[0];
for (let i = 0; i < 400; i++) assert.ok(Number.isNaN(read(floats)));
