// Types are blanked where they stand. In each case, «...» marks what must become spaces.
// gc-stress: 20
const assert = require("node:assert");
const { stripTypeScriptTypes: strip } = require("node:module");

const erased = [
  "let a«: Map<string, Array<number>>»= 1, b«!: T», { c }«: { c?: 1 }» = d",
  "function f«<const T extends U = V>»(«this: A,» a«?: T», ...b«: T[]»)«: asserts a is T» {}",
  "«function f(a: 1): 1;» «export function f(a: 2)»\nfunction f(a) {}",
  "«export default function f(): void;» export default function f() {}",
  "«type A<in out T> = T extends (infer U extends 1)[] ? `a${U}b` : keyof typeof import('x').y;» a",
  "«type E<T, U> = (<G>() => G extends T ? 1 : 2) extends <G>() => G extends U ? 1 : 2 ? true : false»",
  "«type M = { -readonly [K in keyof T as `get${K}`]+?: [a: 1, b?: 2, ...c: 3[]] }»",
  "«interface A<T> extends B<T>, C { (a): 1; new (): A; get x(): 1, [k: string]: 1; readonly: 1; m?<U>(): this }»",
  "«declare const a: 1, b: 2;» «declare class C extends D { private constructor(); static x = 1 }» «declare global {}»",
  "«declare module 'a' { export = b; }» «namespace A.B { export type C = 1 }» «declare enum E { A = 1 }»",
  "«abstract» class A«<T>» extends B«<T>» «implements C, D<T>» { «private» static «readonly» x«?: 1» = 1; «abstract m(): 1;» }",
  "class A { y; «declare x: 1;» «[k: string]: 1;» «constructor(a: 1);» constructor(a) {} m«?»«<T>»() {} readonly«: 1»; declare() {} }",
  "x = { m«<T>»(a«: T»)«: T» {}, get a()«: 1» {}, async *g«<T>»() {} }",
  "a«!».b«!»[c]«!»(); f«<A, B<C>>»(1); new F«<A>»; t«<A>»`x`; a?.«<A>»(); g = f«<A>»; f«<<T>() => T>»()",
  "(a «as any») = b «as const» «satisfies C»; x = a «as number» < b; for (const k of a «as B») ;",
  "f = «<T,>»(a«: T», b = 1)«: a is T» => a; g = async «<T>»({ a }«: T»)«: Promise<T>» => a",
  "x = a ? (b)«: c» => d : e; y = a ? (b) : c => d; switch (a) { case (b): c; }",
  "try {} catch (e«: unknown») {}",
  "«import type A from 'a';» import type from 'a'; import { «type B,» type, type as c, «type as» } from 'a';",
  "«export type { A } from 'a';» export { «type B,» c }; «export type * as D from 'a';» «export interface E {}»",
  "f(a < b[i - 1], c > (d + 1)); a < b > c; type = 1; abstract\nclass B {}",
  "let a«: '𝒳é'»",
];
for (const marked of erased) {
  const expected = marked.replace(/«([^»]*)»/g, (_, type) => type.replace(/[^\n]/g, " "));
  const spaced = (text) => text.replace(/[\s;]+/g, " ");
  const actual = strip(marked.replace(/[«»]/g, ""));
  assert.strictEqual(spaced(actual), spaced(expected));
  if (process.versions.typescope) assert.strictEqual(actual, expected);
}

// A type may be all that keeps two lines apart.
const run = (source) => new Function(strip(source).replace("export default", "return"))();
assert.deepStrictEqual(run("let a = 1\ntype B = 1;\n[a] = [2]\nexport default a"), 2);
assert.deepStrictEqual(run("let a = 1\ninterface B {}\n[a] = [2]\nexport default a"), 2);
assert.deepStrictEqual(run("let a = 1 as number\n[a] = [2]\nexport default a"), 2);
assert.deepStrictEqual(Object.keys(run("export default new class { a = 1\npublic ['b'] = 2\nget: 1\nc: 1 }")), ["a", "b", "get", "c"]);
assert.strictEqual(run("export default (() => { return <\nT>(a: T):\nT => a })()")(5), 5);

for (const source of ["enum A {}", "namespace A { export const a = 1 }", "module A {}", "export = 1", "let a = <T>b",
  "class A { constructor(private a) {} }", "import a = require('a')"]) {
  assert.throws(() => strip(source), { name: "SyntaxError", code: "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX" });
}
assert.throws(() => strip("\nlet a: = 1", { sourceUrl: "a.ts" }), { code: "ERR_INVALID_TYPESCRIPT_SYNTAX", stack: /^a\.ts:2/ });
assert.throws(() => strip("", { sourceMap: true }), { code: "ERR_INVALID_ARG_VALUE" });
if (process.versions.typescope) {
  for (const opener of ["(a = ", "a<", "let a: (", "let a: {a:"]) assert.throws(() => strip(opener.repeat(50000)), /stack|Unexpected/);
}
