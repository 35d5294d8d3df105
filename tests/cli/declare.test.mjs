// `typescope declare`: its forms of output, its report, and what it refuses. tests/checks/inference-cases has the types.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { project, typeErrors } from "../support/typings.mjs";

const LIBRARY = "exports.add = (a, b) => a + b;\nexports.size = (text) => text.length;\nexports.idle = (x) => x;\n";
const DRIVER = "const lib = require('./lib'); lib.add(1, 2); lib.add(3, 4); lib.size('a');";
const basic = (t, flags) => project(t, { "run.js": DRIVER, "lib.js": LIBRARY }, flags);

test("it ends with how far to trust the result, and --min-coverage fails below a threshold", async (t) => {
  const { typescope, folder } = await basic(t);
  const { status, stdout } = await typescope("declare", "p.json", "--min-coverage", "70");
  assert.equal(status, 0);
  assert.match(stdout, /2 of 7 types are unknown \(28\.6%\)/);
  assert.match(stdout, /1 of 3 exported functions never ran:\n {2}lib\.js: idle\n1 of 3 exported functions ran once:\n {2}lib\.js: size\n$/);
  assert.deepEqual(fs.readdirSync(folder).sort(), ["lib.d.ts", "lib.js", "p.json", "run.js"]);
  const low = await typescope("declare", "p.json", "--min-coverage=72%");
  assert.equal(low.status, 1);
  assert.match(low.stderr, /coverage is 71\.4%, below the minimum of 72%/);
  assert.equal((await typescope("declare", "p.json", "--min-coverage", "most")).status, 2);
  assert.match((await typescope("declare", "p.json", "nothing.js")).stderr, /no recorded file at nothing\.js/);
  assert.match((await typescope("declare", "lib.js")).stderr, /^typescope: lib\.js: .*\n$/);
});

test("someone else's file is kept without --force, and a file keeps its mode", async (t) => {
  const { typescope, read, write, folder } = await basic(t);
  write("lib.d.ts", "export const mine: 1;\n");
  fs.chmodSync(path.join(folder, "lib.d.ts"), 0o640);
  const refused = await typescope("declare", "p.json");
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /lib\.d\.ts: not overwritten.*--force/);
  assert.equal(read("lib.d.ts"), "export const mine: 1;\n");
  assert.equal((await typescope("declare", "p.json", "--force")).status, 0);
  assert.match(read("lib.d.ts"), /function add\(a: number, b: number\): number;/);
  assert.equal(fs.statSync(path.join(folder, "lib.d.ts")).mode & 0o777, 0o640);
});

for (const flags of [[], ["--no-source"]]) {
  test(`in a changed file only unchanged functions keep their types ${flags}`, async (t) => {
    const { typescope, read, write } = await basic(t, flags);
    write("lib.js", `// moved\n${LIBRARY.replace("(text) => text.length", "(list, from) => list.size")}`);
    const { status, stderr } = await typescope("declare", "p.json");
    assert.equal(status, 0);
    assert.match(stderr, /lib\.js:3:16: skipped exports\.size, which changed/);
    assert.match(read("lib.d.ts"), /add\(a: number, b: number\): number;\n.*size\(list: unknown, from: unknown\): unknown;/);
  });
}

test("nothing is written outside the folder, whatever the profile or a link says", async (t) => {
  const { typescope, read, write, folder } = await project(t, { "app/run.js": DRIVER, "app/lib.js": LIBRARY, "lib.js": LIBRARY });
  const inApp = (...args) => typescope({ cwd: path.join(folder, "app") }, ...args);
  for (const stray of ["../lib.js", path.join(folder, "lib.js"), "a/../../lib.js"]) {
    const profile = JSON.parse(read("p.json"));
    profile.root = "file:///elsewhere/";
    Object.assign(profile.scripts[0], { path: stray, url: `file://${folder}/lib.js` });
    write("app/stray.json", JSON.stringify(profile));
    for (const command of [["declare"], ["declare", "--out-dir", "out"], ["annotate", "--write"]]) {
      assert.match((await inApp(...command, "stray.json")).stderr, /outside the current folder/);
    }
  }
  fs.mkdirSync(path.join(folder, "out"));
  fs.symlinkSync("..", path.join(folder, "out/app"));
  assert.match((await typescope("declare", "p.json", "--out-dir", "out")).stderr, /a link leads out of out/);
  assert.equal(read("lib.js"), LIBRARY);
  assert.deepEqual(fs.readdirSync(folder).sort(), ["app", "lib.js", "out", "p.json"]);
});

test("the order of the tests does not change a byte", async (t) => {
  const calls = ["lib.pick({ a: 1, b: 2 })", "lib.pick({ b: 1, a: 2, c: 3 })", "lib.pick({ a: 1 })", "lib.first([1])", "lib.first(['a'])", "lib.first([])", "lib.flip(1)", "lib.flip('a')"];
  const library = "exports.pick = (o) => o.a; exports.first = (l) => l[0]; exports.flip = (x) => (typeof x === 'string' ? 1 : 'a');";
  const texts = [];
  for (const order of [calls, [...calls].reverse()]) {
    const { typescope, read } = await project(t, { "run.js": `const lib = require('./lib'); ${order.join("; ")}`, "lib.js": library });
    await typescope("declare", "p.json");
    texts.push(read("lib.d.ts"));
  }
  assert.match(texts[0], /first<T>/);
  assert.equal(texts[0], texts[1]);
});

test("classes from Node and from packages are imported", async (t) => {
  const { typescope, read } = await project(t, {
    "run.js": "const lib = require('./lib'); new lib.Bus().name(); lib.parts();",
    "lib.js": `const Big = require('big'); const { Small } = require('@scope/small');
      exports.Bus = class Bus extends require('events') { name() { return Buffer.from('a'); } };
      exports.parts = () => ({ big: new Big(), small: new Small(), url: new URL('file:///') });`,
    "node_modules/big/index.js": "module.exports = class Big {};",
    "node_modules/@scope/small/index.js": "exports.Small = class Small {};",
  });
  await typescope("declare", "p.json");
  const imports = read("lib.d.ts").match(/^import .*/gm).sort();
  assert.deepEqual(imports, [
    'import Big = require("big");',
    'import { Buffer } from "node:buffer";',
    'import { EventEmitter } from "node:events";',
    'import { Small } from "@scope/small";',
    'import { URL } from "node:url";',
  ]);
  assert.match(read("lib.d.ts"), /class Bus extends EventEmitter \{\n {2}name\(\): Buffer;\n\}/);
});

test("no name, key, comment or form of export breaks the output", async (t) => {
  const { typescope, folder, write } = await project(t, {
    "run.mjs": `import odd from './odd.js'; import call from './call.js'; import './list.cjs'; import * as all from './all.mjs';
      for (const made of odd.made()) odd.take(made, 1, { '*/': 1, 'a-b': 2, class: 3, new: () => 1, '\\u2028': 4 });
      new odd.Cat().speak(); new odd.Dog().speak('a', 1); odd.documented(); call(1).next(); new call(2); call.Inner.make(); all.default(1); new all.Failure('a');`,
    "odd.js": `const named = (name) => ({ [name]: class { constructor() { this[name] = 1; } } })[name];
      const holder = { '*/': class { 'a-b'() {} static name() {} *[Symbol.iterator]() {} }, class: class {}, string: class {}, Promise: class {} };
      class Animal { speak() { return null; } } 
      class Cat extends Animal { legs = 4; speak() { return 'a'; } }
      class Dog extends Animal { legs = 'four'; speak(a, b) { return b; } }
      /** @param {Missing<} a @param {{x: , [}} b @param {function(...string, number)} c @returns {'*\\/' | Loop} */
      function documented(a, b, c) {}
      /** @typedef {Loop[] | Loop} Loop */
      module.exports = { ...holder, Cat, Dog, documented, default: async () => 1,
        made: () => [...Object.values(holder), named('a b')].map((Class) => new Class()), take(package_, static_, interface_) {} };`.replaceAll("_", ""),
    "call.js": `function Chain(value) { if (!(this instanceof Chain)) return new Chain(value); this.value = value; }
      Chain.prototype.next = function () { return this; };
      Chain.Inner = class { static make() { return new this(); } };
      module.exports = Chain;`,
    "list.cjs": "module.exports = [1, 2];",
    "space.js": "",
    "all.mjs": `export * from './more.mjs'; export * as more from './more.mjs'; export { default as Chain } from './call.js';
      export default (n) => n; export class Failure extends Error { constructor(m) { super(m); this.name = 'Failure'; this.code = 1; } }`,
    "more.mjs": "export function more() {} more.level = 1; more.delete = () => {}; more.Kind = class {}; let count = 1; export { count as 'a count' };",
  });
  assert.equal((await typescope("declare", "p.json", "--out-dir", "out")).status, 0);
  write("out/uses.mts", `import Chain from './call.js'; import odd from './odd.js'; import list from './list.cjs'; import same, { more, Failure } from './all.mjs';
    const numbers: number[] = [Chain(1).next().value, new Chain(1).value, list[0], same(1), more.more.length, new Failure('a').code, new odd.Dog().speak('a', 1)];
    const text: string = new odd.Cat().speak();`);
  assert.deepEqual(typeErrors(fs.readdirSync(path.join(folder, "out")).map((name) => path.join(folder, "out", name))), []);
  assert.equal((await typescope("annotate", "p.json", "--write")).status, 0);
  assert.equal((await typescope("run.mjs")).status, 0);
  assert.equal((await typescope("annotate", "p.json")).stdout, "");
});

test("generated JSDoc types, however wrong, give declarations that compile", async (t) => {
  const pieces = ["string", "number", "Array", "Map", "Promise", "Object", "Box", "Shape", "T", "this", "void", "null", "*", "?", "!", "=", "...", "|", "|", "[]", "[", "]", "<", ">", ".<", "(", ")", "function(", " => ", "{a: ", "}", ", ", ": ", "a", "'x'", "-1", "typeof ", "readonly "];
  let seed = 5;
  const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const type = () => Array.from({ length: pick([1, 2, 2, 3, 3, 4, 6]) }, () => pick(pieces)).join("");
  const comment = () => `/** ${pick(["", "@template T"])}\n * @param {${type()}} ${pick(["a", "[a]"])}\n * @param {${type()}} b\n * @returns {${type()}} */`;
  const functions = Array.from({ length: 1500 }, (_, n) => `${comment()}\nexports.f${n} = (a, b) => a;\n`);
  const { typescope, folder } = await project(t, {
    "lib.js": `/** @typedef {{ next: Shape }} Shape */\nclass Box {}\n${functions.join("")}for (const f of Object.values(exports)) f(new Box(), 1);`,
  });
  assert.equal((await typescope("declare", "p.json")).status, 0);
  assert.equal((await typescope("check", "p.json")).status, 1);
  assert.deepEqual(typeErrors([path.join(folder, "lib.d.ts")]), []);
});

test("a null that only the library passes is left out of declarations, but not one from outside", async (t) => {
  const { typescope, read } = await project(t, {
    "run.js": "const lib = require('./lib'); lib.both('a'); for (const f of [lib.own, lib.shared]) { f('a'); f('a', 1); } lib.shared('a', null);",
    "lib.js": `const inner = (text, width) => text.padEnd(width);
      const own = (text, width) => inner(text, width);
      const shared = (text, width) => text.padEnd(width);
      module.exports = { inner, own, shared, both: (text) => own(text, null) + shared(text, null) };`,
  });
  await typescope("declare", "p.json");
  const widths = read("lib.d.ts").match(/width\?: [^)]*/g);
  assert.deepEqual(widths, ["width?: number", "width?: number", "width?: number | null"]);
  assert.equal((await typescope("annotate", "p.json", "--write")).status, 0);
  assert.equal((await typescope("check", "p.json")).status, 0);
});

test("calls that never ran are followed through imports", async (t) => {
  const { typescope, read } = await project(t, {
    "run.mjs": "import { label } from './lib.mjs'; import old from './old.js'; label(0); old(0);",
    "lib.mjs": "import { text } from './parts/index.js'; export const label = (n) => (n > 0 ? text(n) : null);",
    "old.js": "const { text } = require('./parts'); module.exports = (n) => (n > 0 ? text(n) : null);",
    "parts/index.js": "exports.text = (n) => `#${n}`;",
  });
  await typescope("declare", "p.json");
  assert.match(read("lib.d.mts") + read("old.d.ts"), /label\(n: number\): string \| null;[^]*old\(n: number\): string \| null;/);
});

test("one thing is one interface, named for what it is", async (t) => {
  const { typescope, read } = await project(t, {
    "run.js": `const lib = require('./lib');
      lib.open({ host: 'a', tags: [] }); lib.close({ tags: ['a'], host: 'a' });
      lib.count([{ type: 'a', text: 'a', tokens: [{ type: 'b', text: 'b', tokens: [] }] }, { type: 'c', text: 'c' }]);
      lib.first([{ type: 'a', text: 'a' }]); lib.last([{ type: 'a', text: 'a' }]);
      lib.use({ a: 1, b: 1, c: 1, d: 1, e: 1 }); lib.draw({ v: 1, w: 1, x: 1, y: 1, z: 1 });`,
    "lib.js": `const main = () => {}; main.level = 1;
      module.exports = { main, start: main, open(server) {}, close(server) {}, count(tokens) {}, first(tokens) {}, last(tokens) {}, use(obj) {}, draw(_style) {} };`,
  });
  await typescope("declare", "p.json");
  assert.deepEqual(read("lib.d.ts").match(/(?<=interface )\w+/g), ["Server", "Token", "UseObj", "Style"]);
  assert.match(read("lib.d.ts"), /export \{ main as start \};/);
});

test("exports past the limit are named in a message", async (t) => {
  const fill = "for (let n = 0; n < 4100; n++) module.exports[`e${n}`] = () => n;";
  const { typescope } = await project(t, {
    "run.js": "require('./a'); require('./b'); require('./c');",
    "a.js": fill,
    "b.js": `module.exports = function () {}; ${fill}`,
    "c.js": `module.exports = class {}; ${fill}`,
  });
  const { stderr } = await typescope("declare", "p.json");
  assert.deepEqual(stderr.match(/\w\.js(?=: only its first 4096 exports are declared)/g), ["a.js", "b.js", "c.js"]);
});

test("comments keep their prose, and a constant its written type", async (t) => {
  const { typescope, read } = await project(t, {
    "run.js": "const lib = require('./lib'); lib.add(1); new lib.Box(); lib.sizes.set(lib.Box, 1);",
    "lib.js": `/**
       * Adds.
       * @param {number} a - the first
       * @param {number} [b=1]
       * @memberOf lib
       * @deprecated Use \`+\`.
       * @example
       *   add(1);
       */
      exports.add = (a, b = 1) => a + b;
      /** The most items. @type {number | null} */
      exports.LIMIT = 10;
      exports.sizes = new WeakMap();
      const labelled = (Base) => class extends Base {};
      /** Holds one thing. */
      exports.Box = class Box extends labelled(Object) {
        /** What is inside. */
        content = 1;
      };`,
  });
  await typescope("declare", "p.json");
  const text = read("lib.d.ts");
  assert.ok(text.includes("/**\n * Adds.\n * @param a - the first\n * @deprecated Use `+`.\n * @example\n *   add(1);\n */\nexport declare function add("), text);
  assert.ok(text.includes("/** The most items. */\nexport declare const LIMIT: number | null;"), text);
  assert.ok(text.includes("/** Holds one thing. */\nexport declare class Box extends BoxBase {\n  /** What is inside. */\n"), text);
  assert.match(text, /sizes: WeakMap<typeof Box, number>/);
});

test("a file that adds to another's exported function makes no circle of imports", async (t) => {
  const { typescope, folder } = await project(t, {
    "run.js": "require('./more').extra(1); require('./entry').extra(1);",
    "core.js": "module.exports = function core() {};",
    "more.js": "exports = module.exports = require('./core'); exports.extra = (n) => n; exports.Part = class {};",
    "parts.js": "exports.make = function make() {};",
    "entry.js": "module.exports = require('./parts').make; module.exports.extra = (n) => n;",
  });
  await typescope("declare", "p.json");
  assert.deepEqual(typeErrors(["core.d.ts", "more.d.ts", "parts.d.ts", "entry.d.ts"].map((name) => path.join(folder, name))), []);
});

test("a function's properties are declared, enumerable or not", async (t) => {
  const { typescope, read } = await project(t, {
    "run.js": "require('./lib')(1);",
    "lib.js": `module.exports = function twice(n) { return 2 * n; };
      Object.defineProperties(module.exports, { version: { value: '1' }, __esModule: { value: true }, name: { value: 'other' } });`,
  });
  await typescope("declare", "p.json");
  assert.match(read("lib.d.ts"), /namespace twice \{\n {2}export let version: string;\n\}/);
});

test("a call that gave a rejected promise does not widen the types", async (t) => {
  const { typescope, read } = await project(t, {
    "run.js": "const { load } = require('./lib'); load('a'); load(1).catch(() => {}); load(null).catch(() => {});",
    "lib.js": `exports.load = (name) =>
      typeof name === 'number' ? Promise.reject(new TypeError()) : Promise.resolve().then(() => name.length);`,
  });
  await typescope("declare", "p.json");
  assert.match(read("lib.d.ts"), /load\(name: string\): Promise<number>;/);
});

test("a name in JSDoc means what TypeScript takes it for", async (t) => {
  const { typescope, read } = await project(t, {
    "run.js": "const lib = require('./lib'); lib.tag('a'); lib.tag({}); lib.warn(() => {}); lib.first(new (require('./nodes').Array)());",
    "nodes.js": "exports.Array = class List {};",
    "lib.js": `/** @typedef {Function} Warning
       * @property {string} code */
      /** @param {Object} value */
      exports.tag = (value) => {};
      /** @param {Warning} warning */
      exports.warn = (warning) => {};
      /** @param {import("./nodes.js").Array} list */
      exports.first = (list) => {};`,
  });
  await typescope("declare", "p.json");
  assert.match(read("lib.d.ts"), /tag\(value: string \| object\).*\n.*warn\(warning: Function\).*\n.*first\(list: List\)/);
});

test("a result keeps each of its structures, though one interface covers them elsewhere", async (t) => {
  const { typescope, read } = await project(t, {
    "run.js": `const lib = require('./lib');
      const word = () => ({ kind: 'a', text: 'a', quoted: true }), digit = () => ({ kind: 'b', value: 1, base: 2 });
      lib.walk({ kind: 'c', next: { kind: 'c', next: word() } }); lib.walk({ kind: 'c', next: { kind: 'c', next: digit() } });
      lib.walk({ ...word(), next: word() }); lib.walk({ ...digit(), next: digit() });
      lib.keep(word()); lib.keep(digit()); lib.take(); lib.take();`,
    "lib.js": `const kept = [];
      exports.walk = (node) => {};
      exports.keep = (node) => { kept.push(node); };
      exports.take = () => kept.pop();`,
  });
  await typescope("declare", "p.json");
  assert.match(read("lib.d.ts"), /take\(\): (?=.*text: string)(?=.*value: number)/);
});
