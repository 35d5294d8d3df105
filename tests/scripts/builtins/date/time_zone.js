const assert = require("node:assert");

process.env.TZ = "Europe/Berlin";
assert.strictEqual(new Date(2021, 6, 1).toString(), "Thu Jul 01 2021 00:00:00 GMT+0200 (Central European Summer Time)");
// An hour that is skipped or repeated has the offset from before the change.
assert.strictEqual(new Date(2021, 2, 28, 2, 30).toISOString(), "2021-03-28T01:30:00.000Z");
assert.strictEqual(new Date(2021, 9, 31, 2, 30).toISOString(), "2021-10-31T00:30:00.000Z");
const change = Date.UTC(2021, 2, 28, 1);
assert.deepStrictEqual([-1, 0, -1].map((step) => new Date(change + step).getTimezoneOffset()), [-60, -120, -60]);
assert.strictEqual(new Date(0).toLocaleTimeString("en-GB"), "01:00:00");

process.env.TZ = "America/St_Johns";
assert.strictEqual(new Date(0).toTimeString(), "20:30:00 GMT-0330 (Newfoundland Standard Time)");
assert.strictEqual(new Date(0).toLocaleTimeString("en-GB"), "20:30:00");
