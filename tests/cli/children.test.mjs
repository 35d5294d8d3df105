// No child drops out of a recording, however it is started or ended, and a part that is lost is named.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { functionOf, readProfile, record } from "../support/profiles.mjs";
import { binary, folderWith, run, start } from "../support/inspector.mjs";

const CALL = "function f(x) {} f(1); exports.f = f;\n";
const IMPORTS = "const { execFileSync, execSync, fork, spawn } = require('child_process');\n";
const callsOf = (profile) => functionOf(profile, "f").invocations;
const killLater = (t, pid) => t.after(() => fs.existsSync(`/proc/${pid}`) && process.kill(pid, "SIGKILL"));

test("a child joins whatever its environment, which stays as it was given", async (t) => {
  const { profile, stdout } = await record(t, {
    "main.js": `${IMPORTS}
      console.log(execFileSync(process.execPath, ['child.js'], { env: { MODE: 'test' } }) + '');
      execFileSync(${JSON.stringify(binary)}, ['child.js'], { env: {} });
      execFileSync('node', ['child.js'], { env: {} });
      execFileSync('node', ['child.js']);
      execFileSync('node', ['child.js'], { env: { PATH: process.env.PATH } });
      execSync('node child.js', { env: {} });
      execFileSync('env', ['-i', process.execPath, 'child.js']);`,
    "child.js": `${CALL}console.log(Object.keys(process.env).join());`,
  });
  assert.deepEqual([callsOf(profile), profile.lost, stdout.trim()], [7, undefined, "MODE"]);
});

test("a detached child that has hardly started is waited for", async (t) => {
  const { profile } = await record(t, {
    "main.js": `${IMPORTS}spawn(process.execPath, ['child.js'], { detached: true, stdio: 'ignore' }).unref();`,
    "child.js": CALL,
  });
  assert.deepEqual([callsOf(profile), profile.lost], [1, undefined]);
});

test("a command's background job is waited for", async (t) => {
  const cwd = folderWith(t, { "child.js": CALL });
  await run(t, ["record", "--", "sh", "-c", "(sleep 0.2; node child.js) >/dev/null 2>&1 &"], { cwd });
  assert.equal(callsOf(readProfile(cwd)), 1);
});

test("a daemon hands in what it has seen, and runs on", async (t) => {
  const cwd = folderWith(t, {
    "main.js": `${IMPORTS}const child = spawn(process.execPath, ['child.js'], { detached: true, stdio: 'ignore' });
      child.unref(); console.log(child.pid);`,
    "child.js": `${CALL}setTimeout(() => {}, 60000);`,
  });
  const pid = Number((await run(t, ["record", "main.js"], { cwd, env: { ...process.env, TMPDIR: cwd } })).stdout);
  killLater(t, pid);
  assert.equal(callsOf(readProfile(cwd)), 1);
  assert.deepEqual(readProfile(cwd).lost, [`child.js (process ${pid}) was still running, so the end of its part is missing`]);
  assert.equal(fs.realpathSync(`/proc/${pid}/exe`), fs.realpathSync(binary));
});

for (const [how, options, kill, wait] of [
  ["at once", "{}", "child.kill('SIGKILL')", "setInterval(() => {}, 1000)"],
  ["in a busy loop", "{}", "process.kill(child.pid, 'SIGKILL')", "for (;;);"],
  ["with its group", "{ detached: true }", "process.kill(-child.pid, 'SIGKILL')", "for (;;);"],
  ["right after SIGTERM", "{}", "child.kill(); child.kill('SIGKILL')", "for (;;);"],
]) {
  test(`a worker that its runner kills ${how} loses nothing`, async (t) => {
    const { profile, stdout } = await record(t, {
      "main.js": `${IMPORTS}const child = spawn(process.execPath, ['child.js'], ${options});
        child.stdout.once('data', () => { ${kill}; }); child.on('exit', (status, signal) => console.log(signal));`,
      "child.js": `process.on('SIGTERM', () => {}); ${CALL}console.log('ready'); ${wait}`,
    });
    assert.deepEqual([callsOf(profile), profile.lost, stdout], [1, undefined, "SIGKILL\n"]);
  });
}

test("a worker that is ended as it starts is no loss", async (t) => {
  const { profile } = await record(t, {
    "main.js": `${IMPORTS}for (let n = 0; n < 12; n++) { const child = fork('child.js'); setTimeout(() => child.kill(), n * 2); }`,
    "child.js": "setInterval(() => {}, 1000);",
  });
  assert.equal(profile.lost, undefined);
});

test("a listener for SIGTERM does not keep the part from being saved before a kill from outside", async (t) => {
  const cwd = folderWith(t, { "child.js": `${CALL}process.on('SIGTERM', () => console.log('heard')); console.log(process.pid); setInterval(() => {}, 1000);` });
  const target = start(t, ["record", "--", "node", "child.js"], { cwd });
  const pid = Number((await target.printed("stdout", /\d+/))[0]);
  process.kill(pid, "SIGTERM");
  await target.printed("stdout", /heard/);
  process.kill(pid, "SIGKILL");
  assert.equal(await target.ended, 137);
  assert.equal(callsOf(readProfile(cwd)), 1);
  assert.match(readProfile(cwd).lost[0], /was killed, so the end of its part is missing/);
});

test("SIGTERM reaches, once, a server whose shell does not pass it on", async (t) => {
  const cwd = folderWith(t, {
    "package.json": JSON.stringify({ scripts: { start: "node server.js; true" } }),
    "server.js": `${CALL}const idle = setInterval(() => {}, 1000); console.log('process', process.pid);
      process.on('SIGTERM', () => { console.log('closing'); setTimeout(() => clearInterval(idle), 300); });`,
  });
  const target = start(t, ["record", "--", "npm", "start"], { cwd, env: { ...process.env, npm_config_update_notifier: "false" } });
  const pid = Number((await target.printed("stdout", /process (\d+)/))[1]);
  killLater(t, pid);
  target.child.kill("SIGTERM");
  await target.ended;
  assert.deepEqual([fs.existsSync(`/proc/${pid}`), target.stdout.match(/closing/g).length], [false, 1]);
  assert.deepEqual([callsOf(readProfile(cwd)), readProfile(cwd).lost], [1, undefined]);
});

test("a profile with a lost part says so, in every command and after a merge", async (t) => {
  const { folder: cwd, profile, stderr } = await record(t, {
    "main.js": `${IMPORTS}require('./lib'); spawn(process.execPath, ['child.js']); spawn(${JSON.stringify(process.execPath)}, ['lib.js']);`,
    "lib.js": CALL,
    "child.js": "process.kill(process.pid, 'SIGKILL');",
  });
  assert.match(profile.lost.join("\n"), /^a child ran on .*node, so its part is missing\nchild.js \(process \d+\) crashed or was killed/);
  assert.match(stderr, /typescope-profile.json is partial: child.js/);
  await run(t, ["record", "-o", "whole.json", "lib.js"], { cwd });
  await run(t, ["merge", "-o", "all.json", "whole.json", "typescope-profile.json", "typescope-profile.json"], { cwd });
  assert.deepEqual(readProfile(cwd, "all.json").lost, profile.lost);
  for (const command of ["report", "declare", "annotate", "check"]) {
    assert.match((await run(t, [command, "all.json"], { cwd })).stderr, /all.json is partial: child.js/, command);
    assert.doesNotMatch((await run(t, [command, "whole.json"], { cwd })).stderr, /partial/, command);
  }
  assert.match((await run(t, ["report", "all.json"], { cwd })).stdout, /^This profile is partial: 2 of its parts/);
});

test("a glob may lead out of the folder, or through a link", async (t) => {
  const folder = folderWith(t, { "[a] b/app/main.js": "require('../core/a'); require('../core/a.spec');", "[a] b/core/a.js": CALL, "[a] b/core/a.spec.js": CALL });
  const cwd = path.join(folder, "[a] b/app");
  fs.mkdirSync(path.join(cwd, "node_modules"));
  fs.symlinkSync("../../core", path.join(cwd, "node_modules/core"));
  for (const [expected, ...flags] of [
    ["a.js a.spec.js", "--include", "../core/**"],
    ["a.js a.spec.js", "--include", "./../core/"],
    ["a.js", "--include", "../*/a.js"],
    ["a.js", "--include", "../core", "--exclude", "../core/*.spec.js"],
    ["main.js", "--exclude", "../core"],
    ["main.js", "--exclude", "node_modules/core"],
  ]) {
    fs.rmSync(path.join(cwd, "typescope-profile.json"), { force: true });
    await run(t, ["record", ...flags, "main.js"], { cwd });
    assert.equal(readProfile(cwd).scripts.map(({ url }) => path.basename(url)).sort().join(" "), expected, flags.join(" "));
  }
});
