// Whatever would be past a limit is a RangeError at once, before its memory is asked for.
const assert = require("node:assert");
const tooBig = (make, message) => assert.throws(make, { name: "RangeError", message });

const long = "x".repeat(2 ** 20);
function double(text) {
  for (;;) text += text;
}
for (const make of [
  () => long.repeat(2 ** 10),
  () => long.padEnd(2 ** 30),
  () => double(long),
  () => Array(2 ** 10).join(long),
  () => new Uint8Array(2 ** 10).join(long),
])
  tooBig(make, "Invalid string length");

for (const make of [
  () => new Array(2 ** 32),
  () => ([].length = 2 ** 32),
  () => Array.from({ length: 2 ** 32 }),
  () => Array.prototype.toSorted.call({ length: 2 ** 32 }),
  () => Array(2 ** 32 - 1).push(0),
  // These would have no holes.
  () => Array.from({ length: 2 ** 31 }),
  () => Array(2 ** 31).fill(0),
  () => [...Array(2 ** 31)],
  () => Array(2 ** 31).toReversed(),
  () => Array(2 ** 31).toSpliced(0, 1),
  () => Array(2 ** 31).with(0, 1),
])
  tooBig(make, "Invalid array length");
tooBig(() => Object.keys(Array(2 ** 8).fill(long).reduce((all, part) => all + part)), "Too many properties to enumerate");
assert.throws(() => Math.max.apply(null, { length: 2 ** 30 }), RangeError);

tooBig(() => new ArrayBuffer(2 ** 50), "Array buffer allocation failed");
tooBig(() => new Float64Array(2 ** 50), `Invalid typed array length: ${2 ** 50}`);
assert.throws(() => new SharedArrayBuffer(0, { maxByteLength: 2 ** 50 }), RangeError);

for (const make of [() => 1n << (2n ** 31n), () => 1n >> -(2n ** 70n), () => 3n ** (2n ** 30n), () => BigInt.asUintN(2 ** 40, -1n)])
  tooBig(make, "Maximum BigInt size exceeded");
