// Date and Intl give the same local time, also in zones whose rules changed lately.
const assert = require("node:assert");

const date = new Date("2025-07-01T12:00:00Z");
for (const zone of ["Asia/Almaty", "Africa/Cairo", "America/Nuuk", "Europe/Berlin"]) {
  process.env.TZ = zone;
  assert.strictEqual(date.toLocaleTimeString("en-GB"), date.toTimeString().slice(0, 8), zone);
}

// A formatter keeps the zone that it was made in.
const berlin = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });
process.env.TZ = "Asia/Tokyo";
assert.strictEqual(berlin.format(date), "14:00");
