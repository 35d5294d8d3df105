const assert = require("node:assert");

for (const maxByteLength of [16, 1 << 20]) {
  const buffer = new ArrayBuffer(8, { maxByteLength });
  const tracking = new Uint16Array(buffer).fill(9);
  const fixed = new Uint8Array(buffer, 2, 4);
  buffer.resize(3);
  assert.deepStrictEqual([tracking.length, fixed.length, fixed[0]], [1, 0, undefined]);
  assert.throws(() => fixed.at(0), TypeError);
  buffer.resize(6);
  assert.deepStrictEqual([[...tracking], [...fixed]], [[9, 9, 0], [9, 0, 0, 0]]);

  // An argument that shrinks the buffer does not let the method write past its end.
  tracking.fill(1, { valueOf: () => (buffer.resize(2), 0) });
  buffer.resize(4);
  assert.deepStrictEqual([...tracking], [1, 0]);

  const moved = buffer.transfer();
  assert.deepStrictEqual([buffer.detached, tracking.length, moved.resizable], [true, 0, true]);
  assert.deepStrictEqual([...new Uint8Array(moved.transferToFixedLength(5))], [1, 0, 0, 0, 0]);
}

// Code that has become hot still notices that the buffer is gone.
const bytes = new Uint8Array(4096).fill(1);
const read = () => bytes[5];
for (let round = 0; round < 5000; round++) read();
bytes.buffer.transfer();
assert.deepStrictEqual([read(), bytes.length], [undefined, 0]);
