// gc-stress: 1000
const assert = require("node:assert");
const bits = Uint16Array.from({ length: 0x7c01 }, (_, index) => index);
const numbers = Array.from(new Float16Array(bits.buffer));

assert.ok(new Uint16Array(new Float16Array(numbers).buffer).every((pattern, index) => pattern === index));
assert.deepStrictEqual([numbers[1], numbers[0x3c00], numbers[0x7bff]], [2 ** -24, 1, 65504]);
// Ties go to even, and a hair above a tie is not lost by rounding twice.
assert.deepStrictEqual([...Float16Array.of(2049, 2049 + 2 ** -30, 65520, -(2 ** -25))], [2048, 2050, Infinity, -0]);
