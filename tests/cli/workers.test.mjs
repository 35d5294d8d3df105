// What Worker threads add to a saved profile, and to coverage.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { countsOf, record, siteOf } from "../support/profiles.mjs";
import { folderWith, run } from "../support/inspector.mjs";

const LIBRARY = "module.exports = function f(x) {};";
const worker = (ending) => `require('./lib')('text'); require('worker_threads').parentPort.postMessage(0); ${ending}`;
const main = (reaction, options = "{}") => `require('./lib')(1);
  const worker = new (require('worker_threads').Worker)('./worker.js', ${options});
  worker.on('error', () => {}).on('message', () => { ${reaction} });`;

for (const [how, ending, reaction, options] of [
  ["ends by itself", "", ""],
  ["throws", "throw new Error('no')", ""],
  ["is terminated in a loop", "for (;;);", "worker.terminate()"],
  ["still runs at process.exit", "for (;;);", "process.exit()"],
  ["is idle and unreferenced", "setInterval(() => {}, 1000)", "worker.unref()"],
  ["runs out of heap", "for (const all = []; ; ) all.push([all]);", "", "{ resourceLimits: { maxOldGenerationSizeMb: 16 } }"],
]) {
  test(`the profile has the types of a worker that ${how}`, async (t) => {
    const { profile } = await record(t, { "main.js": main(reaction, options), "lib.js": LIBRARY, "worker.js": worker(ending) });
    assert.deepEqual(countsOf(siteOf(profile, "f", "x")), { number: 1, string: 1 });
    assert.deepEqual(profile.scripts.map((script) => script.path), ["lib.js", "main.js", "worker.js"]);
  });
}

test("nested workers of a child process are recorded, by the same globs", async (t) => {
  const files = {
    "main.js": "require('child_process').fork('./child.js');",
    "lib.js": LIBRARY,
    "inner.js": "require('./lib')(null);",
    "worker.js": worker("new (require('worker_threads').Worker)('./inner.js', { env: {} });"),
    "child.js": main(""),
  };
  const { profile } = await record(t, files, { flags: ["--include", "lib.js", "--no-source"] });
  assert.deepEqual(countsOf(siteOf(profile, "f", "x")), { number: 1, string: 1, null: 1 });
  assert.deepEqual(profile.scripts.map((script) => [script.path, script.source]), [["lib.js", undefined]]);
});

test("each thread writes its coverage, also when it is asked to", async (t) => {
  const again = "require('v8').takeCoverage(); require('./lib')(); require('./lib')();";
  const folder = folderWith(t, { "lib.js": LIBRARY, "worker.js": worker(again), "main.js": main("") });
  await run(t, ["main.js"], { cwd: folder, env: { ...process.env, NODE_V8_COVERAGE: "coverage" } });
  const counts = fs.readdirSync(path.join(folder, "coverage")).map((name) => {
    const { result } = JSON.parse(fs.readFileSync(path.join(folder, "coverage", name), "utf8"));
    const f = result.find(({ url }) => url.endsWith("/lib.js")).functions.find(({ functionName }) => functionName === "f");
    return `thread ${/-(\d+)\.json$/.exec(name)[1]}: ${f.ranges[0].count}`;
  });
  assert.deepEqual(counts.sort(), ["thread 0: 1", "thread 1: 1", "thread 1: 2"]);
});
