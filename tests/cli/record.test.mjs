// `typescope record`: what it selects, how it ends, and its children.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { countsOf, functionOf, readProfile, record, siteOf } from "../support/profiles.mjs";
import { binary, folderWith, run, start } from "../support/inspector.mjs";

const CALL = "function f(x) {} function never() {} f(1);\n";
const OLD = '{"format":"typescope-profile"';
const pathsOf = (profile) => profile.scripts.map((script) => script.path);

for (const [ending, status] of [["", 0], ["process.exit(7)", 7], ["throw new Error('no')", 1], ["require('missing')", 1], ["process.chdir('/')", 0]]) {
  test(`the profile is saved after "${ending}"`, async (t) => {
    const { profile, stderr } = await record(t, CALL + ending, { status });
    assert.deepEqual(countsOf(siteOf(profile, "f", "x")), { number: 1 });
    assert.match(stderr, /saved typescope-profile.json: 1 file, 1 function seen, 1 never run\n.*typescope report typescope-profile.json/);
  });
}

for (const [signal, wait] of [["SIGINT", "setInterval(() => {}, 1000)"], ["SIGTERM", "for (;;);"], ["SIGQUIT", "for (;;);"], ["SIGUSR2", "setInterval(() => {}, 1000)"],
  ["SIGALRM", "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)"]]) {
  test(`the profile is saved on ${signal} in "${wait}"`, async (t) => {
    const folder = folderWith(t, { "main.js": `${CALL}console.log('ready'); ${wait}` });
    const target = start(t, ["record", "main.js"], { cwd: folder });
    await target.printed("stdout", /ready/);
    target.child.kill(signal);
    assert.equal(await target.ended, signal);
    assert.equal(functionOf(readProfile(folder), "f").invocations, 1);
  });
}

test("globs choose the files", async (t) => {
  const names = ["lib/a.js", "lib/a.spec.js", "node_modules/p/i.js", "node_modules/q/i.js"];
  const files = { "main.js": names.map((name) => `require('./${name}');`).join(""), ...Object.fromEntries(names.map((name) => [name, CALL])) };
  for (const [flags, expected] of [
    [[], ["lib/a.js", "lib/a.spec.js", "main.js"]],
    [["--include", "lib/**"], ["lib/a.js", "lib/a.spec.js"]],
    [["--include", "node_modules/p", "--exclude", "*.spec.js"], ["lib/a.js", "main.js", "node_modules/p/i.js"]],
    [["--include", "**", "--exclude", "./lib/"], ["main.js", "node_modules/p/i.js", "node_modules/q/i.js"]],
  ]) {
    assert.deepEqual(pathsOf((await record(t, files, { flags })).profile), expected, flags.join(" "));
  }
});

test("a file keeps its text and offsets, whatever its name and line endings", async (t) => {
  const source = "\ufeff// 😀\r\nfunction f(größe) {}\r\nf(1);\r\n";
  const { profile } = await record(t, { "my app/é #1.js": source });
  const [script] = profile.scripts;
  assert.deepEqual([script.path, script.source, script.url], ["my app/é #1.js", source, `${profile.root}my%20app/%C3%A9%20%231.js`]);
  assert.equal(siteOf(profile, "f", "größe").offset, source.indexOf("größe"));
});

test("the order of the calls does not change the bytes", async (t) => {
  const folder = folderWith(t, {
    "lib.js": "class A {} exports.A = A; exports.f = (x) => x;",
    "main.js": `const { A, f } = require('./lib'); const values = [1, { a: 1, b: 'x' }, { b: 2, a: 1 }, new A(), ['a'], [null]];
      for (const value of process.argv[2] ? values.reverse() : values) f(value);`,
  });
  await run(t, ["record", "--include", "lib.js", "-o", "1.json", "main.js"], { cwd: folder });
  await run(t, ["record", "--include", "lib.js", "-o", "2.json", "main.js", "reversed"], { cwd: folder });
  assert.equal(siteOf(readProfile(folder, "1.json"), "exports.f", "x").observed.length, 4);
  assert.equal(...["1.json", "2.json"].map((name) => fs.readFileSync(path.join(folder, name), "utf8")));
});

test("a place that cannot be written is refused before the program runs", async (t) => {
  const folder = folderWith(t, { "main.js": "console.log('ran')" });
  const outcome = await run(t, ["record", "-o", "none/out.json", "main.js"], { cwd: folder });
  assert.deepEqual([outcome.status, outcome.stdout], [1, ""]);
  assert.match(outcome.stderr, /^typescope: cannot save the profile: .*none\/out.json: No such file or directory\n$/);
});

test("a write that fails, and a program that is missing, leave the old profile", async (t) => {
  const folder = folderWith(t, { "main.js": `// ${"x".repeat(5000)}`, "out.json": OLD });
  const limited = ["-c", `trap '' XFSZ; ulimit -f 1; exec "$0" record -o out.json main.js`, binary];
  const full = await run(t, limited, { program: "sh", cwd: folder });
  assert.equal(full.status, 1);
  assert.match(full.stderr, /cannot save the profile: .*out.json: File too large/);
  assert.equal((await run(t, ["record", "-o", "out.json", "missing.js"], { cwd: folder })).status, 1);
  assert.deepEqual([fs.readdirSync(folder).sort(), fs.readFileSync(path.join(folder, "out.json"), "utf8")], [["main.js", "out.json"], OLD]);
});

test("children are merged, and one that is killed loses only its own part", async (t) => {
  const { profile, stderr } = await record(t, {
    "main.js": `for (const how of ['a', 'b', 'kill']) require('child_process').spawnSync(process.execPath, ['child.js', how]);`,
    "child.js": `${CALL}if (process.argv[2] === 'kill') process.kill(process.pid, 'SIGKILL');`,
  });
  assert.equal(functionOf(profile, "f").invocations, 2);
  assert.match(stderr, /child.js \(process \d+\) crashed or was killed.*\n.*2 files from 3 processes/);
  assert.equal(profile.lost.length, 1);
});

test("a source map is applied past the function that jest wraps a module in", async (t) => {
  const map = { version: 3, sources: ["m.ts"], names: [], mappings: "AAAA,WACA" };
  const code = `({"Object.<anonymous>":function(module){${CALL}//# sourceMappingURL=data:application/json;base64,${btoa(JSON.stringify(map))}\n}})`;
  const { profile } = await record(t, `require('vm').runInThisContext(${JSON.stringify(code)}, __dirname + '/m.js')['Object.<anonymous>'](1);`, { flags: ["--eval-source"] });
  assert.deepEqual([functionOf(profile, "f").original, siteOf(profile, "f", "x").original], [[0, 0, 0], [0, 1, 0]]);
  assert.equal(siteOf(profile, "Object.<anonymous>", "module").original, undefined);
});

test("a command finds typescope as `node`, and npm is left out", async (t) => {
  const folder = folderWith(t, {
    "package.json": JSON.stringify({ scripts: { test: "node a.js && cd sub && node ../a.js && exit 3" } }),
    "a.js": CALL,
    "sub/empty": "",
    "scratch/empty": "",
  });
  const env = { ...process.env, TMPDIR: path.join(folder, "scratch"), NODE_DISABLE_COMPILE_CACHE: "1", npm_config_update_notifier: "false" };
  const outcome = await run(t, ["record", "--include", "**", "--", "npm", "test"], { cwd: folder, env });
  assert.equal(outcome.status, 3, outcome.stderr);
  assert.deepEqual([pathsOf(readProfile(folder)), functionOf(readProfile(folder), "f").invocations], [["a.js"], 2]);
  assert.deepEqual(fs.readdirSync(path.join(folder, "scratch")), ["empty"]);
});

test("a signal is passed on to the command, and a missing command is named", async (t) => {
  const folder = folderWith(t, { "a.js": `${CALL}console.log('ready'); setInterval(() => {}, 1000);` });
  const missing = await run(t, ["record", "--", "no-such-command"], { cwd: folder });
  assert.deepEqual([missing.status, missing.stderr], [127, "typescope: cannot run no-such-command: No such file or directory\n"]);
  const target = start(t, ["record", "--", "node", "a.js"], { cwd: folder });
  await target.printed("stdout", /ready/);
  target.child.kill("SIGTERM");
  assert.equal(await target.ended, 143);
  assert.equal(functionOf(readProfile(folder), "f").invocations, 1);
});

test("--print-type-profile has a line for each type at each site of the main script", async (t) => {
  const source = "function f(x) {\n  const y = [x];\n  if (x) return y;\n}\nf({}); f(0); f({ a: 1 }); f(''); require('./other');\n";
  const folder = folderWith(t, { "main.js": source, "other.js": CALL });
  const at = (text) => source.indexOf(text);
  const expected = [`${at("x)")}: Object`, `${at("x)")}: number`, `${at("x)")}: string`, `${at("y =")}: Array`, `${at("return")}: Array`, `${at("}\nf")}: undefined`, ""];
  for (const flags of [[], ["-r", "./other.js"]]) {
    assert.deepEqual((await run(t, ["--print-type-profile", ...flags, "main.js"], { cwd: folder })).stdout.split("\n"), expected);
  }
});

test("the natives and --print-feedback show a function's vector", async (t) => {
  const source = `function bar() {} function foo() { return bar(); }
    for (const step of [foo, foo, bar, () => (foo(), foo())]) step(), console.log(%GetInvocationCount(foo));
    %DebugPrint(foo);`;
  const folder = folderWith(t, { "main.js": source });
  const vector = /function foo \(offset 18, \w+\)\n {2}invocation count: 4\n(.*\n)* {2}slot #\d Call at \d+: monomorphic, count 4 \[bar\]\n/;
  const { stdout } = await run(t, ["--allow-natives-syntax", "--print-feedback", "main.js"], { cwd: folder });
  const [own, atExit] = stdout.split(/^script .*\n/m);
  assert.match(own, /^1\n2\n2\n4\n/);
  assert.match(own, vector);
  assert.match(atExit, vector);
});

test("a recorded program and its children run on a file called node", async (t) => {
  const show = "console.log([process.execPath, process.argv0].map((file) => require('path').basename(file)).join());";
  const fork = "require('child_process').fork('child.js');";
  const cwd = folderWith(t, { "main.js": show + fork, "child.js": show });
  assert.equal((await run(t, ["record", "main.js"], { cwd })).stdout, "node,node\nnode,node\n");
});
