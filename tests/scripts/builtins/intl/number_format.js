// The answers are Node's.
// gc-stress: 5
const assert = require("node:assert");
const format = (number, options, locale = "en-US") => new Intl.NumberFormat(locale, options).format(number);
const spell = (parts) => parts.map(({ type, value }) => `${type}:${value}`).join("|");

assert.strictEqual((1234567.8915).toLocaleString("en-US"), "1,234,567.892");
assert.strictEqual((1234567.5).toLocaleString("de-DE"), "1.234.567,5");
assert.strictEqual((1234567.5).toLocaleString("en-IN"), "12,34,567.5");
assert.strictEqual((12345678901234567890123n).toLocaleString("en-US"), "12,345,678,901,234,567,890,123");
assert.strictEqual([1000, 2000].toLocaleString("de"), "1.000,2.000");
assert.strictEqual(format(-0), "-0");
assert.strictEqual(format(NaN), "NaN");
assert.strictEqual(format("123456789012345678901.5"), "123,456,789,012,345,678,901.5");
assert.strictEqual(format(2.5, { maximumFractionDigits: 0 }), "3");
assert.strictEqual(format(2.5, { maximumFractionDigits: 0, roundingMode: "halfEven" }), "2");
assert.strictEqual(format(1, { minimumFractionDigits: 5 }), "1.00000");
assert.strictEqual(format(123456, { maximumSignificantDigits: 2 }), "120,000");
assert.strictEqual(format(5, { minimumIntegerDigits: 2 }), "05");
assert.strictEqual(format(12345, { useGrouping: false }), "12345");
assert.strictEqual(format(1.234, { minimumFractionDigits: 2, maximumFractionDigits: 2, roundingIncrement: 5 }), "1.25");
assert.strictEqual(format(1.27, { minimumFractionDigits: 2, maximumFractionDigits: 2, roundingIncrement: 10 }), "1.30");
assert.strictEqual(format(3, { minimumFractionDigits: 2, trailingZeroDisplay: "stripIfInteger" }), "3");
assert.strictEqual(format(0.256, { style: "percent" }), "26%");
assert.strictEqual(format(1234.5, { style: "currency", currency: "usd" }), "$1,234.50");
assert.strictEqual(format(1234.5, { style: "currency", currency: "JPY" }), "¥1,235");
assert.strictEqual(format(1234.5, { style: "currency", currency: "EUR" }, "de"), "1.234,50\u00a0€");
assert.strictEqual(format(1234.5, { style: "currency", currency: "EUR", maximumFractionDigits: 0 }), "€1,235");
assert.strictEqual(format(-2, { style: "currency", currency: "USD", currencySign: "accounting" }), "($2.00)");
assert.strictEqual(format(2, { style: "currency", currency: "GBP", currencyDisplay: "name" }), "2.00 British pounds");
assert.strictEqual(format(50, { style: "unit", unit: "kilometer-per-hour" }), "50 km/h");
assert.strictEqual(format(2, { style: "unit", unit: "liter", unitDisplay: "long" }), "2 liters");
assert.strictEqual(format(1234567, { notation: "compact" }), "1.2M");
assert.strictEqual(format(123456, { notation: "compact", compactDisplay: "long" }), "123 thousand");
assert.strictEqual(format(12345, { notation: "engineering" }), "12.345E3");
assert.strictEqual(format(1, { signDisplay: "always" }), "+1");
assert.strictEqual(format(12, { numberingSystem: "thai" }), "๑๒");
assert.strictEqual(format(12, {}, "en-u-nu-arab"), "١٢");
assert.strictEqual(
  spell(new Intl.NumberFormat("en").formatToParts(-1234.5)),
  "minusSign:-|integer:1|group:,|integer:234|decimal:.|fraction:5",
);
assert.strictEqual(new Intl.NumberFormat("de-XX-u-nu-thai-co-phonebk").resolvedOptions().locale, "de-u-nu-thai");
assert.strictEqual(
  new Intl.NumberFormat("en", { style: "currency", currency: "KWD" }).resolvedOptions().maximumFractionDigits,
  3,
);
assert.throws(() => format(1, { style: "currency" }), TypeError);
assert.throws(() => format(1, { style: "unit", unit: "furlong" }), RangeError);
assert.throws(() => format(1, { style: "fancy" }), RangeError);
assert.throws(() => format(1, { minimumFractionDigits: 3, maximumFractionDigits: 2 }), RangeError);
assert.throws(() => format(1, {}, "en_US"), RangeError);

// A numbering system that is unknown, or has no plain digits, is ignored.
for (const [tag, numberingSystem, locale, text] of [
  ["en", "abc", "en", "12"],
  ["en-u-nu-roman", undefined, "en", "12"],
  ["en", "thai", "en", "๑๒"],
]) {
  const format = new Intl.NumberFormat(tag, { numberingSystem });
  assert.deepStrictEqual([format.resolvedOptions().locale, format.format(12)], [locale, text]);
}

// A BigInt or a decimal string keeps all its digits, however many.
assert.strictEqual((10n ** 60n + 1n).toLocaleString("en"), `1${",000".repeat(19)},001`);
assert.strictEqual(new Intl.NumberFormat("en", { useGrouping: false }).formatRange(1, `${"12".repeat(30)}.5`), `1–${"12".repeat(30)}.5`);
