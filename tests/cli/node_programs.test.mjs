// How a program starts and ends: its entries, its errors, its exit status, the test runner and the REPL.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import folderWith from "../scripts/node/fixtures/folder.js";

const binary = path.resolve(process.env.TYPESCOPE ?? "build/typescope");

function run(parameters, { files, ...options } = {}) {
  const cwd = folderWith(files);
  const result = spawnSync(binary, parameters, { cwd, encoding: "utf8", timeout: 60000, ...options });
  return { ...result, cwd, stderr: result.stderr.replaceAll(cwd, "") };
}
process.setMaxListeners(100);

test("an uncaught exception shows its file, line, column, source and stack", () => {
  const { status, stderr } = run(["a.js"], { files: { "a.js": "function f() {\r\n\tnull.x;\r\n}\r\nf();" } });
  assert.equal(status, 1);
  assert.match(stderr, /^\/a\.js:2:7\n\tnull\.x;\n\t {5}\^\n\nTypeError: Cannot read properties of null.*\n {4}at f \(\/a\.js:2:7\)\n/);
  assert.doesNotMatch(stderr, /node:/);
});

test("a syntax error shows its place, in either kind of module", () => {
  for (const name of ["b.js", "b.mjs"]) {
    const { status, stderr } = run(["a.js"], { files: { "a.js": `import("./${name}")`, [name]: "\nlet x = ;" } });
    assert.equal(status, 1);
    assert.match(stderr, /b\.m?js:2:9\nlet x = ;\n {8}\^\n\nSyntaxError: Unexpected token ';'/);
  }
});

test("each way of ending has Node's status", () => {
  for (const [source, status, stderr] of [
    ["process.exitCode = 3", 3, /^$/],
    ["process.on('exit', () => (process.exitCode = 5)); process.exit(4)", 5, /^$/],
    ["Promise.reject(new Error('lost'))", 1, /Error: lost/],
    ["throw { plain: 1 }", 1, /\{ plain: 1 \}/],
    ["(function f() { f(); })()", 1, /RangeError: Maximum call stack/],
    ["process.on('uncaughtException', () => { throw new Error('again'); }); throw 1", 7, /again/],
    ["await new Promise(() => {})", 13, /unsettled top-level await/],
  ]) {
    const result = run(["-e", source]);
    assert.equal(result.status, status, source);
    assert.match(result.stderr, stderr, source);
  }
});

test("what is missing is named", () => {
  assert.match(run(["--watch", "-e", "1"]).stderr, /ERR_FEATURE_UNAVAILABLE_ON_PLATFORM\]: --watch without --test is not/);
  assert.match(run(["-e", "require('./a.node')"], { files: { "a.node": "" } }).stderr, /ERR_DLOPEN_FAILED\]: Cannot load \/a\.node/);
  assert.match(run(["-e", "require('none')"]).stderr, /Cannot find module 'none'/);
});

test("a program comes from -p or standard input, after its preloads", () => {
  const files = { "r.js": "globalThis.seen = ['r']", "i.mjs": "await null; seen.push('i')" };
  assert.equal(run(["-r", "./r.js", "--import", "./i.mjs", "-p", "seen.join(path.sep)"], { files }).stdout, "r/i\n");
  assert.equal(run(["-p", "seen"], { files, env: { NODE_OPTIONS: '--require "./r.js"' } }).stdout, "[ 'r' ]\n");
  assert.equal(run([], { input: "console.log(__filename)" }).stdout, "[stdin]\n");
  assert.equal(run(["-e", "process.stdin.pipe(process.stdout)"], { input: "é".repeat(1e5) }).stdout, "é".repeat(1e5));
});

test("a paused standard input does not keep the program alive", async () => {
  const child = spawn(binary, ["-e", "process.stdin.once('data', () => process.stdin.pause())"]);
  child.stdin.write("x");
  assert.deepEqual(await once(child, "exit"), [0, null]);
});

test("a closed standard output does not stop console.log", async () => {
  const child = spawn(binary, ["-e", "process.stdin.once('data', () => { console.log(1); process.stdout; console.log(2); })"]);
  await once(child.stdout.destroy(), "close");
  child.stdin.end("go");
  assert.deepEqual(await once(child, "exit"), [0, null]);
});

test("a signal in a busy loop ends the program by that signal, after saving", async () => {
  const cwd = folderWith({ "a.js": "console.log('ready'); for (;;);" });
  const child = spawn(binary, ["record", "-o", "out.json", "a.js"], { cwd });
  await once(child.stdout, "data");
  child.kill("SIGTERM");
  assert.deepEqual(await once(child, "exit"), [null, "SIGTERM"]);
  assert.equal(JSON.parse(fs.readFileSync(`${cwd}/out.json`, "utf8")).scripts.length, 1);
});

const suite = {
  "test/a.js": `const { test } = require("node:test");
    test("passes", (t) => t.test("inner"));
    test("fails", () => { throw new Error("on purpose"); });
    test("throws later", (t, done) => { setTimeout(() => null.x); });
    test("too slow", { timeout: 1 }, () => new Promise(() => {}));
    test.todo("some day", () => { throw 1; });`,
  "b.test.mjs": "process.exit(2)",
  "ignored.js": "process.exit(3)",
  "count.mjs": "export default async function* (events) { for await (const { type } of events) if (type === 'test:fail') yield 'F'; }",
};

test("--test finds the files and reports each outcome", () => {
  const { status, stdout, cwd } = run(["--test", "--test-reporter=tap"], { files: suite });
  assert.equal(status, 1);
  assert.deepEqual(stdout.replaceAll(cwd, "").match(/^ *(?:not )?ok .*|^# (?:pass|fail|cancelled|todo) .*/gm), [
    "not ok 1 - b.test.mjs", "    ok 1 - inner", "ok 2 - passes", "not ok 3 - fails", "not ok 4 - throws later", "not ok 5 - too slow",
    "not ok 6 - some day # TODO", "# pass 2", "# fail 3", "# cancelled 1", "# todo 1",
  ]);
});

test("--test takes a name pattern and other reporters", () => {
  const chosen = run(["--test", "--test-reporter=spec", "--test-name-pattern=pass", "test/*.js"], { files: suite });
  assert.equal(chosen.status, 0);
  assert.match(chosen.stdout, /^▶ passes\n {2}✔ inner/);
  assert.equal(run(["--test", "--test-reporter", "./count.mjs"], { files: suite }).stdout, "FFFFF");
});

test("the REPL keeps its variables, joins lines, awaits and survives errors", () => {
  const input = "let a = [1,\n2]\n{ b: a }\nmissing\nconst c = await Promise.resolve(3)\nc\n_ * 2\n";
  assert.deepEqual(run(["-i"], { input }).stdout.split("\n").slice(2), [
    "> ... undefined", "> { b: [ 1, 2 ] }", "> Uncaught ReferenceError: missing is not defined", "> undefined", "> 3", "> 6", "> ",
  ]);
});
