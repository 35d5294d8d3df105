// Holds the runner against a small suite written here, in which every verdict is known.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import test from "node:test";

const runner = path.join(path.dirname(process.env.TYPESCOPE ?? "build/typescope"), "test262");
const suite = fs.mkdtempSync(path.join(os.tmpdir(), "typescope-suite-"));
process.on("exit", () => fs.rmSync(suite, { recursive: true }));

const file = (matter, body) => `/*---\ndescription: >\n  flags: [raw] is only prose here\n${matter}\n---*/\n${body}`;
const negative = (phase, type) => `negative:\n  phase: ${phase}\n  type: ${type}`;
const files = {
  "features.txt": "## Proposed language features\nsomeday\n## Standard language features\ntoday # note\n",
  "known.txt": "# Why.\nbad/throws.js\ngood/plain.js\nhangs/loop.js\n",
  "empty.txt": "",
  "harness/assert.js": "function assert(holds) { if (!holds) throw new Error('no'); }",
  "harness/sta.js": "",
  "harness/extra.js": "var extra = 1;",
  "harness/doneprintHandle.js": "function $DONE(error) { print(error ?? 'Test262:AsyncTestComplete'); }",
  "test/good/plain.js": file("features: [today]", "assert(!globalThis.seen); globalThis.seen = true;"),
  "test/good/include.js": file("includes:\n  - extra.js", "assert(extra);"),
  "test/good/sloppy.js": file("flags: [noStrict]", "with ({}) {}"),
  "test/good/raw.js": file("flags: [raw]", "if (globalThis.assert) throw 1;"),
  "test/good/async.js": file("flags: [async]", "Promise.resolve().then($DONE);"),
  "test/good/module.js": file("flags: [module]", "import { one } from './one_FIXTURE.js'; assert(await one);"),
  "test/good/one_FIXTURE.js": "export const one = 1;",
  "test/good/early.js": file(negative("parse", "SyntaxError"), "let a, a;"),
  "test/good/realm.js": file("", "assert($262.createRealm().evalScript('Array') !== Array);"),
  "test/good/proposal.js": file("features: [today, someday]", "throw 1;"),
  "test/bad/throws.js": file("", "assert(false);"),
  "test/bad/strict.js": file("", "undeclared = 1;"),
  "test/bad/silent.js": file("flags: [async]", ""),
  "test/bad/late.js": file(negative("parse", "SyntaxError"), "eval('(');"),
  "test/bad/other_type.js": file(negative("runtime", "RangeError"), "null.x;"),
  "test/bad/no_error.js": file(negative("runtime", "TypeError"), ""),
  "test/bad/rejects.js": file("flags: [module]", "await 0; throw 1;"),
  "test/hangs/loop.js": file("", "for (;;);"),
};
for (const [name, text] of Object.entries(files)) {
  fs.mkdirSync(path.dirname(path.join(suite, name)), { recursive: true });
  fs.writeFileSync(path.join(suite, name), text);
}

function run(known, ...rest) {
  const { status, stdout, stderr } = spawnSync(runner, ["--known", path.join(suite, known), suite, ...rest], { encoding: "utf8" });
  const verdicts = (stdout.match(/^[A-Z]{4,} [^:\n]+/gm) ?? []).sort();
  return { status, verdicts, summary: stdout.trim().split("\n").at(-1), stderr };
}

test("every kind of test can pass", () => {
  for (const flags of [[], ["--profile", "--gc-stress", "--jit-always"]]) {
    const { status, summary } = run("empty.txt", "good", ...flags);
    assert.deepEqual([status, summary], [0, "8 passed, 0 failed (0 known): 100.00%"]);
  }
});

test("every kind of test can fail", () => {
  const { status, verdicts } = run("empty.txt", "bad");
  const names = ["late.js", "no_error.js", "other_type.js", "rejects.js", "silent.js", "strict.js (strict)", "throws.js"];
  assert.deepEqual([status, verdicts], [1, names.map((name) => `FAIL bad/${name}`)]);
});

test("the list of known failures excuses a wrong answer, but no hang, and must be current", () => {
  assert.equal(run("known.txt", "bad/throws.js").status, 0);
  const { status, verdicts } = run("known.txt", "good/plain.js", "hangs", "--timeout", "1");
  assert.deepEqual([status, verdicts], [1, ["FIXED good/plain.js", "TIMEOUT hangs/loop.js"]]);
});

test("a seed decides the sample", () => {
  const sample = (seed) => run("empty.txt", "bad", "--sample", "3", "--seed", seed).verdicts;
  assert.equal(sample("1").length, 3);
  assert.deepEqual(sample("1"), sample("1"));
  assert.notDeepEqual(sample("1"), sample("2"));
});

test("a wrong path is named", () => {
  const { status, stderr } = run("empty.txt", "nowhere");
  assert.deepEqual([status, stderr], [2, "test262: no such path below the suite's test folder: nowhere\n"]);
});
