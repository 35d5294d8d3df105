// `typescope migrate`. Each result is run again, and is checked by tsc under the tsconfig.json that it comes with.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import ts from "typescript";
import { root } from "../support/suites.mjs";
import { project } from "../support/typings.mjs";

/** A recorded project that has Node's types, and any other `packages` of this one. */
async function prepare(t, files, packages = []) {
  const made = await project(t, files);
  fs.mkdirSync(path.join(made.folder, "node_modules/@types"), { recursive: true });
  for (const name of ["@types/node", ...packages])
    fs.symlinkSync(path.join(root, "node_modules", name), path.join(made.folder, "node_modules", name));
  return { ...made, has: (name) => fs.existsSync(path.join(made.folder, name)) };
}

/** What tsc says of a folder, as lines. */
function projectErrors(folder) {
  const { config } = ts.readConfigFile(path.join(folder, "tsconfig.json"), ts.sys.readFile);
  const { options, fileNames, errors } = ts.parseJsonConfigFileContent(
    config,
    ts.sys,
    folder,
    {},
    path.join(folder, "tsconfig.json"),
  );
  const faults = [...errors, ...ts.getPreEmitDiagnostics(ts.createProgram(fileNames, options))];
  return faults.map(
    ({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`,
  );
}

/** Migrates, and asserts that the first file prints what it did, and that tsc is content. */
async function migrate(t, files, packages) {
  const made = await prepare(t, files, packages);
  const before = await made.typescope(Object.keys(files)[0]);
  const { status, stderr } = await made.typescope("migrate", "p.json", "--write");
  assert.equal(status, 0, stderr);
  assert.match(stderr, /has 0 errors left/);
  assert.deepEqual(await made.typescope(Object.keys(files)[0]), before);
  assert.deepEqual(projectErrors(made.folder), []);
  return { ...made, stderr };
}

function assertHas(text, ...parts) {
  for (const part of parts) assert.ok(text.includes(part), `${part}\nis not in\n${text}`);
}

test("CommonJS gets parameters, results, fields, `this` and the classes of other files", async (t) => {
  const { read, has, stderr } = await migrate(t, {
    "test/run.js": `const shop = require(".."); const Cart = require("../lib/cart");
const cart = new Cart("a"); cart.add({ price: 2 }); cart.close();
const till = shop.Till(1);
console.log(shop.total(cart), shop.total(cart, 2), till.ring(cart), shop.sum(1, 2, 3), shop.twice(2), Object.keys(cart));`,
    "package.json": '{\n  "name": "shop",\n  "scripts": { "start": "node index.js --x" }\n}\n',
    "lib/cart.js": `'use strict'
class Cart {
    items = []
    constructor(owner) {
        this.owner = owner
    }
    add(item) {
        this.items.push(item)
        return this
    }
    close() {
        this.closed = true
    }
}
module.exports = Cart
`,
    "index.js": `'use strict'
const Cart = require('./lib/cart')

function Till(drawer) {
  if (!(this instanceof Till)) return new Till(drawer)
  this.drawer = drawer
}
Till.prototype.ring = function (cart) {
  return this.drawer + cart.items.length
}
function sum() {
  return Array.from(arguments).reduce((a, b) => a + b)
}
exports.total = (cart, tax) => cart.items.length * (tax || 1)
exports.twice = n => n * 2
Object.assign(exports, { Till, sum, Cart })
`,
  });
  assertHas(
    read("lib/cart.ts"),
    "'use strict'\n\nexport type { Cart };\n",
    "add(item: { price: number }): this {",
    "class Cart {\n    declare owner: string;\n    declare closed?: boolean;\n\n    items: { price: number }[] = []",
  );
  assertHas(
    read("index.ts"),
    "require('./lib/cart.ts')",
    'type Cart = import("./lib/cart.ts").Cart;',
    "interface Till {\n  drawer: number;\n  ring(cart: Cart): number;\n}",
    "function Till(this: Till, drawer: number) {",
    "function (this: Till, cart: Cart): number {",
    "function sum(...args: number[]): number;\nfunction sum()",
    "(cart: Cart, tax?: number): number =>",
    "(n: number): number => n * 2",
    "reduce((a, b) =>",
  );
  assertHas(read("test/run.js"), 'require("..")', 'require("../lib/cart.ts")');
  assert.equal(
    read("package.json"),
    '{\n  "main": "index.ts",\n  "name": "shop",\n  "scripts": { "start": "node index.ts --x" }\n}\n',
  );
  assertHas(
    stderr,
    "migrated lib/cart.js to lib/cart.ts",
    "updated test/run.js",
    "updated package.json",
    "created tsconfig.json",
  );
  assert.ok(!has("index.js") && !has("lib/cart.js"));
});

test("JSDoc's types move into the syntax, and its prose stays", async (t) => {
  const { read, stderr } = await migrate(t, {
    "test.mjs": `import * as lib from "./lib.mjs";
console.log(lib.first([1], () => true), lib.move({ x: 1 }), await lib.load("a", { retries: 1 }), lib.wrong(1), new lib.Box(1).value);`,
    "lib.mjs": `/**
 * A place.
 * @typedef {object} Point
 * @property {number} x - Across.
 * @property {?String} [label]
 */

/**
 * @template T
 * @callback Test
 * @param {T} item
 * @returns {boolean}
 */

/** @typedef {"a"|"b"} Kind */

/** @type {Object.<string, Array.<number>>} */
const cache = {};

/**
 * Finds one.
 * @template {number} T
 * @param {T[]} items Where to look.
 * @param {Test<T>} test
 * @returns {T|undefined} The first.
 * @see move
 */
export const first = (items, test) => items.find(test);

/** @param {Point} point @param {number} [step=1] */
export function move(point, step) {
  const kind = /** @type {Kind} */ (point.label || "a");
  return kind + /** @type {number} */ (step);
}

/**
 * @param {string} url
 * @param {Object} options
 * @param {number} options.retries How often.
 * @param {function(Error, string=): void} [done]
 * @returns {number}
 */
export async function load(url, options, done) {
  return options.retries;
}

/** @param {string} size */
export function wrong(size) {}

/** @param {Widget} widget @param {...number} sizes */
export function unused(widget, ...sizes) {}

/** @template V */
export class Box {
  /** @param {V} value */
  constructor(value) {
    /** @type {V} */
    this.value = value;
  }
}
`,
  });
  assert.equal(
    read("lib.mts"),
    `/**
 * A place.
 */
export interface Point {
  /** Across. */
  x: number;
  label?: null | string;
}

export type Test<T> = (item: T) => boolean;

export type Kind = "a" | "b";

const cache: Record<string, Array<number>> = {};

/**
 * Finds one.
 * @param items Where to look.
 * @returns The first.
 * @see move
 */
export const first = <T extends number,>(items: T[], test: Test<T>): T | undefined => items.find(test);

/** @param [step=1] */
export function move(point: Point, step?: number): string {
  const kind = ((point.label || "a") as Kind);
  return kind + (step as number);
}

/**
 * @param options.retries How often.
 */
export async function load(url: string, options: { retries: number }, done?: (arg1: Error, arg2?: string) => void): Promise<number> {
  return options.retries;
}

export function wrong(size: number) {}

export function unused(widget: any, ...sizes: number[]) {}

export class Box<V> {
  declare value: V;

  constructor(value: V) {
    this.value = value;
  }
}
`,
  );
  assertHas(stderr, "lib.mjs:47:5: the run contradicts this tag");
});

test("code that tsc would refuse gets a wider declaration, or else a cast", async (t) => {
  const { read } = await migrate(
    t,
    {
      "test.js":
        'const lib = require("./lib.js"); console.log(lib.read("a"), lib.fail("b").code, lib.age(new Date(5)), lib.poke([1]));',
      "lib.js": `exports.read = function (text) {
  const state = { count: 0 }
  state.last = text
  let value = text
  if (text === 'on') value = true
  if (typeof define === 'function') pair(text)
  return pair(value, state)
}
function pair(left, right) {}
exports.fail = (code) => {
  const error = new Error()
  error.code = code
  return error
}
exports.age = (date) => date - 1
exports.poke = (list) => {
  const size = list.length
  list.seen = true
  return list?.missing?.deep.deeper ?? size
}
`,
    },
    ["typescript"],
  );
  assertHas(
    read("lib.ts"),
    "state: { count: number; last?: string } =",
    "let value: string | boolean = text",
    "right?: {",
    "error: Error & { code?: string } =",
    "(date as any) - 1",
    "\n  ;(list as any).seen = true",
    "declare var define: any;",
  );
});

const SMALL = {
  "test.mjs": `import { Dog } from "./src/the dog.js"; import { walk } from "app/walk";
console.log(walk(new Dog()), Object.keys(await import("./src/the%20dog.js?again")));`,
  "package.json": '{ "name": "app", "type": "module", "exports": { ".": "./src/walk.js", "./*": "./src/*.js" } }',
  "src/the dog.js": "\ufeffexport class Dog {\r\n\tconstructor() {\r\n\t\tthis.name = 'ü';\r\n\t}\r\n}\r\n",
  "src/walk.js": "#!/usr/bin/env node\nexport const walk = (dog) => dog.name;",
  "examples/never-run.cjs": 'require.resolve("../src/walk"); path.join(folder, "walk.js");',
};

test("the diff applies, and gives what --write does", async (t) => {
  const [shown, written] = [await prepare(t, SMALL), await prepare(t, SMALL)];
  fs.chmodSync(path.join(written.folder, "src/walk.js"), 0o755);
  const diff = await shown.typescope("migrate", "p.json", "--no-check");
  assert.ok(shown.has("src/walk.js") && !shown.has("src/walk.ts") && !shown.has("tsconfig.json"));
  assertHas(diff.stderr, "examples/never-run.cjs:1: this string may name a migrated file");
  execFileSync("git", ["apply", "--whitespace=nowarn"], { cwd: shown.folder, input: diff.stdout });
  assert.equal((await written.typescope("migrate", "p.json", "--no-check", "--write")).status, 0);
  for (const name of [
    "test.mjs",
    "package.json",
    "src/the dog.ts",
    "src/walk.ts",
    "examples/never-run.cjs",
    "tsconfig.json",
  ])
    assert.equal(shown.read(name), written.read(name));
  assert.equal(
    written.read("src/the dog.ts"),
    SMALL["src/the dog.js"].replace("{\r\n", "{\r\n\tdeclare name: string;\r\n\r\n"),
  );
  assert.equal(
    written.read("src/walk.ts"),
    '#!/usr/bin/env node\nimport type { Dog } from "./the dog.ts";\n\nexport const walk = (dog: Dog): string => dog.name;',
  );
  assertHas(written.read("examples/never-run.cjs"), '"../src/walk.ts"', '"walk.js"');
  assert.equal(fs.statSync(path.join(written.folder, "src/walk.ts")).mode & 0o777, 0o755);
  assert.equal((await written.typescope("test.mjs")).stdout, "ü [ 'Dog' ]\n");
  assert.deepEqual(projectErrors(written.folder), []);
});

test("no file is overwritten, and configuration keeps its name", async (t) => {
  const { typescope, read, has } = await prepare(t, {
    "test.js": 'require("./a")(1); require("./b.cjs")(1); require("./tool.config.js");',
    "a.js": "module.exports = (n) => n + 1;",
    "a.ts": "// mine",
    "b.cjs": "module.exports = (n) => n + 1;",
    "tool.config.js": "module.exports = { a: 1 };",
    "tsconfig.json": "{}",
  });
  const { status, stderr } = await typescope("migrate", "p.json", "--write", "--no-check");
  assert.equal(status, 1);
  assertHas(stderr, "a.js: skipped: its TypeScript file exists already", "tool.config.js: left as it is");
  assert.deepEqual(
    [read("a.ts"), read("tsconfig.json"), has("a.js"), has("b.cjs"), has("b.cts")],
    ["// mine", "{}", true, false, true],
  );
  assert.equal(read("test.js"), 'require("./a")(1); require("./b.cts")(1); require("./tool.config.js");');
});

test("nothing changes if a file would mean something else, or the check cannot run", async (t) => {
  const { typescope, write, has } = await prepare(t, {
    "test.js": 'require("./a")(1, 2, 3); require("./b")(1);',
    "a.js": "module.exports = (a, b, c) => a < b > (c);",
    "b.js": "module.exports = (n) => n + 1;",
  });
  const ambiguous = await typescope("migrate", "p.json", "--write");
  assert.match(ambiguous.stderr, /a\.js: as TypeScript it would not be the same program/);
  write("tsconfig.json", "{ nonsense");
  const unchecked = await typescope("migrate", "p.json", "--write", "b.js");
  assert.match(unchecked.stderr, /the type check failed: tsconfig\.json: /);
  assert.deepEqual(
    [ambiguous.status, unchecked.status, has("a.ts"), has("b.ts"), has("b.js")],
    [1, 1, false, false, true],
  );
});

test("the keys of the tests' data stay out of the types", async (t) => {
  const { typescope } = await project(t, {
    "test.js": `const size = require("./lib"); const keys = [..."abcdefghijklmnopqrst"];
for (const key of keys) size({ id: 1, rank: 2, tag: "x", [key]: 1 });`,
    "lib.js": "module.exports = (row) => row.id;",
  });
  const { stdout } = await typescope("migrate", "p.json", "--no-check");
  assert.match(stdout, /id: number/);
  assert.doesNotMatch(stdout, /\bq\?:/);
});
