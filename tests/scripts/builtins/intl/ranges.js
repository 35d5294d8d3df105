// formatRange, formatRangeToParts and selectRange. The answers are Node's, with any space as a plain one.
// gc-stress: 5
const assert = require("node:assert");
const same = (text, expected) => assert.strictEqual(text.replace(/\s/g, " "), expected);
const spell = (parts) => parts.map(({ type, value, source }) => `${source.slice(0, 2)} ${type}:${value}`).join("|");

const dates = (locale, options) => new Intl.DateTimeFormat(locale, { timeZone: "UTC", ...options });
const early = Date.UTC(2020, 0, 10, 10);
const late = new Date(Date.UTC(2020, 0, 20, 15));
same(dates("en", { dateStyle: "medium" }).formatRange(early, late), "Jan 10 – 20, 2020");
same(dates("de", { dateStyle: "long" }).formatRange(early, late), "10.–20. Januar 2020");
same(dates("en", { timeStyle: "short", timeZone: "Asia/Tokyo" }).formatRange(early, early + 36e5), "7:00 – 8:00 PM");
same(dates("en").formatRange(early, early + 1), "1/10/2020");
same(dates("en").formatRange(Date.UTC(1000, 0, 1), Date.UTC(1000, 0, 5)), "1/1/1000 – 1/5/1000");
same(
  spell(dates("en", { month: "short", day: "numeric" }).formatRangeToParts(early, late)),
  "sh month:Jan|sh literal: |st day:10|sh literal: – |en day:20",
);
same(spell(dates("en", { year: "numeric" }).formatRangeToParts(early, late)), "sh year:2020");
assert.throws(() => dates("en").formatRange(early), TypeError);
assert.throws(() => dates("en").formatRange(early, NaN), RangeError);

const numbers = (options) => new Intl.NumberFormat("en", options);
same(numbers({ style: "currency", currency: "USD" }).formatRange(3, 5), "$3.00 – $5.00");
same(numbers().formatRange(0.5, 12345678901234567890123n), "0.5–12,345,678,901,234,567,890,123");
same(numbers().formatRange(7n, Infinity), "7–∞");
same(spell(numbers({ maximumFractionDigits: 0 }).formatRangeToParts(2.9, 3.1)), "sh approximatelySign:~|sh integer:3");
same(
  spell(numbers({ signDisplay: "always" }).formatRangeToParts(-3, 5)),
  "st minusSign:-|st integer:3|sh literal: – |en plusSign:+|en integer:5",
);
assert.throws(() => numbers().formatRange(1), TypeError);
assert.throws(() => numbers().formatRange(NaN, 1), RangeError);

assert.strictEqual(new Intl.PluralRules("sl").selectRange(102, 201), "few");
assert.strictEqual(new Intl.PluralRules("fr").selectRange(0, 1), "one");
