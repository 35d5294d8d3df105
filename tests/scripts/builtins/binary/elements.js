const assert = require("node:assert");
const stored = (Type, ...values) => [...new Type(values)];

assert.deepStrictEqual(stored(Int8Array, 128, -129, 1.9, NaN, "3"), [-128, 127, 1, 0, 3]);
assert.deepStrictEqual(stored(Uint8ClampedArray, 0.5, 1.5, 300, -1, NaN), [0, 2, 255, 0, 0]);
assert.deepStrictEqual(stored(Uint32Array, -1, 2 ** 53 + 2), [2 ** 32 - 1, 2]);
assert.deepStrictEqual(stored(BigInt64Array, 2n ** 63n, -1n), [-(2n ** 63n), -1n]);
assert.throws(() => new BigInt64Array([1]), { message: "Cannot convert 1 to a BigInt" });

// A NaN with a payload is still only NaN.
assert.strictEqual(new Float64Array(new Uint8Array(8).fill(255).buffer)[0], NaN);
assert.strictEqual(new DataView(new Uint8Array(8).fill(255).buffer).getFloat32(1), NaN);

// Numeric keys never become properties.
const bytes = new Uint8Array(1);
for (const key of [1, "-1", "1.5", "-0", "NaN", "01"]) bytes[key] = 7;
assert.deepStrictEqual(Object.keys(bytes), ["0", "01"]);

// Copying between views of one buffer reads before it writes.
const source = Uint8Array.of(1, 2, 3, 4, 0, 0, 0, 0);
const wide = new Uint16Array(source.buffer);
wide.set(source.subarray(0, 4));
assert.deepStrictEqual([...wide], [1, 2, 3, 4]);

const view = new DataView(new ArrayBuffer(9), 1);
view.setInt16(1, -2);
assert.deepStrictEqual([view.getUint16(1), view.getUint16(1, true)], [0xfffe, 0xfeff]);
assert.throws(() => view.getFloat64(1), { message: "Offset is outside the bounds of the DataView" });
assert.throws(() => new Int32Array(view.buffer, 1), { message: "start offset of Int32Array should be a multiple of 4" });
