// `annotate` and `declare` on TypeScript.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { project, typeErrors } from "../support/typings.mjs";

const FILES = {
  "test.mts": `import * as lib from "./lib.mts"; import { Box, Dog } from "./kinds.mts";
lib.pad("a", 2); lib.pad("a", 2, "-"); lib.name(new Dog(), new Box(1)); lib.loose(1, ["a"], true); lib.twice(1); lib.each([1]);
lib.handler(1); lib.table.size("a"); lib.make()(1); lib.sum(1, 2); lib.place({ x: 1 }); new lib.Pen().width = 2;`,
  "kinds.mts":
    "export class Dog { name = 'a'; }\nexport class Box<T> { item: T; constructor(item: T) { this.item = item; } }\n",
  "lib.mts": `/** Pads. */
export function pad(text, width: number, fill) {
  return text.padEnd(width, fill);
}
export const name = (dog, box?) => dog.name + box?.item;
export function loose(size: any, words: any[], flag = false): any {}
export const twice = n => n * 2;
export const each = (list: number[]) => list.map((item) => item + 1);
export const handler: (n: number) => void = (n) => {};
export const table = { size(text) { return text.length; } } satisfies Record<string, (text: string) => number>;
export function make(): (n: number) => number { return (n) => n; }
export function sum(...sizes) {}
export function place({ x }) {}
export class Pen { set width(value) {} }
`,
};

test("annotate fills in the parameters that have no type, and no context to give them one", async (t) => {
  const { typescope, read, folder } = await project(t, FILES);
  assert.equal((await typescope("annotate", "p.json", "--write")).status, 0);
  const expected = FILES["lib.mts"]
    .replace("(text, width: number, fill)", "(text: string, width: number, fill?: string)")
    .replace("(dog, box?)", "(dog: Dog, box?: Box<unknown>)")
    .replace("n => n * 2", "(n: number) => n * 2")
    .replace("...sizes", "...sizes: number[]")
    .replace("({ x })", "({ x }: { x: number })")
    .replace("width(value)", "width(value: number)");
  assert.equal(
    read("lib.mts"),
    `import type { Dog } from "./kinds.mts";\nimport type { Box } from "./kinds.mts";\n\n${expected}`,
  );
  assert.equal(read("kinds.mts"), FILES["kinds.mts"]);
  assert.deepEqual(typeErrors([path.join(folder, "lib.mts")]), []);
  assert.equal((await typescope("record", "-o", "p.json", "test.mts")).status, 0);
  assert.match((await typescope("annotate", "p.json")).stderr, /nothing to add/);
});

test("--replace-any also types those written `any`", async (t) => {
  const { typescope } = await project(t, FILES);
  const { stdout } = await typescope("annotate", "p.json", "--replace-any");
  assert.match(stdout, /^\+export function loose\(size: number, words: string\[\], flag = false\): any \{\}$/m);
});

test("declare leaves TypeScript to tsc", async (t) => {
  const { typescope, folder } = await project(t, FILES);
  const { status, stderr } = await typescope("declare", "p.json");
  assert.equal(status, 0);
  assert.match(stderr, /left 2 TypeScript files to `tsc --declaration`/);
  assert.deepEqual(fs.readdirSync(folder).sort(), ["kinds.mts", "lib.mts", "p.json", "test.mts"]);
});
