// gc-stress: 100
const assert = require("node:assert");
const iso = (time) => new Date(time).toISOString();

assert.deepStrictEqual([-8.64e15, -1, 951782400000, 8.64e15].map(iso), [
  "-271821-04-20T00:00:00.000Z",
  "1969-12-31T23:59:59.999Z",
  "2000-02-29T00:00:00.000Z",
  "+275760-09-13T00:00:00.000Z",
]);
assert.strictEqual(iso(Date.UTC(2100, 1, 29)), "2100-03-01T00:00:00.000Z");
assert.strictEqual(iso(Date.UTC(99, -1, 0, 25)), "1998-12-01T01:00:00.000Z");
assert.strictEqual(new Date(Date.UTC(-1, 0)).toUTCString(), "Fri, 01 Jan -0001 00:00:00 GMT");
assert.throws(() => iso(8.64e15 + 1), { name: "RangeError", message: "Invalid time value" });
for (let time = -8.6e15; time < 8.6e15; time += 17123456789012) assert.strictEqual(Date.parse(iso(time)), time);
