// Enums, namespaces and parameter properties become code.
// gc-stress: 20
const assert = require("node:assert");
const { stripTypeScriptTypes } = require("node:module");

const run = (source, result) => new Function(`${stripTypeScriptTypes(source, { mode: "transform" })}\nreturn ${result}`)();

assert.deepStrictEqual(run("enum E { A, B = A + 4, C, 'd-e' = 'x', E = C << 1, } enum E { F = B }", "E"), {
  0: "A", 4: "F", 5: "C", 10: "E", A: 0, B: 4, C: 5, "d-e": "x", E: 10, F: 4,
});
assert.deepStrictEqual(run("const enum A { X = 1 }\nfunction f() { enum A { Y } return A }", "f()"), { 0: "Y", Y: 0 });
assert.deepStrictEqual(run("{ enum A { X } var a = A }\n{ enum A { Y } var b = A }", "[a.Y, b.X]"), [undefined, undefined]);

const namespaces = `
  function N() { return N.a }
  namespace N { export const a = 1, { b } = { b: 2 }; export let n = 0; export function add() { return ++n } const hidden = 1 }
  namespace N { export class C { x = N.a } export namespace I.J { export enum E { Z = 7 } } export type T = 1 }
  import Z = N.I.J.E;`;
assert.deepStrictEqual(run(namespaces, "[N(), N.b, N.add(), N.n, N.hidden, new N.C().x, Z.Z]"), [1, 2, 1, 1, undefined, 1, 7]);

// tsc lets a later body name what an earlier one exported. Node's transformer does not.
if (process.versions.typescope) assert.strictEqual(run("namespace N { export const a = 1 } namespace N { export const b = a }", "N.b"), 1);

const classes = `
  class A { z = 0; constructor(public a: number, b: number, private readonly c = a + b) { this.z = this.c } }
  class B extends A { constructor(readonly d: number) { const e = 2; super(d, e)
    this.z += this.d } }`;
assert.deepStrictEqual(Object.entries(run(classes, "new B(1)")), [["a", 1], ["c", 3], ["z", 4], ["d", 1]]);
assert.deepStrictEqual(run("const f = () => <any>{ a: <number>1 + 1 }", "f()"), { a: 2 });

const mapped = stripTypeScriptTypes("enum E { A } go()", { mode: "transform", sourceMap: true, sourceUrl: "e.ts" });
assert.deepStrictEqual(JSON.parse(atob(/base64,(.*)/.exec(mapped)[1])).sources, ["e.ts"]);
