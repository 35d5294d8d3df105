// A kind of value that recorded code reads from or writes to a field or an element is in the type, in every tier.
import assert from "node:assert/strict";
import test from "node:test";
import { record, siteOf } from "../support/profiles.mjs";

const FIRST_SEED = Number(process.env.SEED ?? 1);
const SEED_COUNT = Number(process.env.SEEDS ?? 3);
const TIERS = [["--jitless"], [], ["--jit-always"]];
const CASE_COUNT = 30;
const CALL_COUNT = 200;
const SAMPLE_DEPTH = 4;

/** Unlike values, by their kind in a profile. Every other leaf is a string. */
const UNLIKE = { null: "null", number: "7", boolean: "true", array: "[]", object: '{"odd":1}' };

/** @typedef {{ key: string } | { length: number, index: number }} Step A field, or one item of an array. */

/**
 * Source for a value with `leaf` at the end of `path`, and a string at every other leaf.
 * @param {Step[]} path
 * @param {string} leaf
 * @returns {string}
 */
function valueAt([step, ...rest], leaf) {
  if (!step) return leaf;
  if ("key" in step) return `{"id":1,"${step.key}":${valueAt(rest, leaf)}}`;
  const usual = valueAt(rest, '"a"');
  return `[${Array.from({ length: step.length }, (_, index) => (index === step.index ? valueAt(rest, leaf) : usual))}]`;
}

/** @type {(step: Step) => string} */
const keyOf = (step) => ("key" in step ? JSON.stringify(step.key) : String(step.index));
/** @type {(step: Step) => string} */
const accessOf = (step) => ("key" in step ? `.${step.key}` : `[${step.index}]`);
/** @type {(path: Step[]) => string} */
const chainOf = (path) => `input${path.map(accessOf).join("")}`;
/** @type {(path: Step[], name: string) => string} */
const walkOf = ([step, ...rest], name) =>
  !step ? "" : "key" in step ? `const { ${step.key}: ${name}_ } = ${name}; ${walkOf(rest, `${name}_`)}` : `for (const ${name}_ of ${name}) { ${walkOf(rest, `${name}_`)} }`;

/** Ways to touch the leaf of `input`. Those that write are given a usual input, and the leaf as `leaf`. */
const TOUCHES = [
  { body: (path) => `${chainOf(path)};` },
  { body: (path) => walkOf(path, "input") },
  { body: (path) => `${path.reduce((holder, step) => `get(${holder}, ${keyOf(step)})`, "input")};` },
  { body: (path, name) => `last_${name}(${chainOf(path.slice(0, -1))});` },
  { writes: true, body: (path) => `${chainOf(path)} = leaf;` },
];

/**
 * A function that is called again and again, once with an unlike leaf. Before that, its helpers have met that kind in
 * the same layout, for another caller. JSON.parse makes the values, so no literal shows them.
 * @param {string} name
 * @param {(limit: number) => number} random
 */
function plant(name, random) {
  let room = 300;
  const path = Array.from({ length: 1 + random(5) }, (_, level) => {
    if (random(2)) return { key: `${name}k${level}` };
    const length = 1 + random(room);
    room = Math.ceil(room / length);
    return { length, index: random(length) };
  });
  const kind = Object.keys(UNLIKE)[random(Object.keys(UNLIKE).length)];
  const touch = TOUCHES[random(TOUCHES.length)];
  const call = 30 + random(CALL_COUNT - 30);
  const parsed = (leaf) => `JSON.parse('${valueAt(path, leaf)}')`;
  const source = `
    function last_${name}(holder) { return holder${accessOf(path.at(-1))}; }
    function ${name}(input, leaf) { ${touch.body(path, name)} }
    function other_${name}(input, leaf) { ${touch.body(path, name)} }
    function run_${name}() {
      for (let n = 0; n < 160; n++) other_${name}(${parsed(UNLIKE[kind])}, ${UNLIKE[kind]});
      for (let n = 0; n < ${CALL_COUNT}; n++)
        ${name}(n === ${call} ? ${parsed(touch.writes ? '"a"' : UNLIKE[kind])} : ${parsed('"a"')}, n === ${call} ? ${UNLIKE[kind]} : "a");
    }
    run_${name}();`;
  return { name, path, kind, source, description: `${kind} at ${chainOf(path)} in call ${call} of: ${touch.body(path, name)}` };
}

/**
 * The kinds at the end of `path` in the types of a site.
 * @param {any} profile
 * @param {any} site
 * @param {Step[]} path
 * @returns {string[]}
 */
function kindsAt(profile, site, path) {
  const members = (index) => (index === undefined ? [] : (profile.types[index].members ?? [index]).map((member) => profile.types[member]));
  const inside = (type, step) => members("key" in step ? type.fields?.find(([key]) => key === step.key)?.[1] : type.element);
  const ends = path.reduce((types, step) => types.flatMap((type) => inside(type, step)), site.observed.flatMap(({ type }) => members(type)));
  return [...new Set(ends.map(({ kind }) => kind))].sort();
}

/** All that a profile says of types. */
const typesOf = ({ types, classes, scripts }) => ({ types, classes, functions: scripts[0].functions.map(({ sites, samples }) => ({ sites, samples })) });

for (let seed = FIRST_SEED; seed < FIRST_SEED + SEED_COUNT; seed++) {
  test(`one unlike value is in the type, wherever seed ${seed} plants it`, async (t) => {
    let state = seed * 7919 + 13;
    const cases = Array.from({ length: CASE_COUNT }, (_, n) => plant(`case${n}`, (limit) => (state = (state * 48271) % 2147483647) % limit));
    const program = `function get(holder, key) { return holder[key]; }${cases.map(({ source }) => source).join("")}`;
    let interpreted;
    for (const flags of TIERS) {
      const { profile } = await record(t, program, { flags });
      for (const { name, path, kind, description } of cases) {
        const kinds = kindsAt(profile, siteOf(profile, name, "input"), path);
        assert.deepEqual(kinds.filter((other) => other !== "string"), [kind], `${flags} ${description}`);
        assert.ok(kinds.includes("string") || path.length > SAMPLE_DEPTH, `${flags} ${description}`);
      }
      assert.deepEqual(typesOf(profile), (interpreted ??= typesOf(profile)));
    }
  });
}

// In each, `see` is called 2,000 times, and `rare` is true in one of those calls.
const PROGRAMS = {
  "a literal's field, which nothing reads": ["function see(value) {}", "see({ tag: rare ? null : 'a' })", "{ tag: string | null }"],
  "a second literal with the same keys": ["function see(value) {}", "see(rare ? { tag: null } : { tag: 'a' })", "{ tag: string | null }"],
  "a literal inside others": ["function see(value) {}", "see({ a: [{ tag: rare ? 1 : 'a' }] })", "{ a: { tag: string | number }[] }"],
  "an array literal": ["function see(value) {}", "see([rare ? null : 'a'])", "(string | null)[]"],
  "a push": ["function see(value, item) { value.push(item); }", "see(['a'], rare ? null : 'a')", "(string | null)[]"],
  "a map's value": ["function see(value, item) { value.set('k', item); }", "see(new Map(), rare ? null : 'a')", "Map<string, string | null>"],
  "a captured parameter": ["function see(value) { (() => value.tag)(); }", "see(JSON.parse(rare ? '{\"tag\":1}' : '{\"tag\":\"a\"}'))", "{ tag: string | number }"],
  "a store that has only ever cleared": [
    "function clear(user) { user.tag = null; } clear({ tag: 'a' }); function see(value, clears) { if (clears) clear(value); }",
    "see({ tag: 'a' }, rare)",
    "{ tag: string | null }",
  ],
  "a key that is seldom added": ["function see(value, fails) { if (fails) value.error = null; }", "see({ tag: 'a' }, rare)", "{ tag: string; error?: null }"],
  "the far end of a list": [
    "function see(value) { for (let node = value; node; node = node.next) node.tag; }",
    "see(JSON.parse('{\"tag\":\"a\",\"next\":'.repeat(20) + `{\"tag\":${rare ? 1 : '\"a\"'},\"next\":null}` + '}'.repeat(20)))",
    "{ tag: string | number; next: NextTagNode | null }",
  ],
  "a second key of a computed read": [
    "function see(value) { for (const key in value) value[key]; }",
    "see(JSON.parse(rare ? '{\"a\":null,\"b\":null}' : '{\"a\":null,\"b\":1}'))",
    "{ a: null; b: number | null }",
  ],
  "nothing, for a read past the end": ["function see(value, index) { value[index]; }", "see(['a'], rare ? 5 : 0)", "string[]"],
  "nothing, for an object that the site never saw": ["function see(value, other) { other.tag; }", "see({ tag: 'a' }, { tag: rare ? null : 'a' })", "{ tag: string }"],
};

for (const flags of [...TIERS, ["--exhaustive"], ["--gc-stress=50"]]) {
  test(`what is touched once shows at the site that saw it, with [${flags}]`, async (t) => {
    const blocks = Object.values(PROGRAMS).map(([setup, call], index) =>
      `(() => { ${setup}; for (let n = 0; n < 2000; n++) { const rare = n === 1501; ${call}; } })();`.replaceAll("see(", `see${index}(`));
    const instances = "class Box { constructor(item) { this.item = item; } } for (let n = 0; n < 2000; n++) new Box(n === 1501 ? null : n);";
    const { profile } = await record(t, [...blocks, instances].join("\n"), { flags });
    for (const [index, [title, [, , text]]] of Object.entries(PROGRAMS).entries())
      assert.equal(siteOf(profile, `see${index}`, "value").text, text, title);
    const [[, item]] = profile.classes.find(({ name }) => name === "Box").fields;
    assert.equal(profile.types[item].text, "number | null");
  });
}

test("a sample looks at every item of a container, and at every field of a wide object", async (t) => {
  const fields = Array.from({ length: 120 }, (_, n) => `key${n}: ${n % 2 ? 1 : "'a'"}`);
  const { profile } = await record(t, `
    function see(numbers, rows, set, wide) {}
    const rows = JSON.stringify(Array(5000).fill({ tag: "a" })).replace(/^(.{36008})"a"/, "$1null");
    see(Array(300000).fill(1).fill("a", 123456, 123457), JSON.parse(rows), new Set(Array.from(Array(900).keys()).with(502, null)), { ${fields} });`);
  assert.deepEqual(["numbers", "rows", "set"].map((name) => siteOf(profile, "see", name).text), ["(string | number)[]", "{ tag: string | null }[]", "Set<number | null>"]);
  assert.equal(profile.types[siteOf(profile, "see", "wide").observed[0].type].fields.length, 120);
});

test("the calls of an async function are sampled alike in each tier", async (t) => {
  const program = `async function later(value) { return value; }
    for (let n = 0; n < 1000; n++) later(n);
    for (const value of ["s", true, null]) later(value);`;
  for (const flags of TIERS) {
    const { profile } = await record(t, program, { flags });
    const { samples } = profile.scripts[0].functions.find(({ name }) => name === "later");
    assert.deepEqual(samples.map(({ result }) => profile.types[result].text).sort(), ["boolean", "null", "number", "string"]);
  }
});

test("a shared helper that was compiled after it met unlike kinds hides none from a later caller", async (t) => {
  const kinds = { number: "1.5", boolean: "false", null: "null", undefined: "undefined", symbol: "Symbol()", bigint: "1n" };
  const touches = ["named(value)", "get(value, 'tag')", "get(value.list, 5)", "put(value, rare)"];
  const cases = touches.flatMap((touch, n) => Object.entries(kinds).map(([kind, leaf]) => ({ name: `see_${kind}${n}`, touch, kind, leaf })));
  const programOf = ({ name, touch, leaf }) => `(() => {
    function named(holder) { return holder.tag; }
    function get(holder, key) { return holder[key]; }
    function put(holder, item) { holder.tag = item; }
    const make = (item) => Object.assign(JSON.parse('{}'), Object.fromEntries([["tag", item], ["list", Array(8).fill("a").fill(item, 5, 6)]]));
    function other(value, rare) { ${touch}; }
    function ${name}(value, rare) { ${touch}; }
    for (let n = 0; n < 1000; n++) { const item = n % 2 ? "a" : ${leaf}; other(make(item), item); }
    for (let n = 0; n < 1000; n++) { const item = n === 751 ? ${leaf} : "a"; ${name}(make(${touch.startsWith("put") ? '"a"' : "item"}), item); }
  })();`;
  let interpreted;
  for (const flags of TIERS) {
    const { profile } = await record(t, cases.map(programOf).join("\n"), { flags });
    for (const { name, touch, kind } of cases)
      assert.match(siteOf(profile, name, "value").text, new RegExp(`string \\| ${kind}`), `${flags} ${touch}`);
    assert.deepEqual(typesOf(profile), (interpreted ??= typesOf(profile)));
  }
});
