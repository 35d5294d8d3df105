// Intl.Locale, DisplayNames and supportedValuesOf. The answers are Node's.
// gc-stress: 5
const assert = require("node:assert");
const { Locale } = Intl;

const swiss = new Locale("DE-ch-1996-u-co-phonebk-hc-h12-kf-upper-kn-nu-arab");
assert.deepStrictEqual(
  ["baseName", "language", "script", "region", "calendar", "collation", "hourCycle", "caseFirst", "numeric", "numberingSystem"].map((key) => swiss[key]),
  ["de-CH-1996", "de", undefined, "CH", undefined, "phonebk", "h12", "upper", true, "arab"],
);
assert.strictEqual(
  `${new Locale("en-US-u-kn", { language: "fr", script: "latn", calendar: "buddhist", numeric: false })}`,
  "fr-Latn-US-u-ca-buddhist-kn-false",
);
assert.strictEqual(`${new Locale("zh-TW-u-ca-roc").maximize()}`, "zh-Hant-TW-u-ca-roc");
assert.strictEqual(`${new Locale("zh-Hans-CN").minimize()}`, "zh");
assert.strictEqual((1234.5).toLocaleString(new Locale("de")), "1.234,5");
assert.deepStrictEqual(Intl.getCanonicalLocales([new Locale("de-de"), "de-DE"]), ["de-DE"]);

const customs = (tag) => (({ weekInfo, textInfo, hourCycles }) => [weekInfo.firstDay, weekInfo.weekend, textInfo.direction, ...hourCycles])(new Locale(tag));
assert.deepStrictEqual(["en-US", "de-DE", "he-IL"].map(customs), [[7, [6, 7], "ltr", "h12"], [1, [6, 7], "ltr", "h23"], [7, [5, 6], "rtl", "h23"]]);
assert.deepStrictEqual(new Locale("th").calendars, ["buddhist", "gregory"]);
assert.deepStrictEqual(new Locale("de-DE").timeZones, ["Europe/Berlin", "Europe/Busingen"]);

assert.throws(() => new Locale(), TypeError);
assert.throws(() => Locale.prototype.language, TypeError);
for (const [tag, options] of [["en_US"], [""], ["en", { region: "USA" }], ["en", { calendar: "a" }], ["en", { hourCycle: "h13" }]])
  assert.throws(() => new Locale(tag, options), RangeError);

const nameOf = (type, code, options) => new Intl.DisplayNames("en", { type, ...options }).of(code);
assert.deepStrictEqual(
  [
    nameOf("language", "de-AT"),
    nameOf("language", "de-AT", { languageDisplay: "standard" }),
    nameOf("region", "GB", { style: "short" }),
    nameOf("script", "Latn"),
    nameOf("currency", "usd"),
    nameOf("calendar", "roc"),
    nameOf("dateTimeField", "weekOfYear"),
    nameOf("region", "QQ"),
    nameOf("region", "QQ", { fallback: "none" }),
    nameOf("currency", "QQQ", { fallback: "none" }),
  ],
  ["Austrian German", "German (Austria)", "UK", "Latin", "US Dollar", "Minguo Calendar", "week", "QQ", undefined, undefined],
);
assert.strictEqual(new Intl.DisplayNames("fr", { type: "region" }).of("DE"), "Allemagne");
assert.throws(() => new Intl.DisplayNames("en"), TypeError);
for (const type of ["language", "region", "script", "currency", "calendar", "dateTimeField"])
  assert.throws(() => nameOf(type, "no such"), RangeError, type);

for (const [key, present, absent] of [
  ["calendar", "gregory", "gregorian"],
  ["collation", "phonebk", "standard"],
  ["currency", "EUR", "eur"],
  ["numberingSystem", "thai", "roman"],
  ["timeZone", "Europe/Paris", "US/Eastern"],
  ["unit", "mile-scandinavian", ""],
]) {
  const values = Intl.supportedValuesOf(key);
  assert.ok(values.includes(present) && !values.includes(absent), key);
  assert.deepStrictEqual(values, [...new Set(values)].sort(), key);
}
assert.throws(() => Intl.supportedValuesOf("colour"), RangeError);
