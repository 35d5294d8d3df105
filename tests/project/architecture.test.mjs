// docs/architecture.md is a map of the code, so it must keep up with moves.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { root } from "../support/suites.mjs";

const page = fs.readFileSync(path.join(root, "docs/architecture.md"), "utf8");
const named = [...page.matchAll(/`((?:runtime|protocol|server|clients|tests)\/[\w./-]+)`/g)].map(([, name]) => name);

test("every path that the architecture page names exists", () => {
  assert.ok(named.includes("runtime/types"));
  assert.deepEqual(named.filter((name) => !fs.existsSync(path.join(root, name))), []);
});
