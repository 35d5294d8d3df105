import assert from "node:assert/strict";
import test from "node:test";
import { attach, folderWith, listen, run, start } from "../support/inspector.mjs";

const outputOf = async (t, args, options) => (await run(t, args, options)).stdout;

test("-e, -p, -r and standard input run as on Node", async (t) => {
  const cwd = folderWith(t, { "pre load.js": "globalThis.early = 7;" });
  assert.equal(await outputOf(t, ["-e", "console.log(process.argv.slice(1))", "a", "--b"]), "[ 'a', '--b' ]\n");
  for (const args of [["-p", "1 + 1"], ["-pe", "1 + 1"], ["-p", "-e", "1 + 1"], ["--print", "--eval=1 + 1"]]) {
    assert.equal(await outputOf(t, args), "2\n", args.join(" "));
  }
  assert.equal(await outputOf(t, ["-r", "./pre load.js", "-p", "early"], { cwd }), "7\n");
  const env = { ...process.env, NODE_OPTIONS: ' --require "./pre load.js"  --expose_gc' };
  assert.equal(await outputOf(t, ["-p", "early + typeof gc"], { cwd, env }), "7function\n");
  for (const args of [[], ["-"]]) assert.equal(await outputOf(t, args, { input: "console.log(3)" }), "3\n");
});

test("flags end at the file, and the program sees both parts", async (t) => {
  const cwd = folderWith(t, { "main.js": "console.log(JSON.stringify([process.execArgv, process.argv.slice(2)]))" });
  const output = await outputOf(t, ["--no-warnings", "--max-old-space-size=512", "main.js", "--help", "-e"], { cwd });
  assert.deepEqual(JSON.parse(output), [["--no-warnings", "--max-old-space-size=512"], ["--help", "-e"]]);
});

test("a bad option gets one line and Node's status", async (t) => {
  for (const [args, message] of [
    [["--jit"], "bad option: --jit"],
    [["--permission"], "--permission is not available in typescope"],
    [["--output=x"], "bad option: --output=x"],
    [["-e"], "-e requires an argument"],
    [["-p"], "-p requires an argument"],
    [["--jitless=1"], "--jitless takes no value"],
    [["--inspect=70000"], "--inspect needs a number from 0 to 65535, not '70000'"],
    [["--gc-stress=0"], "--gc-stress needs a number from 1 to 2147483647, not '0'"],
  ]) {
    assert.deepEqual(await run(t, args), { status: 9, stdout: "", stderr: `typescope: ${message}\n` });
  }
});

test("a mistyped command is pointed to --help, and a file without its extension is not", async (t) => {
  const cwd = folderWith(t, { "main.js": "" });
  const { status, stderr } = await run(t, ["recrod", "main.js"], { cwd });
  assert.deepEqual([status, stderr.split("\n")[0]], [1, "typescope: no command or file is called recrod (see `typescope --help`)"]);
  assert.deepEqual(await run(t, ["main"], { cwd }), { status: 0, stdout: "", stderr: "" });
});

test("every command that --help lists has a --help of its own", async (t) => {
  assert.match(await outputOf(t, ["--version"]), /^typescope \d+\.\d+\.\d+\n$/);
  const [, list] = /Commands:\n(.*?)\n\n/s.exec(await outputOf(t, ["--help"]));
  const commands = list.split("\n").map((line) => line.trim().split(" ")[0]);
  assert.ok(commands.includes("serve"));
  for (const command of commands) assert.match(await outputOf(t, [command, "--help"]), new RegExp(`typescope ${command}`));
});

test("a missing file, a syntax error and endless recursion end with status 1 and a message", async (t) => {
  const cwd = folderWith(t, { "bad.js": "\nlet x = ;", "deep.js": "(function f() { [0].map(f); })();" });
  for (const [file, message] of [["none.js", /Cannot find module .*none\.js/], ["bad.js", /bad\.js:2.*SyntaxError/s], ["deep.js", /RangeError/]]) {
    const { status, stderr } = await run(t, [file], { cwd });
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});

test("the engine shows its machinery", async (t) => {
  const source = "function add(a, b) { return a + b; } add(1, 2);";
  assert.match(await outputOf(t, ["--print-ast", "-e", source]), /\badd\b/);
  assert.match(await outputOf(t, ["--print-bytecode", "-e", source]), /\bADD\b/);
  assert.match(await outputOf(t, ["--print-feedback", "-e", source]), /BinaryOp/);
});

test("serve records from the start, and stays up after the program ends", async (t) => {
  const target = await listen(t, "function id(x) { return x; }\nid(1);\n", { flags: ["serve"] });
  const [page] = await target.printed("stderr", /http:\/\/127\.0\.0\.1:\d+\//);
  await target.printed("stderr", /The program has ended/);
  assert.equal((await fetch(page)).status, 200);
  const client = await attach(t, target);
  await client.send("Runtime.enable");
  await client.waitFor("Runtime.executionContextDestroyed");
  const [{ functions }] = (await client.send("Feedback.takeSnapshot")).profile.scripts;
  assert.equal(functions.find(({ name }) => name === "id").sites[0].text, "number");
  target.child.kill("SIGINT");
  assert.equal(await target.ended, "SIGINT");
});

test("serve without a file runs what clients send, and outlives their errors", async (t) => {
  const target = start(t, ["serve"]);
  target.url = (await target.printed("stderr", /listening on (\S+)\n/))[1];
  const client = await attach(t, target);
  await client.send("Runtime.enable");
  await client.evaluate("setTimeout(() => { throw new Error('late'); })");
  await target.printed("stderr", /Error: late/);
  assert.equal(await client.valueOf("1 + 1"), 2);
});

test("view serves a saved profile, and refuses a broken one", async (t) => {
  const cwd = folderWith(t, { "main.js": "((x) => x)(1);", "broken.json": '{"format":' });
  await run(t, ["record", "-o", "saved.json", "main.js"], { cwd });
  const [page] = await start(t, ["view", "saved.json"], { cwd }).printed("stderr", /http:\S+/);
  assert.equal((await (await fetch(`${page}profile.json`)).json()).scripts[0].path, "main.js");
  assert.deepEqual(await (await fetch(`${page}json`)).json(), []);
  const { status, stderr } = await run(t, ["view", "broken.json"], { cwd });
  assert.equal(status, 1);
  assert.match(stderr, /^typescope: broken\.json: .*\n$/);
});
