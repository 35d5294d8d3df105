// What a profile says of values, classes, calls and modules.
import assert from "node:assert/strict";
import test from "node:test";
import { countsOf, functionOf, record, siteOf } from "../support/profiles.mjs";

const CLASSES = "class Animal {} class Dog extends Animal {} class Cat extends Animal {}\n";
const keys = (count, value) => `Object.fromEntries(Array.from({ length: ${count} }, (_, n) => ["k" + n, ${value}]))`;

function callsOf(profile, name) {
  const text = (type) => profile.types[type].text;
  return functionOf(profile, name).samples.map((s) => `${s.arguments.map(text)} -> ${s.threw ? "threw" : text(s.result)}`);
}

// The values that one parameter sees, and its text.
const TEXTS = [
  ["1, NaN, 1n, 'a', true, Symbol(), null, undefined", "string | number | bigint | boolean | symbol | null | undefined"],
  ["new Dog(), new Cat(), undefined", "Animal | undefined"],
  ["new Uint8Array(1), new Float64Array(1)", "Float64Array | Uint8Array"],
  ["Dog", "typeof Dog"],
  ["{ a: 1 }, { a: 2, b: 'x' }", "{ a: number; b?: string }"],
  ["{ kind: 'c', r: 1 }, { kind: 'b', w: 1, h: 2 }", "{ kind: string; r: number } | { kind: string; w: number; h: number }"],
  ["{ 'a-b': 1, 404: true }", '{ "a-b": number; "404": boolean }'],
  ["{ '\\0': 1, '\\ud800': 1, '\\ud801': 1 }", '{ "\\u0000": number; "\\ud800": number; "\\ud801": number }'],
  ["{ inner: { list: [{ n: 1 }] } }", "{ inner: { list: { n: number }[] } }"],
  [keys(30, "n"), "Record<string, number>"],
  [`${keys(30, "[n]")}, { k1: [1] }, {}`, "Record<string, number[]>"],
  ["{ 1: 'a', 7: 'b' }", "Record<string, string>"],
  ["[]", "unknown[]"],
  ["[], [new Dog(), new Cat()]", "Animal[]"],
  ["['a', 1], ['b', 2]", "[string, number]"],
  ["['a', 1], ['b', 2, 3]", "(string | number)[]"],
  ["Object.freeze(['a'])", "string[]"],
  ["new Map([[1, new Set(['a'])]])", "Map<number, Set<string>>"],
  ["Promise.resolve().then(() => 'later')", "Promise<string>"],
  ["{ v: 1, next: { v: 'a', next: null } }", "{ v: string | number; next: NextVNode | null }"],
  ["((o) => (o.self = o))({})", "{ self: SelfNode }"],
  ["((f) => (f(1), f))((n) => `${n}`)", "(n: number) => string"],
  ["() => {}, Math.max", "Function"],
  ["new Proxy({ a: 1 }, {})", "object"],
  ["(function* () {})(), [].values()", "IterableIterator<unknown> | Generator"],
  ["((g) => (g.next(), g.next(), g))((function* () { yield 1; return 'a'; })())", "Generator<number, string>"],
  ["((g) => (g.next(), g.next(), g))((async function* () { yield 'a'; })())", "AsyncGenerator<string, void>"],
  ["[1].values().map(String), Iterator.from({ next() {} })", "Iterator<unknown> | IterableIterator<unknown>"],
  ["'a'[Symbol.iterator](), 'a'.matchAll(/a/g)", "IterableIterator<RegExpExecArray> | IterableIterator<string>"],
  ["new WeakMap([[kept, 1]]), new WeakMap([[kept, 'a']])", "WeakMap<Dog, string | number>"],
  ["new WeakSet([kept]), new WeakRef(kept)", "WeakRef<Dog> | WeakSet<Dog>"],
  ["new FinalizationRegistry(String)", "FinalizationRegistry<unknown>"],
  ["new (class extends Map {})()", "Map<unknown, unknown>"],
  ["new Intl.Collator(), new Intl.Segmenter().segment('a')", "Intl.Collator | Intl.Segments"],
  ["new (class Collator {})()", "Collator"],
  ["[Reflect]", "(typeof Reflect)[]"],
  ["(function () { return arguments; })()", "IArguments"],
  ["setImmediate(String)", "NodeJS.Immediate"],
  ["new DataView(new SharedArrayBuffer(2)), new Float16Array(1)", "DataView | Float16Array"],
  ["import('data:text/javascript,export let n = 1')", "Promise<{ n: number }>"],
  ["Buffer.from('a')", "Buffer"],
  ["/a/, new Date(0), new WeakMap()", "Date | RegExp | WeakMap<object, unknown>"],
];

test("a site's text is one TypeScript type", async (t) => {
  const source = TEXTS.map(([values], n) => `function f${n}(x) {}\nfor (const v of [${values}]) f${n}(v);\n`).join("");
  const { profile } = await record(t, `${CLASSES}globalThis.kept = new Dog();\n${source}`);
  assert.deepEqual(
    TEXTS.map(([values], n) => [values, siteOf(profile, `f${n}`, "x").text]),
    TEXTS,
  );
});

test("every kind of assignment is a site, named as written", async (t) => {
  const { profile } = await record(
    t,
    `class Box { size = 1; static #made = 0n; }
     function f(o) {
       let a = 1; a += 'x'; a &&= null;
       const [b, ...c] = [true, 1], { d: e = 'x' } = o;
       for (const key in { k: 1 }) o[key] = key;
       for (let i = 0; i < 1; i++) o.count = i;
     }
     f({}); new Box();`,
  );
  const assigned = profile.scripts[0].functions.flatMap((entry) => entry.sites ?? []).filter((s) => s.kind === "assignment");
  assert.deepEqual(assigned.map((site) => `${site.name}: ${site.text}`).sort(), [
    "#made: bigint", "a: null", "a: number", "a: string", "b: boolean", "c: number[]", "e: string", "i: number", "i: number",
    "key: string", "o.count: number", "o[key]: string", "size: number",
  ]);
});

test("a container that is empty when it is seen gets its later contents, also if it has been collected", async (t) => {
  const source = "function f() { const out = [], seen = {}; out.push('a'); seen.x = 1; } f(); gc();";
  const { profile } = await record(t, source, { flags: ["--expose-gc"] });
  assert.equal(siteOf(profile, "f", "out").text, "string[]");
  assert.equal(siteOf(profile, "f", "seen").text, "{ x?: number }");
});

test("signatures show optional and rest parameters, promises and generators", async (t) => {
  const { profile } = await record(
    t,
    `function pad(text, width = 8, ...rest) { return text; } pad('a'); pad('a', 1, true);
     async function load(id) { await null; return id ? Promise.resolve('a') : null; } load(0); load(1);
     function* count() { yield 1; return 'done'; } [...count()];
     const area = ({ w, h }) => w * h; area({ w: 1, h: 2 });
     class Point { constructor(x) {} } new Point(1);`,
  );
  assert.deepEqual(
    ["pad", "load", "count", "area", "Point"].map((name) => functionOf(profile, name).signature),
    [
      "(text: string, width?: number, ...rest: boolean[]) => string",
      "(id: number) => Promise<string | null>",
      "() => Generator<number, string>",
      "(arg0: { w: number; h: number }) => number",
      "new (x: number) => Point",
    ],
  );
  assert.equal(siteOf(profile, "pad", "width").defaulted, 1);
});

test("counts stay exact among many types, and NaN is counted", async (t) => {
  const { profile } = await record(
    t,
    `function f(x) {}
     const values = [new Map(), new Set(), [], {}, { a: 1 }, /a/, new Date(), new Error(), NaN, 1];
     for (let n = 0; n < 3000; n++) values.forEach((value, index) => n >= index * 300 && f(value));`,
  );
  const site = siteOf(profile, "f", "x");
  assert.deepEqual(countsOf(site), { Map: 3000, Set: 2700, Array: 2400, Object: 3900, RegExp: 1500, Date: 1200, Error: 900, number: 900 });
  assert.equal(site.nan, 600);
});

test("two classes of one name stay apart, with their places, bases and members", async (t) => {
  const other = "module.exports = class Entry extends Error { static kinds = ['a']; get size() { return 1; } };";
  const main = "class Entry { constructor() { this.n = 1; } } function f(x) {} f(new Entry()); f(new (require('./other'))());";
  const { profile } = await record(t, { "main.js": main, "other.js": other });
  const classes = siteOf(profile, "f", "x").observed.map(({ type }) => profile.classes[profile.types[type].class]);
  const kinds = (fields = []) => fields.map(([key, type]) => `${key}: ${profile.types[type].kind}`);
  assert.deepEqual(
    classes.map((c) => [c.name, profile.scripts[c.script].path, c.start, profile.classes[c.base]?.name, ...[c.fields, c.members, c.statics].flatMap(kinds)]),
    [
      ["Entry", "main.js", 0, undefined, "n: number"],
      ["Entry", "other.js", other.indexOf("class"), "Error", "size: accessor", "kinds: array"],
    ],
  );
});

test("whole calls keep arguments and outcome together, also for a late new type", async (t) => {
  const { profile } = await record(
    t,
    `function same(x) { if (x === null) throw new Error(); return x; }
     async function later(x) { await 0; if (!x) throw x; return [x]; }
     for (let n = 0; n < 1000; n++) same(n);
     same('a'); try { same(null); } catch {}
     later(1); later('').catch(() => {});`,
  );
  assert.deepEqual(callsOf(profile, "same"), ["string -> string", "number -> number", "null -> threw"]);
  assert.deepEqual(callsOf(profile, "later"), ["number -> number[]", "string -> threw"]);
});

test("a call that brings a new type to hot code is sampled with its own outcome", async (t) => {
  const { profile } = await record(
    t,
    `function same(x) { if (x === null) throw 1; return x; }
     function wrap(x) { return typeof x === 'string' ? [wrap(1), wrap(2)] : x; }
     function check({ id }, strict = true) { if (id === null) throw 1; }
     for (let n = 0; n < 30000; n++) {
       try { check({ id: n === 20000 ? null : n }, ...(n === 20000 ? [false, 'extra'] : [])); } catch {}
       try { same(n === 20000 ? 'a' : n === 20001 || n === 25000 ? null : n); } catch {}
       wrap(n === 20000 ? 'a' : n);
     }`,
  );
  assert.deepEqual(callsOf(profile, "same"), ["string -> string", "number -> number", "null -> threw"]);
  assert.deepEqual(callsOf(profile, "check"), ["{ id: number } -> undefined", "{ id: null },boolean -> threw"]);
  assert.deepEqual(callsOf(profile, "wrap"), ["string -> number[]", "number -> number"]);
});

test("a call site names its targets, and a polymorphic cache its shapes with where each was built", async (t) => {
  const source = `function get(p) { return p.x; } function run(f) { return f({ x: 1 }); }
    class P { constructor() { this.y = 1; this.x = 2; } }
    get(new P()); run(get); run(Object.keys);`;
  const { profile } = await record(t, source);
  assert.deepEqual(functionOf(profile, "run").calls[0].targets.map((type) => profile.types[type].name), ["keys", "get"]);
  const shapes = functionOf(profile, "get").caches[0].shapes.map((index) => profile.shapes[index]);
  const lineOf = (offset) => source.slice(0, offset).split("\n").length;
  assert.deepEqual(shapes.map((s) => [s.name, s.keys, s.script, lineOf(s.offset)]), [["Object", ["x"], 0, 1], ["P", ["y", "x"], 0, 2]]);
});

test("exports are recorded in both module systems", async (t) => {
  const { profile } = await record(t, {
    "main.mjs": "import slug from './slug.cjs'; export let limit = 1; export default class Page {} slug('a');",
    "slug.cjs": "module.exports = (title) => title; module.exports.separator = '-';",
  });
  const [main, slug] = profile.scripts.map((script) => ({ kind: script.kind, ...{ type: profile.types[script.exports] } }));
  assert.deepEqual([main.kind, main.type.text], ["module", "{ default: typeof Page; limit: number }"]);
  assert.deepEqual([slug.kind, slug.type.text, slug.type.fields[0][0]], ["commonjs", "(title: string) => string", "separator"]);
});

test("profiling runs no getter, proxy trap or toString, and saves no value", async (t) => {
  const { profile, stdout } = await record(
    t,
    `const noticed = (what) => () => console.log(what);
     const handler = new Proxy({}, { get: (_, trap) => void console.log(trap) });
     class Loud { static get name() { console.log('name'); } get [Symbol.toStringTag]() { console.log('tag'); } }
     const getter = { get: noticed('getter'), enumerable: true };
     const values = [
       new Proxy({}, handler), new Proxy(function () {}, handler), Object.create(new Proxy({}, handler)), new Loud(), Loud,
       Object.defineProperties({}, { x: getter, constructor: getter, then: getter }), Object.defineProperty([], 0, getter),
       { toString: noticed('toString'), valueOf: noticed('valueOf'), word: process.argv[2] }, new Map([[process.argv[2], 1]]),
     ];
     function f(x) { return x; }
     for (const value of values) f(value), f([value]), f({ value });
     module.exports = values;`,
    { flags: ["--exhaustive"], args: ["swordfish"] },
  );
  assert.equal(stdout, "");
  assert.equal(functionOf(profile, "f").invocations, 27);
  assert.doesNotMatch(JSON.stringify(profile), /swordfish/);
});

test("a profile keeps no object alive", async (t) => {
  const source = `function f(x) { const y = x; } let watched;
    (() => { const all = Array.from({ length: 20 }, (_, n) => ({ ['k' + n]: [] })); all.forEach(f); watched = all.map((o) => new WeakRef(o)); })();
    setTimeout(() => { gc(); console.log(watched.filter((ref) => ref.deref()).length); });`;
  const { stdout } = await record(t, source, { flags: ["--expose-gc"] });
  assert.ok(Number(stdout) <= 2, stdout); // A stale word on the stack may hold one.
});

for (const flags of [[], ["--exhaustive"]]) {
  test(`thousands of shapes and a deep chain are cut short, and a huge array is not ${flags}`, async (t) => {
    const { profile } = await record(
      t,
      `function shapes(x) {} function deep(x) {} function huge(x) {} function classes(x) {}
       for (let n = 0; n < 5000; n++) shapes({ ['k' + n]: n, id: 'a' });
       for (let n = 0; n < 400; n++) classes(new ({ ['C' + n]: class {} })['C' + n]());
       let list = []; for (let n = 0; n < 100000; n++) list = [list];
       deep(list); huge(new Array(1e6).fill(1));`,
      { flags },
    );
    assert.deepEqual([siteOf(profile, "shapes", "x").truncated, countsOf(siteOf(profile, "shapes", "x"))], [true, { Object: 5000 }]);
    assert.equal(siteOf(profile, "classes", "x").truncated, true);
    assert.equal(Object.values(countsOf(siteOf(profile, "classes", "x"))).reduce((a, b) => a + b), 400);
    assert.equal(siteOf(profile, "deep", "x").text, "unknown[][][][][]");
    const huge = profile.types[siteOf(profile, "huge", "x").observed[0].type];
    assert.deepEqual([huge.text, huge.truncated], ["number[]", undefined]);
    assert.ok(JSON.stringify(profile).length < 300000);
  });
}

test("the types do not depend on when the collector runs, or on the tier", async (t) => {
  const source = `${CLASSES}class Bag { items = []; add(item) { this.items.push(item); return this; } }
    async function fill(bag, n) { const seen = new Map(); await 0; seen.set(n, bag.add(n % 3 ? new Dog() : { n })); return seen; }
    for (let n = 0; n < 30; n++) fill(new Bag(), n);
    module.exports = { Bag, fill };`;
  const typesUnder = async (flag) => {
    const { profile } = await record(t, source, { flags: [flag] });
    const textsOf = (fields = []) => fields.map(([key, type]) => [key, profile.types[type].text]);
    const sites = profile.scripts[0].functions.map((f) => [f.invocations, f.signature, f.sites?.map((s) => [s.text, countsOf(s)])]);
    return [sites, profile.classes.map((c) => [c.name, textsOf(c.fields), textsOf(c.members)]).sort()];
  };
  const expected = await typesUnder("--jitless");
  assert.match(JSON.stringify(expected), /"items","\(Dog \| \{ n: number \}\)\[\]"/);
  for (const flag of ["--gc-stress=7", "--jit-always"]) assert.deepEqual(await typesUnder(flag), expected, flag);
});

test("scripts made by eval are capped in number", async (t) => {
  const { profile } = await record(t, "for (let n = 0; n < 300; n++) new Function('x', `return x${' + 1'.repeat(n)}`)(n);");
  assert.deepEqual([profile.scripts.length, profile.truncated], [129, true]);
});

test("yield* records what it passes on, and runs no getter for that", async (t) => {
  const { profile, stdout } = await record(
    t,
    `function* relay(source) { yield* source; }
    [...relay(["a", "b"])];
    const lazy = { [Symbol.iterator]: () => ({ next: () => ({ done: false, get value() { console.log("read"); } }) }) };
    relay(lazy).next();`,
  );
  assert.deepEqual(countsOf(siteOf(profile, "relay", "yield")), { string: 2 });
  assert.equal(stdout, "");
});
