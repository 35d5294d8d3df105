// The answers are Node's.
// gc-stress: 5
const assert = require("node:assert");
const sorted = (words, ...how) => words.split(" ").sort(new Intl.Collator(...how).compare).join(" ");
const segments = (text, granularity) => new Intl.Segmenter("en", { granularity }).segment(text);
const spell = (parts) => parts.map(({ type, value }) => `${type}:${value}`).join("|");

assert.strictEqual(sorted("z ä B a", "de"), "a ä B z");
assert.strictEqual(sorted("z ä B a", "sv"), "a B z ä");
assert.strictEqual(sorted("f10 f9 F9", "en", { numeric: true, caseFirst: "upper" }), "F9 f9 f10");
assert.strictEqual(sorted("f10 f9", "en-u-kn"), "f9 f10");
assert.deepStrictEqual(
  ["base", "accent", "case"].map((sensitivity) => "a".localeCompare("A", "en", { sensitivity })),
  [0, 0, -1],
);
assert.strictEqual("a-b".localeCompare("ab", "en", { ignorePunctuation: true }), 0);
assert.deepStrictEqual(
  Object.values(new Intl.Collator("de-u-co-phonebk").resolvedOptions()),
  ["de-u-co-phonebk", "sort", "variant", false, "phonebk", false, "false"],
);
assert.strictEqual("I".toLocaleLowerCase("tr"), "ı");
assert.deepStrictEqual(
  [0, 1, 2, 5].map((count) => new Intl.PluralRules("pl").select(count)),
  ["many", "one", "few", "many"],
);
assert.deepStrictEqual(
  [1, 2, 3, 11].map((rank) => new Intl.PluralRules("en", { type: "ordinal" }).select(rank)),
  ["one", "two", "few", "other"],
);
assert.strictEqual(new Intl.PluralRules("en", { minimumFractionDigits: 1 }).select(1), "other");
assert.deepStrictEqual(new Intl.PluralRules("en").resolvedOptions().pluralCategories, ["one", "other"]);
assert.strictEqual(new Intl.ListFormat("en").format(new Set("abc")), "a, b, and c");
assert.strictEqual(new Intl.ListFormat("en").format([]), "");
assert.strictEqual(
  spell(new Intl.ListFormat("de", { type: "disjunction" }).formatToParts(["x", "y"])),
  "element:x|literal: oder |element:y",
);
assert.throws(() => new Intl.ListFormat().format([1]), TypeError);
assert.strictEqual(new Intl.RelativeTimeFormat("en").format(-1, "days"), "1 day ago");
assert.strictEqual(new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(-1, "day"), "yesterday");
assert.strictEqual(
  spell(new Intl.RelativeTimeFormat("en").formatToParts(3, "hour")),
  "literal:in |integer:3|literal: hours",
);
assert.deepStrictEqual([...segments("e\u0301\u{1F1E9}\u{1F1EA}!")].map(({ index }) => index), [0, 2, 6]);
assert.deepStrictEqual(
  [...segments("Hi, you", "word")].filter((part) => part.isWordLike).map((part) => part.segment),
  ["Hi", "you"],
);
assert.strictEqual(segments("One. Two.", "sentence").containing(6).segment, "Two.");
assert.deepStrictEqual(Intl.getCanonicalLocales(["EN-us", "zh-hant-tw", "en-US"]), ["en-US", "zh-Hant-TW"]);
assert.deepStrictEqual(Intl.Collator.supportedLocalesOf(["tlh", "de-AT"]), ["de-AT"]);
assert.strictEqual(new Intl.RelativeTimeFormat("pl").format(1000, "day"), "za 1000 dni");
