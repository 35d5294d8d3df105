import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { folderWith, inspect, run } from "../support/inspector.mjs";

const SPIN = `function spin(until) {
  while (Date.now() < until);
}
function outer() { spin(Date.now() + 150); }
outer();`;

function assertSpinDominates({ nodes, samples, timeDeltas, startTime, endTime }) {
  const named = (name) => nodes.find(({ callFrame }) => callFrame.functionName === name);
  assert.equal(nodes[0].callFrame.functionName, "(root)");
  assert.ok(named("outer").children.includes(named("spin").id));
  assert.deepEqual([named("spin").callFrame.lineNumber, named("spin").callFrame.columnNumber], [0, 13]);
  assert.ok(named("spin").hitCount > named("outer").hitCount);
  assert.equal(samples.filter((id) => id === named("spin").id).length, named("spin").hitCount);
  assert.equal(timeDeltas.length, samples.length);
  assert.ok(timeDeltas.reduce((time, delta) => time + delta, startTime) <= endTime);
}

test("a CPU profile finds the function that spins, under its caller", async (t) => {
  const client = await inspect(t);
  assert.equal((await client.errorOf("Profiler.start")).message, "Profiler is not enabled");
  await client.send("Profiler.enable");
  assert.equal((await client.errorOf("Profiler.stop")).message, "No recording profiles found");
  await client.send("Profiler.setSamplingInterval", { interval: 200 });
  await client.send("Profiler.start");
  await client.evaluate(SPIN);
  await client.evaluate("new Promise((done) => setTimeout(done, 100))", { awaitPromise: true });
  const { profile } = await client.send("Profiler.stop");
  assertSpinDominates(profile);
  assert.ok(profile.nodes.find(({ callFrame }) => callFrame.functionName === "(idle)").hitCount > 0);
});

test("--cpu-prof saves the same, also after process.exit", async (t) => {
  const cwd = folderWith(t, { "main.js": `${SPIN} process.exit(3);` });
  assert.equal((await run(t, ["--cpu-prof", "--cpu-prof-dir=out/cpu", "main.js"], { cwd })).status, 3);
  const [name] = fs.readdirSync(path.join(cwd, "out/cpu"));
  assert.match(name, /^CPU\.\d{8}\.\d{6}\.\d+\.0\.001\.cpuprofile$/);
  assertSpinDominates(JSON.parse(fs.readFileSync(path.join(cwd, "out/cpu", name))));
});

test("a report that cannot be written gets a line, and keeps the program's status", async (t) => {
  const { status, stderr } = await run(t, ["--cpu-prof", "--cpu-prof-dir=/dev", "--cpu-prof-name=full", "-e", "0"]);
  assert.deepEqual([status, stderr], [0, "typescope: /dev/full: No space left on device\n"]);
});

const BRANCHES = `function sign(n) {
  if (n < 0) { return "-"; }
  return n ? "+" : "0";
}
function unused() { return () => 1; }
sign(1); sign(2); sign(-1);
//# sourceURL=branches.js`;

async function take(client, method = "takePreciseCoverage") {
  const { result } = await client.send(`Profiler.${method}`);
  const functions = result.find(({ url }) => url === "branches.js")?.functions ?? [];
  return functions
    .filter(({ functionName }) => functionName)
    .map(({ functionName, ranges: [whole, ...blocks] }) => [
      `${functionName} ${whole.count}`,
      ...blocks.map(({ startOffset, endOffset, count }) => `${BRANCHES.slice(startOffset, endOffset).trim()} ${count}`),
    ]);
}

test("precise coverage counts calls and blocks, and a take starts them afresh", async (t) => {
  const client = await inspect(t);
  await client.send("Profiler.enable");
  assert.equal((await client.errorOf("Profiler.takePreciseCoverage")).message, "Precise coverage has not been started.");
  await client.send("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  await client.evaluate(BRANCHES);
  assert.deepEqual(await take(client), [["sign 3", '{ return "-"; } 1', 'return n ? "+" 2', ': "0" 0'], ["unused 0"]]);
  assert.deepEqual(await take(client), []);
  await client.evaluate("sign(-1)");
  assert.deepEqual(await take(client), [["sign 1", 'return n ? "+" 0', ': "0" 0']]);
});

test("coverage without counts or blocks says only what ran", async (t) => {
  const client = await inspect(t);
  await client.send("Profiler.enable");
  await client.send("Profiler.startPreciseCoverage");
  await client.evaluate(BRANCHES);
  assert.deepEqual(await take(client), [["sign 1"], ["unused 0"]]);
  await client.send("Profiler.stopPreciseCoverage");
  assert.deepEqual(await take(client, "getBestEffortCoverage"), [["sign 1"], ["unused 0"]]);
});
