// No command loses a file by writing its own, and no recording loses another.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { functionOf, readProfile, record } from "../support/profiles.mjs";
import { folderWith, run, start } from "../support/inspector.mjs";

const MAIN = "function f(x) {} f(1); console.log('ran');\n";
const read = (folder, name) => fs.readFileSync(path.join(folder, name), "utf8");

test("a file of another kind is refused by its name, before the work", async (t) => {
  const { folder: cwd } = await record(t, { "main.js": MAIN, "data.json": '{"about":{"format":"typescope-profile"}}' });
  const profile = "typescope-profile.json";
  for (const [name, ...args] of [
    ["main.js", "record", "-o", "main.js", "main.js"],
    ["data.json", "record", "-o", "data.json", "--", "node", "main.js"],
    ["main.js", "merge", "-o", "main.js", profile],
    ["main.js", "attach", "no address", "snapshot", "-o", "main.js"],
    ["main.js", "view", profile, "--html", "main.js"],
    [profile, "view", profile, "--html", profile],
    ["data.json", "--cpu-prof", "--cpu-prof-name", "data.json", "main.js"],
  ]) {
    const before = read(cwd, name);
    const { status, stdout, stderr } = await run(t, args, { cwd });
    assert.deepEqual([status > 0, stdout, read(cwd, name)], [true, "", before], args.join(" "));
    assert.ok(stderr.includes(`${name}: not overwritten`), stderr);
  }
});

test("a file of the same kind, an empty one, and with --force any, is replaced", async (t) => {
  const { folder: cwd, profile } = await record(t, { "main.js": MAIN, "empty": "", "a.txt": "a", "b.txt": "b", "c.txt": "c" });
  fs.writeFileSync(path.join(cwd, "pretty.json"), `\ufeff${JSON.stringify({ scripts: [], ...profile }, null, 2)}`);
  for (const args of [
    ["record", "-o", "pretty.json", "main.js"],
    ["record", "-o", "empty", "main.js"],
    ["record", "--force", "-o", "a.txt", "main.js"],
    ["merge", "--force", "-o", "b.txt", "a.txt"],
    ["view", "a.txt", "--force", "--html", "c.txt"],
    ["view", "a.txt", "--html", "c.txt"],
    ["--cpu-prof", "--cpu-prof-name", "cpu.json", "main.js"],
    ["--cpu-prof", "--cpu-prof-name", "cpu.json", "main.js"],
  ]) {
    const { status, stderr } = await run(t, args, { cwd });
    assert.equal(status, 0, stderr);
  }
  for (const name of ["pretty.json", "empty", "a.txt", "b.txt"]) assert.equal(functionOf(readProfile(cwd, name), "f").invocations, 1);
  assert.match(read(cwd, "c.txt"), /^<!doctype html>/);
});

test("a run that recorded nothing leaves the profile, and says why", async (t) => {
  const { folder: cwd } = await record(t, MAIN);
  const before = read(cwd, "typescope-profile.json");
  for (const [status, reason, ...args] of [
    [1, "the program failed", "--", "node", "mistyped.js"],
    [1, "the program failed", "mistyped.js"],
    [0, "ran no `node`", "--", "true"],
    [0, "select no file", "--include", "src/**", "main.js"],
  ]) {
    const outcome = await run(t, ["record", ...args], { cwd });
    assert.deepEqual([outcome.status, read(cwd, "typescope-profile.json")], [status, before]);
    assert.match(outcome.stderr, new RegExp(`typescope-profile.json is left as it was: .*${reason}`));
  }
});

test("recordings that overlap are joined, along a chain, and a later one starts anew", async (t) => {
  const cwd = folderWith(t, { "main.js": `${MAIN}process.stdin.resume();` });
  const begin = async () => {
    const target = start(t, ["record", "main.js"], { cwd });
    await target.printed("stdout", /ran/);
    return async () => (target.child.stdin.end(), await target.ended, functionOf(readProfile(cwd), "f").invocations);
  };
  assert.equal(await (await begin())(), 1);
  const [endFirst, endSecond] = [await begin(), await begin()];
  assert.equal(await endFirst(), 1);
  assert.equal(await (await begin())(), 2);
  assert.equal(await endSecond(), 3);
  assert.equal(await (await begin())(), 1);
  await Promise.all((await Promise.all([begin(), begin(), begin(), begin()])).map((end) => end()));
  assert.equal(functionOf(readProfile(cwd), "f").invocations, 4);
});

test("a profile is kept when the program removes its folder or takes its name", async (t) => {
  const cwd = folderWith(t, {
    "clear.js": `${MAIN}require('fs').rmSync('out', { recursive: true });`,
    "take.js": `${MAIN}require('fs').writeFileSync('p.json', 'mine');`,
    "out/old": "",
  });
  await run(t, ["record", "-o", "out/p.json", "clear.js"], { cwd });
  assert.equal(functionOf(readProfile(cwd, "out/p.json"), "f").invocations, 1);
  const { status, stderr } = await run(t, ["record", "-o", "p.json", "take.js"], { cwd, env: { ...process.env, TMPDIR: cwd } });
  assert.deepEqual([status, read(cwd, "p.json")], [1, "mine"]);
  assert.equal(functionOf(readProfile(cwd, path.basename(/it is in (.*) instead/.exec(stderr)[1])), "f").invocations, 1);
});

test("diff counts a function that one run called as coverage, and still finds a change", async (t) => {
  const cwd = folderWith(t, {
    "lib.js": "exports.label = function (name) { return name; }; exports.size = (n) => n; const all = { f: [exports.label] };",
    "app.js": "const lib = require('./lib'); lib.size(process.argv[3] ?? 1); if (process.argv[2]) lib.label('a');",
  });
  for (const [name, ...args] of [["old"], ["more", "x"], ["other", "x", "y"]]) await run(t, ["record", "-o", name, "app.js", ...args], { cwd });
  const gained = await run(t, ["diff", "old", "more"], { cwd });
  assert.deepEqual([gained.status, gained.stdout], [0, ""]);
  assert.match(gained.stderr, /new coverage: 1 function ran only in more/);
  assert.match((await run(t, ["diff", "more", "old"], { cwd })).stderr, /lost coverage: 1 function ran only in more\n.*0 sites/);
  assert.match((await run(t, ["diff", "old", "other"], { cwd })).stdout, /parameter n in .*: number -> string/);
  assert.match((await run(t, ["diff", "--all", "old", "more"], { cwd })).stdout, /parameter name .*\(not reached\) -> string/);
});
