// Each value is the next key, so the collector learns of them one at a time. It must keep them all,
// and not look through the whole map again for each.
// flags: --expose-gc
// gc-stress: 20000
const assert = require("node:assert");

const LENGTH = 100000;
const next = new WeakMap();
const first = {};
for (let key = first, n = 0; n < LENGTH; n++) next.set(key, (key = { n }));
gc();
let last = first;
while (next.has(last)) last = next.get(last);
assert.strictEqual(last.n, LENGTH - 1);
