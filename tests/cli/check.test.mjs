// `typescope check` on TypeScript and on JavaScript with a .d.ts, and what `report` makes of annotations.
import assert from "node:assert/strict";
import test from "node:test";
import { project } from "../support/typings.mjs";

const TRANSFORM = ["--experimental-transform-types"];
const lines = (text) => text.trimEnd().split("\n").filter(Boolean);

const MODEL = {
  "model/index.ts": 'export type * from "./users.js";\nexport type { Shape as Figure } from "./shapes";\n',
  "model/users.ts": `export interface Entity { id: number }
export interface User extends Entity { name: string; address?: { zip: string } }
export type Page<Item = User> = { items: Item[]; next: string | null };
export namespace Api { export type Key = "a" | "b"; }
`,
  "model/shapes.d.ts": 'export type Shape = { kind: "dot"; at: number } | { kind: "label"; at: string };\n',
};

const PRELUDE = `import type { User, Page, Figure, Api } from "./model";
const loose = (value: unknown): any => value;
enum Level { Low, High }
class Cat { meow(): void {} }
class Dog { bark(): void {} }
`;

// Each row is a line of code, the value that makes it true, the one that makes it a lie, and what check then says.
const LIES = [
  ["function a(size: number) {} a(1); a(@); a(2);", "3", "'3'", "parameter size of a is declared as number, but was string (1 of 3 times)"],
  ["function b(): string { return @; } b();", "''", "undefined", "the result of b is declared as string, but was undefined (1 of 1 time)"],
  ["let c: boolean = true; c = @;", "false", "0", "variable c is declared as boolean, but was number (1 of 2 times)"],
  ["class D { size: number = 0; set() { this.size = @; } } new D().set();", "1", "null", "field size of D is declared as number, but was null (1 of 2 times)"],
  ["const e = @ as string;", "'a'", "1", /is cast to string, but was number \(1 of 1 time\)/],
  ["function f() { return @!; } f();", "0", "null", /is asserted to be non-null, but was null/],
  ["function takeG(value) {} takeG(@ as Date);", "new Date()", "/a/", /is cast to Date, but was RegExp/],
  ["function h(input: unknown) { return String((input as string[]).length); } h(@);", "['a']", "[1]", /^input is cast to string\[\], but was number\[\] \(an item was number/],
  ["function i(user: User) {} i(@);", "{ id: 1, name: '' }", "{ name: '' }", /\(id was missing/],
  ["const j: Page = @;", "{ items: [], next: null }", "{ items: [{ id: 1, name: '', address: { zip: 1 } }], next: null }", /\(items\[\]\.address\.zip was number/],
  ["const k: Figure = @;", "{ kind: 'label', at: '' }", "{ kind: 'dot', at: true }", /\(at was boolean/],
  ["const l: Level = @;", "Level.High", "'High'", /declared as Level, but was string/],
  ["function m(pet: Cat) {} m(@);", "{ meow() {} }", "new Dog()", /but was Dog \(meow was missing/],
  ["function n(x: string): string; function n(x: number): number; function n(x: any): any { return @; } n(1);", "1", "''", /^no overload of n gives string for \(number\)/],
  ["function o<T extends { length: number }>(list: T) {} o(@);", "'text'", "5", /declared as T, but was number/],
  ["async function p(): Promise<number> { return @; } p();", "Promise.resolve(1)", "''", /declared as Promise<number>, but was string/],
  ["const q: Partial<Omit<User, 'id'>> = @;", "{ id: 'free' }", "{ name: 1 }", /\(name was number/],
  ["const r: Record<Api.Key, number> = @;", "{ a: 1, b: 2, c: '' }", "{ a: 1 }", /\(b was missing/],
  ["const s: [string, number] = @;", "['a', 1]", "[1, 'a']", /\(\[0\] was number/],
  ["const t: Map<string, User['id']> = @;", "new Map([['a', 1]])", "new Map([['a', 'b']])", /\(a value was string/],
  ["function* u(): Generator<number> { yield @; } [...u()];", "1", "''", /declared as Generator<number>, but was string/],
  ["function v(...terms: number[]) {} v(1, @);", "2", "null", /\(an item was null/],
  ["function w({ id }: Pick<User, 'id'>) {} w(@);", "{ id: 1 }", "{ id: '' }", /^parameter 1 of w .*\(id was string; in a sample\)/],
  ["const x = (value: unknown): value is User => @; x(1);", "false", "0", /declared as value is User, but was number/],
  ["const y: { run: () => void } = @;", "{ run() {} }", "{ run: 'now' }", /\(run was string/],
];

const program = (column) => ({
  "main.mts": PRELUDE + LIES.map((row) => row[0].replace("@", `loose(${row[column]})`)).join("\n"),
  ...MODEL,
});

for (const [name, save] of [["plain", (text) => text], ["with CRLF and a BOM", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`]]) {
  test(`each planted lie is found, on its line: ${name}`, async (t) => {
    const files = Object.entries(program(2)).map(([path, text]) => [`my app/${path}`, save(text)]);
    const { typescope } = await project(t, Object.fromEntries(files), TRANSFORM);
    const { status, stdout } = await typescope("check", "p.json");
    assert.equal(status, 1);
    const found = lines(stdout).map((line) => /^my app\/main\.mts:(\d+):\d+: (.*)/.exec(line));
    assert.deepEqual(found.map(([, line]) => Number(line)), LIES.map((_, index) => lines(PRELUDE).length + index + 1));
    for (const [index, [, , , expected]] of LIES.entries())
      (typeof expected === "string" ? assert.equal : assert.match)(found[index][2], expected);
  });
}

test("the truthful twin has no finding, and all its types are resolved", async (t) => {
  const { typescope } = await project(t, program(1), TRANSFORM);
  const { status, stdout, stderr } = await typescope("check", "p.json");
  assert.deepEqual([status, stdout], [0, ""]);
  assert.match(stderr, /0 of \d\d annotations and casts disagree.*\n.* 0 \(0%\) could not be resolved/);
});

test("sampling, calls that threw and structural typing raise no alarm", async (t) => {
  const { typescope } = await project(t, {
    "main.ts": `type Cell = { tag: "n"; value: number } | { tag: "s"; value: string };
function joined(cells: Cell[]) {}
joined([{ tag: "n", value: 1 }, { tag: "s", value: "" }]);
const twins: { value: { value: number } } = { value: { value: 1 } };
const deep: { a: { b: { c: { d: { e: { f: number } } } } } } = { a: { b: { c: { d: { e: { f: 1 } } } } } };
const proxied: number[] = new Proxy([1], {});
const wide: { last: number } = Object.fromEntries([...Array(99).keys(), "last"].map((key) => ["k" + key, key]).concat([["last", 1]]));
function strict(text: string) { const copy: string = text; if (typeof copy !== "string") throw new Error(); }
async function later(text: string) { await 0; text.trim(); }
function nested(options: { size: number }) { options.size.toFixed(); }
for (let turn = 0; turn < 100; turn++) { strict(""); later(""); nested({ size: 1 }); }
try { strict(1 as any); } catch {}
try { nested({ size: "" } as any); } catch {}
later(1 as any).catch(() => {});
class Point { x = 0; length(): number { return 0; } }
class Other { x = 1; length() { return 1; } }
const points: Point[] = [new Other(), { x: 1, length: () => 1 }];
const sized: { length: number }[] = ["text", [1], () => {}];
const failure: Error = { name: "", message: "" };
const base = { inherited: 1 };
const child: { inherited: number; hidden: number } = Object.defineProperty(Object.create(base), "hidden", { value: 1 });
const branded: string & { __brand: "id" } = "a" as any;
const built = {} as { first: number }; built.first = 1;
function narrowed(value: unknown) { if (typeof value !== "string") return 0; return (value as string).length; }
function guarded(value: unknown) { return typeof value === "string" && (value as string).length; }
function shared(value: unknown) {}
narrowed(1); narrowed(""); guarded(1); guarded(""); shared("" as string); shared(1);
function shadow<Point>(point: Point) { type Cell = string; const cell: Cell = ""; return point as Point; }
shadow(1);
type State = { scope: { drafts: number[] | string[] } };
function enter(state: State): State { return state; }
(enter({ scope: { drafts: [] } }).scope as any).drafts = null;
function blocked(value: unknown) { { if (typeof value !== "string") return; (value as string).trim(); } }
function parsed(value: any) { value.size = Number(value.size); String(value as { size: number }); }
blocked(1); blocked(""); parsed({ size: "1" });
function pair(first: unknown, second: unknown) {}
pair.bind(null, 1)("" as string);
function applied(first: unknown) {}
applied.call({} as object, 1);
abstract class Task { abstract run(size: string): void; }
function run(size: number) {}
run(1);
function Maker() {}
const layer = Object.assign(Object.create(Maker.prototype), Object.fromEntries([["late", () => {}]]));
const made: { late(): void } = Object.create(layer);
let unset: number; unset = 1;
const thenable = async (): Promise<number> => ({ then(give: any) { give(1); } }) as any; thenable();
const ignored = (): void => [].push() as any; ignored();
`,
  });
  const { status, stdout } = await typescope("check", "p.json");
  assert.deepEqual([status, stdout], [0, ""]);
});

test("what cannot be resolved allows anything and is counted, and types without end come to one", async (t) => {
  const { typescope } = await project(t, {
    "main.ts": `import type { Far } from "a-package";
import type { Round } from "./round";
import type { Torn } from "./torn";
type Loop = Loop;
type Grow<T> = Grow<[T, T]> | Grow<T[]>;
const a: Far = 1, b: Round = 1, c: Loop = 1, d: Grow<1> = 1, e: Torn = 1, f: Far[] = [1], g: number = 1, h: string = "";
function unused(size: number) {}
`,
    "round.ts": 'export * from "./round";\nexport type { Round } from "./round";\n',
    "torn.ts": "\nexport type Torn = {",
  });
  const { status, stdout, stderr } = await typescope("check", "p.json");
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(lines(stderr)[0], /^typescope: torn\.ts: skipped: line 2: /);
  assert.deepEqual(lines(stderr).slice(1), [
    "typescope: 0 of 8 annotations and casts disagree with the profile; no site saw 1 more",
    "typescope: 5 (62%) could not be resolved and allow anything, as does a part of 1 more",
  ]);
});

test("a function that moved is still judged, and one that changed is not", async (t) => {
  const source = "function kept(a: string) {}\nfunction edited(b: string) {}\nkept(1 as any); edited(1 as any);\n";
  const { typescope, write } = await project(t, { "main.ts": source });
  write("main.ts", `// new\n${source.replace("b: string", "b: bigint")}`);
  const { stdout, stderr } = await typescope("check", "p.json");
  assert.deepEqual(lines(stdout), ["main.ts:2:15: parameter a of kept is declared as string, but was number (1 of 1 time)"]);
  assert.match(stderr, /skipped edited, which changed/);
});

test("JavaScript is held against the .d.ts beside it, and the one that its package names", async (t) => {
  const { typescope } = await project(t, {
    "run.js": `const lib = require("./lib"), parse = require("./pkg");
      lib.pad(1); lib.pad("a", 2); lib.pick(true); new lib.Bag("big").add(1); lib.tools.half("4"); parse("a", { deep: 1 }); parse.all([]);`,
    "lib.js": `exports.pad = (text, width = null) => String(text);
exports.pick = (key) => key;
exports.version = 1;
exports.Bag = class Bag { constructor(size) { this.size = size; } add(item) { return this; } };
exports.tools = { half: (n) => n / 2 };`,
    "lib.d.ts": `export function pad(text: string, width?: number): string;
export function pick(key: string): string;
export function pick(key: number): number;
export const version: string;
export class Bag<T> { constructor(size: number); size: number; add(item: T): boolean; }
export const tools: { half(n: number): number };
`,
    "pkg/package.json": '{ "main": "src/parse", "types": "types/index.d.ts" }',
    "pkg/src/parse.js": "module.exports = (text, options) => [text];\nmodule.exports.all = (texts) => null;",
    "pkg/types/index.d.ts": `declare function parse(text: string, options?: parse.Options): string[];
declare namespace parse { interface Options { deep?: boolean } function all(texts: string[]): string[]; }
export = parse;
`,
  });
  assert.deepEqual(lines((await typescope("check", "p.json")).stdout), [
    "lib.d.ts:1:21: parameter text of pad is declared as string, but was number (1 of 2 times)",
    "lib.d.ts:2:21: no overload of pick takes (boolean) (1 of 1 sampled kinds of call)",
    "lib.d.ts:4:1: variable version is declared as string, but was number (in a sample)",
    "lib.d.ts:5:35: parameter size of Bag is declared as number, but was string (1 of 1 time)",
    "lib.d.ts:5:50: field size of Bag is declared as number, but was string (in a sample)",
    "lib.d.ts:5:78: the result of Bag.add is declared as boolean, but was Bag (1 of 1 time)",
    "lib.d.ts:6:28: parameter n of tools.half is declared as number, but was string (1 of 1 time)",
    "pkg/types/index.d.ts:1:38: parameter options of parse is declared as parse.Options, but was { deep: number } (deep was number; 1 of 1 time)",
    "pkg/types/index.d.ts:2:95: the result of parse.all is declared as string[], but was null (1 of 1 time)",
  ]);
});

for (const flags of [[], ["--no-source"]]) {
  test(`report leaves out a hint that repeats its annotation, and marks one that contradicts it ${flags}`, async (t) => {
    const source = "function f(a: number, b: any, c: string, d: string | number, e: unknown[]): number { return a; }";
    const { typescope } = await project(t, { "main.ts": `${source}\nf(1, 2, 3 as any, 4, [5]);\n` }, flags);
    assert.equal(
      lines((await typescope("report", "p.json")).stdout)[1].split("│ ")[1],
      "function f(a: number, b ‹number›: any, c ‹✗ number›: string, d ‹number›: string | number, e ‹number[]›: unknown[]): number { return a; }",
    );
  });
}
