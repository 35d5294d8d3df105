// gc-stress: 100
const assert = require("node:assert");
let seed = 7;
const random = () => (seed = (seed * 48271) % 2147483647) - 2 ** 30;

for (const Type of [Int8Array, Uint8Array, Int16Array, Uint32Array, Float32Array, Float64Array, BigInt64Array]) {
  for (const length of [20, 300]) {
    const array = Type.from({ length }, () => (Type === BigInt64Array ? BigInt(random()) << 20n : random() / 8));
    const plain = [...array];
    assert.strictEqual(array.indexOf(array[9]), plain.indexOf(array[9]));
    assert.strictEqual(array.lastIndexOf(array[9], -2), plain.lastIndexOf(array[9], -2));
    plain.sort((a, b) => (a < b ? -1 : +(a > b)));
    assert.deepStrictEqual([...array.toSorted()], plain);
    assert.deepStrictEqual([...array.sort((a, b) => (a > b ? -1 : +(a < b)))], plain.reverse());
  }
}

const special = Float64Array.of(NaN, 0, Infinity, -0, -Infinity, -NaN, -1);
assert.deepStrictEqual([special.includes(NaN), special.indexOf(NaN), special.lastIndexOf(0)], [true, -1, 3]);
assert.deepStrictEqual([...special.sort()], [-Infinity, -1, -0, 0, Infinity, NaN, NaN]);
assert.deepStrictEqual([257, 1.5, "1", 1n].map((wanted) => Uint8Array.of(1).includes(wanted)), [false, false, false, false]);
