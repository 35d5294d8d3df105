// A site's hint and its declared type are the same text, where the source has nothing to add.
import assert from "node:assert/strict";
import test from "node:test";
import { project } from "../support/typings.mjs";

const letters = (count) => [..."abcdefghijklmn".slice(0, count)];
const each = (count, object) => letters(count).map(object).join(", ");

// The values that a site sees, and its type.
const CASES = [
  ["1, 'a', null, 1n, true", "string | number | bigint | boolean | null"],
  // Which objects are one.
  ["{ a: 1 }, { a: 2, b: 'x' }", "{ a: number; b?: string }"],
  ["{ kind: 'c', r: 1 }, { kind: 'b', w: 1, h: 2 }", "{ kind: string; r: number } | { kind: string; w: number; h: number }"],
  [
    "{ a: 1, b: 1, c: 1 }, { a: 1, b: 1, d: 1 }, { a: 1, c: 1, d: 1 }",
    "{ a: number; b?: number; c?: number; d?: number }",
  ],
  [each(7, (key) => `{ tag: 'x', ${key}: 1 }`), `{ tag: string; ${letters(7).map((key) => `${key}?: number`).join("; ")} }`],
  ["{ inner: { a: 1 } }, { inner: { a: 1, b: [true] } }", "{ inner: { a: number; b?: boolean[] } }"],
  // When they are a record.
  [each(7, (key) => `{ ${key}: 1 }`), "Record<string, number>"],
  [each(7, (key, n) => `{ ${key}: ${n % 2 ? 1 : "'x'"} }`), "Record<string, unknown>"],
  [`{}, ${each(12, (key) => `{ ${key}: 1 }`)}`, "Record<string, number>"],
  ["{ 1: 'x', 7: 'y' }, { a: 'x', b: null }", "Record<string, string | null>"],
  ["{ 1: 'x', 7: 'y' }, { a: 1 }", "{ a: number } | Record<string, string>"],
  ["{ a: 1, ['from' + 'data']: 'x' }", "{ a: number; [key: string]: string | number }"],
  // Classes.
  ["new Dog(), new Cat(), null", "Animal | null"],
  ["new Dog(), new Stone()", "Dog | Stone"],
  ["new TypeError(), new RangeError()", "Error"],
  ["Dog, [1]", "number[] | typeof Dog"],
  // Keys.
  ["{ größe: 1, new: 1, 'a-b': 1, class: 1 }", '{ größe: number; "new": number; "a-b": number; class: number }'],
  // Built-ins.
  ["[1].values(), new Set().values()", "IterableIterator<unknown>"],
  ["'a'.matchAll(/a/g)", "IterableIterator<RegExpExecArray>"],
  ["'a'[Symbol.iterator]()", "IterableIterator<string>"],
  ["new WeakMap([[Dog.prototype.kept = new Stone(), 1]])", "WeakMap<Stone, number>"],
  ["new WeakSet()", "WeakSet<object>"],
  ["new Intl.Collator()", "Intl.Collator"],
  ["setImmediate(String)", "NodeJS.Immediate"],
  ["Promise.resolve()", "Promise<void>"],
  ["new Map([['a', new Set([1])]])", "Map<string, Set<number>>"],
  // Arrays and parentheses.
  ["['a', 1], ['b', 2]", "[string, number]"],
  ["['a', 1], ['b', 2, 3]", "(string | number)[]"],
  ["[Dog]", "(typeof Dog)[]"],
  ["[called((n) => n > 0)]", "((n: number) => boolean)[]"],
  ["called((n) => n > 0), null", "((n: number) => boolean) | null"],
];

// The values pass through a global, so that nothing in the source tells what they are.
const library = (values) => `
class Animal {} class Dog extends Animal {} class Cat extends Animal {} class Stone {}
const called = (f) => (f(1), f);
globalThis.values = [${values}];
exports.take = function take(value) {};
exports.give = function give() { return globalThis.value; };
`;

const DRIVER = `
for (let n = 0; n < ${CASES.length}; n++) {
  const { take, give } = require("./case" + n);
  for (globalThis.value of globalThis.values) take(give());
}`;

/** Writes each interface of a .d.ts file in place of its name. */
function spellOut(type, declarations) {
  return type.replace(/\b[A-Z]\w*/g, (name) => {
    const body = new RegExp(`interface ${name} \\{\\n([^]*?);\\n\\}`).exec(declarations)?.[1];
    return body ? spellOut(`{ ${body.trim().replace(/\n */g, " ")} }`, declarations) : name;
  });
}

test("a hint and a declaration of the same site agree", async (t) => {
  const files = Object.fromEntries(CASES.map(([values], n) => [`case${n}.js`, library(values)]));
  const { typescope, read } = await project(t, { "run.js": DRIVER, ...files }, ["--exhaustive"]);
  assert.equal((await typescope("declare", "p.json")).status, 0);
  const { scripts } = JSON.parse(read("p.json"));
  for (const [n, [values, expected]] of CASES.entries()) {
    await t.test(values, () => {
      const { functions } = scripts.find((script) => script.path === `case${n}.js`);
      const hint = (name, kind) => functions.find((f) => f.name === name).sites.find((site) => site.kind === kind).text;
      const declarations = read(`case${n}.d.ts`);
      const declared = (pattern) => spellOut(pattern.exec(declarations)[1], declarations);
      assert.deepEqual(
        [hint("take", "parameter"), declared(/take\(value: (.*)\): void;/), hint("give", "return"), declared(/give\(\): (.*);/)],
        Array(4).fill(expected),
      );
    });
  }
});
