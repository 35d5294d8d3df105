// The heap's limit, memory that the system refuses, and contexts that nothing refers to.
import assert from "node:assert/strict";
import test from "node:test";
import { folderWith, run } from "../support/inspector.mjs";
import { BIGINT_WORK, CONTEXTS, GROWING } from "../support/memory_programs.mjs";
import { functionOf, readProfile, record } from "../support/profiles.mjs";

const lastLine = (text) => text.trim().split("\n").at(-1);

for (const [name, source] of Object.entries(GROWING)) {
  test(`the heap stays within 15% of its limit, with ${name}`, async (t) => {
    const { status, stdout } = await run(t, ["--max-old-space-size=24", "main.js"], { cwd: folderWith(t, { "main.js": source }) });
    const share = Number(lastLine(stdout)) / (24 * 2 ** 20);
    assert.equal(status, 134);
    assert.ok(share > 0.3 && share <= 1.15, `${share}`);
  });
}

test("a program that lives just below the limit runs on, and one that passes it is saved", async (t) => {
  const cwd = folderWith(t, {
    "fits.js": `let list = null; const recent = [];
      while (gc(), process.memoryUsage().heapUsed < 21 * 2 ** 20) for (let n = 0; n < 20000; n++) list = { list };
      for (let n = 0; n < 3e6; n++) recent[n % 5000] = { n, inner: [n] };`,
    "full.js": "const kept = []; function add(n) { kept.push(new Array(n).fill(0)); } for (;;) add(50000);",
  });
  assert.equal((await run(t, ["--max-old-space-size=24", "--expose-gc", "fits.js"], { cwd })).status, 0);
  assert.equal((await run(t, ["record", "--max-old-space-size=24", "full.js"], { cwd })).status, 134);
  assert.ok(functionOf(readProfile(cwd), "add").invocations > 30);
});

test("a BigInt that the system has no room for is a RangeError", { skip: process.env.ASAN_OPTIONS !== undefined }, async (t) => {
  const { status, stdout } = await run(t, ["main.js"], { cwd: folderWith(t, { "main.js": BIGINT_WORK(4, 2 ** 26) }) });
  assert.deepEqual([status, stdout], [0, `small true\n${"RangeError\n".repeat(8)}`]);
});

test("contexts are collected, also when their code is hot or recorded", async (t) => {
  const source = CONTEXTS(600, "`made${count}.js`");
  const plain = await run(t, ["--expose-gc", "main.js"], { cwd: folderWith(t, { "main.js": source }) });
  assert.ok(JSON.parse(lastLine(plain.stdout)).live < 20, plain.stdout);
  const { stdout, stderr, profile } = await record(t, source, { flags: ["--expose-gc"] });
  const { live } = JSON.parse(lastLine(stdout));
  assert.ok(live > 128 && live < 148, stdout);
  assert.equal(profile.truncated, true);
  assert.match(stderr, /is partial: the program built more scripts/);
});

test("a file that runs in many contexts is recorded in all, up to a limit that the profile tells of", async (t) => {
  const files = {
    "main.js": `const source = require('fs').readFileSync('lib.js', 'utf8');
      for (let n = 0; n < process.argv[2]; n++) require('vm').runInNewContext(source, {}, __dirname + '/lib.js');`,
    "lib.js": "function f(x) {} f(1);",
  };
  for (const [count, ...expected] of [["200", 200, undefined], ["600", 512, true]]) {
    const { profile } = await record(t, files, { args: [count] });
    assert.deepEqual([functionOf(profile, "f").invocations, profile.truncated], expected);
  }
});

test("nothing is lost when long arrays and weak maps are marked in pieces", async (t) => {
  const source = `const COUNT = 150000, weak = new WeakMap(), rows = [];
    for (let row = 0; row < 3; row++) rows.push(Array.from({ length: COUNT }, (_, n) => ({ inner: [n], earlier: rows[row - 1] })));
    for (const key of rows[2]) weak.set(key, { next: { n: key.inner[0] } }), weak.set(weak.get(key), [key.inner[0]]);
    const last = rows.pop();
    rows.length = 0;
    gc();
    for (let n = 0; n < 1e6; n++) globalThis.garbage = { inner: [-1] };
    console.log(last.every((key, n) => weak.get(weak.get(key))[0] === n && key.earlier[n].earlier[n].inner[0] === n));`;
  assert.equal((await run(t, ["--expose-gc", "main.js"], { cwd: folderWith(t, { "main.js": source }) })).stdout, "true\n");
});
