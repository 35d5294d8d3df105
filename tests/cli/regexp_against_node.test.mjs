import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { fileURLToPath } from "node:url";

const binary = process.env.TYPESCOPE ?? fileURLToPath(new URL("../../build/typescope", import.meta.url));
const script = fileURLToPath(new URL("fixtures/random_regexps.cjs", import.meta.url));
const COUNT = 5000;

const lines = (engine, seed) =>
  execFileSync(engine, [script, seed, COUNT], { encoding: "utf8", maxBuffer: 1 << 28 }).trimEnd().split("\n");

const skip = !("unicodeSets" in RegExp.prototype) && "this Node has no `v` flag";

test("random patterns match, replace and split as they do in Node", { skip }, () => {
  const seed = process.env.SEED ?? 1;
  const [ours, expected] = [lines(binary, seed), lines(process.execPath, seed)];
  assert.equal(ours.length, COUNT);
  ours.forEach((line, index) => assert.equal(line, expected[index]));
});
