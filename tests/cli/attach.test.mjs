// `typescope attach`.
import assert from "node:assert/strict";
import test from "node:test";
import { checked, countsOf, readProfile, siteOf } from "../support/profiles.mjs";
import { folderWith, IDLE, listen, run, start } from "../support/inspector.mjs";

const ECHO = "globalThis.echo = function echo(x) { return x; };\n";

test("a recording goes on between commands, from start to stop", async (t) => {
  const target = await listen(t, `${ECHO}console.log('ready'); ${IDLE}`);
  await target.printed("stdout", /ready/);
  const attach = (...args) => run(t, ["attach", new URL(target.url).port, ...args]);
  const counts = async () => countsOf(siteOf(checked(JSON.parse((await attach("snapshot")).stdout)), "echo", "x"));
  await attach("eval", "echo(null)", "start");
  assert.deepEqual(await attach("eval", "echo(1)", "eval", "echo({ a: 'b' })"), { status: 0, stdout: "1\n{ a: 'b' }\n", stderr: "" });
  await attach("stop", "eval", "echo(true)");
  assert.deepEqual(await counts(), { number: 1, Object: 1 });
  await attach("reset");
  assert.deepEqual(await counts(), {});
  const thrown = await attach("eval", "missing", "eval", "1");
  assert.deepEqual([thrown.status, thrown.stdout], [1, ""]);
  assert.match(thrown.stderr, /^Uncaught ReferenceError: missing is not defined/);
});

test("a whole run is recorded, saved and reported in one command", async (t) => {
  const target = await listen(t, `${ECHO}echo('a');`, { flags: ["--inspect-brk=0"] });
  const cwd = folderWith(t);
  const { stdout } = await run(t, ["attach", target.url, "start", "wait", "snapshot", "report", "-o", "out.json"], { cwd });
  assert.deepEqual(countsOf(siteOf(readProfile(cwd, "out.json"), "echo", "x")), { string: 1 });
  assert.match(stdout, /function echo\(x ‹string›\)/);
  assert.equal(await target.ended, 0);
});

test("watch prints a site when its type changes, and ends with the program", async (t) => {
  const source = "function f(x) {}\nconst timer = setInterval(f, 5, 1); globalThis.finish = () => (f(null), clearInterval(timer));";
  const target = await listen(t, source, { flags: ["--inspect-wait=0"] });
  const watcher = start(t, ["attach", target.url, "watch"]);
  await watcher.printed("stdout", /main.js:1:12 {2}parameter x: number\n/);
  await run(t, ["attach", target.url, "eval", "finish()"]);
  assert.equal(await watcher.ended, 0);
  assert.deepEqual(watcher.stdout.match(/parameter x.*/g), ["parameter x: number", "parameter x: number | null"]);
});

test("a program that has gone, and an unknown action, get one line each", async (t) => {
  const target = await listen(t, "");
  await target.ended;
  assert.match((await run(t, ["attach", target.url, "start"])).stderr, /^typescope: cannot attach to ws:.*\n$/);
  assert.match((await run(t, ["attach", target.url, "begin"])).stderr, /^typescope: unknown action: begin .*\n$/);
});
