// The expected answers that a script can write come from Node. typescope must not be able to write its own.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { binary, folderWith, run } from "../support/inspector.mjs";
import { root } from "../support/suites.mjs";

test("typescope cannot write a transcript", async (t) => {
  const transcript = JSON.stringify(path.join(root, "tests/scripts/node/fixtures/transcript.js"));
  const cwd = folderWith(t, { "case.js": `require(${transcript})(__filename)("mine");`, "case.expected.txt": "Node's\n" });
  const { status, stderr } = await run(t, ["case.js"], { cwd, env: { ...process.env, WRITE_TRANSCRIPTS: "1" } });
  assert.notEqual(status, 0);
  assert.match(stderr, /only Node 24 may write a transcript/);
  assert.equal(fs.readFileSync(path.join(cwd, "case.expected.txt"), "utf8"), "Node's\n");
});

test("typescope cannot write an expected type profile", async (t) => {
  const cwd = folderWith(t, { "case.js": "function f(a) {}\nf(1);\n", "case.expected.json": "[]" });
  const checker = path.join(root, "tests/checks/check-type-profile.mjs");
  const { status, stderr } = await run(t, [checker, binary, cwd, "--record"], { program: process.execPath });
  assert.equal(status, 2);
  assert.match(stderr, /only Node 18 may write/);
  assert.equal(fs.readFileSync(path.join(cwd, "case.expected.json"), "utf8"), "[]");
});
