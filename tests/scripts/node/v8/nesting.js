// A value that nests without end is a RangeError, when it is written and when it is read.
// gc-stress: 20000
const assert = require("node:assert");
const v8 = require("node:v8");

let deep = [];
for (let level = 0; level < 1e6; level++) deep = [deep];
assert.throws(() => structuredClone(deep), RangeError);
assert.throws(() => v8.deserialize(Buffer.from(`ff0f${"27".repeat(2e6)}`, "hex")), RangeError);
