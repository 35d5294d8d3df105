// The answers are Node's.
// gc-stress: 5
const assert = require("node:assert");
process.env.TZ = "UTC";
const date = new Date(Date.UTC(2020, 2, 4, 17, 6, 7, 89));
const format = (options, locale = "en-US") => new Intl.DateTimeFormat(locale, options).format(date);
const spell = (parts) => parts.map(({ type, value }) => `${type}:${value}`).join("|");

assert.strictEqual(date.toLocaleString("en-US"), "3/4/2020, 5:06:07 PM");
assert.strictEqual(date.toLocaleDateString("de-DE"), "4.3.2020");
assert.strictEqual(date.toLocaleTimeString("en-GB"), "17:06:07");
assert.strictEqual(date.toLocaleString("ja-JP"), "2020/3/4 17:06:07");
assert.strictEqual(date.toLocaleString("sv-SE"), "2020-03-04 17:06:07");
assert.strictEqual(date.toLocaleDateString("en-US", { month: "long" }), "March");
assert.strictEqual(date.toLocaleDateString("en-US", { hour: "numeric" }), "3/4/2020, 5 PM");
assert.strictEqual(date.toLocaleTimeString("en-US", { hour: "2-digit", minute: "2-digit" }), "05:06 PM");
assert.strictEqual(date.toLocaleTimeString("en-US", { hour12: false }), "17:06:07");
assert.strictEqual(new Date(NaN).toLocaleString(), "Invalid Date");
assert.strictEqual(new Date(Date.UTC(1500, 0, 1)).toLocaleDateString("en-US"), "1/1/1500");
assert.strictEqual(format(), "3/4/2020");
assert.strictEqual(
  format({ weekday: "long", year: "numeric", month: "short", day: "2-digit" }),
  "Wednesday, Mar 04, 2020",
);
assert.strictEqual(format({ dateStyle: "full" }, "fr"), "mercredi 4 mars 2020");
assert.strictEqual(format({ dateStyle: "medium", timeStyle: "long" }), "Mar 4, 2020, 5:06:07 PM UTC");
assert.strictEqual(format({ timeStyle: "short", hourCycle: "h23" }), "17:06");
assert.strictEqual(format({ timeStyle: "short", hour12: true }, "en-GB"), "05:06 pm");
assert.strictEqual(format({ second: "2-digit", minute: "2-digit", fractionalSecondDigits: 2 }), "06:07.08");
assert.strictEqual(format({ hour: "numeric", timeZone: "america/new_york", timeZoneName: "short" }), "12 PM EST");
assert.strictEqual(format({ timeZone: "Asia/Tokyo", timeZoneName: "longOffset" }), "3/5/2020, GMT+09:00");
assert.strictEqual(format({ year: "numeric", calendar: "buddhist" }), "2563 BE");
assert.strictEqual(format({ hour: "numeric" }, "en-u-hc-h23"), "17");
assert.strictEqual(
  spell(new Intl.DateTimeFormat("en-GB").formatToParts(date)),
  "day:04|literal:/|month:03|literal:/|year:2020",
);
assert.deepStrictEqual(
  Object.values(new Intl.DateTimeFormat("en-US", { month: "short", hour: "2-digit" }).resolvedOptions()),
  [
  "en-US", "gregory",
  "latn",  "UTC",
  "h12",   true,
  "short", "2-digit"
],
);
assert.strictEqual(
  new Intl.DateTimeFormat("en", { timeZone: "europe/paris" }).resolvedOptions().timeZone,
  "Europe/Paris",
);
assert.throws(() => format({ timeZone: "Mars/Olympus" }), RangeError);
assert.throws(() => format({ dateStyle: "long", year: "numeric" }), TypeError);
assert.throws(() => new Intl.DateTimeFormat().format(NaN), RangeError);
