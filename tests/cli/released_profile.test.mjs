// A profile that an earlier release saved opens, whole, in every command. Never record its fixture again.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { run } from "../support/inspector.mjs";
import { readProfile, releasedProject } from "../support/profiles.mjs";

/** `actual` without the keys that `expected` lacks, which later releases may add. */
function narrowed(actual, expected) {
  if (!actual || !expected || typeof actual !== "object") return actual;
  if (Array.isArray(actual)) return actual.map((item, index) => narrowed(item, expected[index]));
  return Object.fromEntries(Object.keys(expected).map((key) => [key, narrowed(actual[key], expected[key])]));
}

test("merge keeps all of it", async (t) => {
  const { cwd, profile } = releasedProject(t);
  await run(t, ["merge", "-o", "new.json", "old.json"], { cwd });
  assert.deepEqual(narrowed(readProfile(cwd, "new.json"), profile), profile);
  await run(t, ["merge", "-o", "new.json", "old.json", "old.json"], { cwd });
  const callsOf = ({ scripts }) => scripts.flatMap((script) => script.functions.map((entry) => entry.invocations));
  assert.deepEqual(callsOf(readProfile(cwd, "new.json")), callsOf(profile).map((count) => count * 2));
});

for (const [args, expected] of [
  [["report"], /function add\(a ‹number›, b ‹number› = 1\)[^]*\nmapped\.ts\n/],
  [["annotate"], /\+ \* @param \{number\} a\n/],
  [["check"], /^(?![^]*main\.js:)/],
  [["diff", "old.json"], /^(?![^]*main\.js:)/],
]) {
  test(`${args[0]} reads it`, async (t) => {
    const { status, stdout, stderr } = await run(t, [...args, "old.json"], releasedProject(t));
    assert.equal(status, 0, stderr);
    assert.match(stdout, expected);
  });
}

test("declare reads it", async (t) => {
  const { cwd } = releasedProject(t);
  assert.equal((await run(t, ["declare", "old.json"], { cwd })).status, 0);
  assert.match(fs.readFileSync(path.join(cwd, "main.d.ts"), "utf8"), /add\(a: number, b\?: number\): number/);
});
