// The interpreter and machine code must be impossible to tell apart.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { folderWith, run } from "../support/inspector.mjs";
import { countsOf, functionOf, record, siteOf } from "../support/profiles.mjs";
import { generateProgram } from "./fixtures/program_generator.mjs";

const FIRST_SEED = Number(process.env.SEED ?? 1);
const SEED_COUNT = Number(process.env.SEEDS ?? 4);

function programOf(seed) {
  let state = seed * 7919 + 13;
  return generateProgram((limit) => (state = (state * 48271) % 2147483647) % limit, 24);
}

const exactCounts = (profile) =>
  profile.scripts[0].functions.map(({ start, invocations, sites = [], calls = [] }) => ({
    start,
    invocations,
    sites: sites.map(({ offset, nan, defaulted, observed }) => [offset, nan, defaulted, observed.map(({ name, count }) => `${name}=${count}`).sort()]),
    calls: calls.map(({ offset, count, state }) => [offset, count, state]),
  }));

for (let seed = FIRST_SEED; seed < FIRST_SEED + SEED_COUNT; seed++) {
  test(`generated program ${seed} gives the same output, types and counts in each tier`, async (t) => {
    const program = programOf(seed);
    const interpreted = await record(t, program, { flags: ["--jitless"] });
    assert.equal(interpreted.stdout, (await run(t, ["main.js"], { cwd: interpreted.folder, program: process.execPath })).stdout);
    assert.ok(interpreted.profile.scripts[0].functions.every(({ tier }) => tier !== "baseline"));
    for (const flags of [[], ["--jit-always"]]) {
      const compiled = await record(t, program, { flags });
      assert.equal(compiled.stdout, interpreted.stdout);
      assert.deepEqual(exactCounts(compiled.profile), exactCounts(interpreted.profile));
      assert.equal(functionOf(compiled.profile, "mix").tier, process.arch === "x64" ? "baseline" : "interpreter");
      assert.equal((await run(t, [...flags, "main.js"], { cwd: compiled.folder })).stdout, interpreted.stdout);
    }
  });
}

const onlyX64 = { skip: process.arch !== "x64" };

test("%BaselineFunctionOnNextCall compiles for every closure, and the count goes on", onlyX64, async (t) => {
  const source = `
    const make = () => function foo() { return 1; };
    const [foo, twin] = [make(), make()];
    foo(); foo(); foo(); foo();
    %BaselineFunctionOnNextCall(foo);
    console.log(%HasMachineCode(foo), twin(), %HasMachineCode(foo), %GetInvocationCount(foo));`;
  assert.equal((await run(t, ["--allow-natives-syntax", "-e", source])).stdout, "false 1 true 5\n");
});

test("callees are inlined in order of frequency, and each decision is traced and saved", onlyX64, async (t) => {
  const source = `
    const rare = (n) => n, usual = (n) => n + 1, often = (n) => n * 2;
    function work(n) {
      if (n === 0) rare(n);
      usual(n);
      for (let i = 0; i < 3; i++) often(i);
    }
    for (let n = 0; n < 500; n++) work(n);`;
  const { stderr, profile } = await record(t, source, { flags: ["--trace-tiering"] });
  const decisions = [...stderr.matchAll(/^\[tiering\] work at (\d+):\d+: (.*inlined): .*\(frequency ([\d.]+)\)$/gm)].slice(0, 3);
  assert.deepEqual(decisions.map(([, line, action, frequency]) => [Number(line), action, Math.round(frequency)]), [[6, "inlined", 3], [5, "inlined", 1], [4, "not inlined", 0]]);
  assert.equal(functionOf(profile, "often").invocations, 1500);
  assert.deepEqual(countsOf(siteOf(profile, "often", "n")), { number: 1500 });
  assert.match(JSON.stringify(functionOf(profile, "work")), /"not inlined"/);
});

test("a site that meets a second kind of value in machine code counts each hit once", onlyX64, async (t) => {
  const source = `
    function third(a, b, c) { return c; }
    for (let n = 0; n < 900; n++) third("a", n === 300 ? 0.5 : n === 600 ? NaN : n, n === 800 ? null : {});`;
  const { stderr, profile } = await record(t, source, { flags: ["--trace-tiering"] });
  assert.match(stderr, /third at .*: dropped/);
  assert.deepEqual(["a", "b", "c"].map((name) => countsOf(siteOf(profile, "third", name))), [{ string: 900 }, { number: 900 }, { Object: 899, null: 1 }]);
  assert.equal(siteOf(profile, "third", "b").nan, 1);
});

test("an error in inlined code has every frame in its stack", async (t) => {
  const source = `function inner(point) { return point.x; }
function middle(point) { return inner(point); }
function outer(point) { return middle(point); }
try { for (let n = 5000; ; n--) outer(n ? { x: n } : null); } catch (error) { console.log(error.stack); }`;
  const { stdout } = await run(t, ["main.js"], { cwd: folderWith(t, { "main.js": source }) });
  assert.deepEqual([...stdout.matchAll(/at (\w+) \(.*:(\d+:\d+)\)/g)].map((match) => match.slice(1).join(" ")), ["inner 1:38", "middle 2:33", "outer 3:32"]);
});

test("code memory is never writable and executable, and that of dead functions is used again", onlyX64, async (t) => {
  const source = `
    const mappings = () => require("fs").readFileSync("/proc/self/maps", "utf8").split("\\n").map((line) => line.split(/[ -](?=\\w{8})| +/));
    const codeBytes = () => mappings().filter(([, , mode, , , , name]) => mode === "r-xp" && !name).reduce((sum, [from, to]) => sum + parseInt(to, 16) - parseInt(from, 16), 0);
    const sizes = [];
    for (let round = 0; round < 20; round++) {
      for (let n = 0; n < 100; n++) Function("let s = 0; for (let i = 0; i < 700; i++) s += i; return s + " + n)();
      gc();
      sizes.push(codeBytes());
    }
    console.log(JSON.stringify({ first: sizes[0], last: sizes.at(-1), modes: mappings().map((fields) => fields[2]) }));`;
  const { first, last, modes } = JSON.parse((await run(t, ["--expose-gc", "-e", source])).stdout);
  assert.ok(first > 0 && last < first * 3, `${first} bytes grew to ${last}`);
  assert.ok(!modes.includes("rwxp"));
});

test("block coverage is the same in each tier", async (t) => {
  const cwd = folderWith(t, { "main.js": programOf(FIRST_SEED) });
  async function coverageUnder(flags) {
    const folder = folderWith(t);
    await run(t, [...flags, "main.js"], { cwd, env: { ...process.env, NODE_V8_COVERAGE: folder } });
    const { result } = JSON.parse(fs.readFileSync(path.join(folder, fs.readdirSync(folder)[0]), "utf8"));
    return result.find(({ url }) => url.endsWith("main.js")).functions;
  }
  const interpreted = await coverageUnder(["--jitless"]);
  assert.ok(interpreted.some(({ ranges }) => ranges.length > 1 && ranges[0].count > 1000));
  assert.deepEqual(await coverageUnder([]), interpreted);
});

test("a CPU profile finds the function that is hot", async (t) => {
  const source = `function spin(until) { let turns = 0; while (++turns % 1e5 || Date.now() < until); }
    spin(Date.now() + 400);`;
  const cwd = folderWith(t, { "main.js": source });
  await run(t, ["--cpu-prof", "--cpu-prof-name", "cpu.json", "main.js"], { cwd });
  const { nodes } = JSON.parse(fs.readFileSync(path.join(cwd, "cpu.json"), "utf8"));
  assert.ok(nodes.find(({ callFrame }) => callFrame.functionName === "spin").hitCount > 0);
});
