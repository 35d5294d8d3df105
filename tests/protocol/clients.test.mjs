// Other people's clients, unchanged. Chrome DevTools has tests/checks/check-devtools.mjs.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { IDLE, attach, binary, folderWith, listen, run, start } from "../support/inspector.mjs";
import { root } from "../support/suites.mjs";

const node = { program: process.execPath };

test("node inspect sets a breakpoint, steps, and prints a backtrace and a value", async (t) => {
  const source = "const side = 6;\nfunction area(width) {\n  const product = width * 7;\n  return { product };\n}\narea(side);\n";
  const target = await listen(t, source, { flags: ["--inspect-brk=0"] });
  const inspect = start(t, ["inspect", new URL(target.url).host], node);
  await inspect.printed("stdout", /Break on start in .*main\.js:1/);
  for (const [command, answer] of [
    ["sb(3)", /> 3 +const product/],
    ["c", /break in .*main\.js:3/],
    ["n", /break in .*main\.js:4/],
    ["bt", /#0 area .*main\.js:4:\d+\n#1 \(anonymous\) .*main\.js:6:0/],
    ["exec('({ product, side: width })')", /\{ product: 42, side: 6 \}/],
  ]) {
    await inspect.printed("stdout", /debug> $/);
    inspect.stdout = "";
    inspect.child.stdin.write(`${command}\n`);
    await inspect.printed("stdout", answer);
  }
});

test("the example on chrome-remote-interface prints a program's types", async (t) => {
  const source = "function twice(x) {\n  return x + x;\n}\ntwice(1);\ntwice('a');\n";
  const target = await listen(t, source, { flags: ["--inspect-wait=0"] });
  const example = path.join(root, "clients/scripts/type-profile.mjs");
  const { status, stdout } = await run(t, [example, new URL(target.url).port], node);
  assert.deepEqual([status, stdout], [0, `${target.fileUrl()}\n  1:16 x: number | string\n  3:1 return: number | string\n`]);
  assert.equal(await target.ended, 0);
});

test("the served schema lists only commands that exist, with V8's parameters", async (t) => {
  const target = await listen(t, IDLE);
  const client = await attach(t, target);
  const { domains } = await (await fetch(`http://${new URL(target.url).host}/json/protocol`)).json();
  assert.deepEqual(domains.map(({ domain }) => domain), ["Debugger", "Feedback", "HeapProfiler", "Network", "NodeRuntime", "Profiler", "Runtime"]);
  const documented = fs.readFileSync(path.join(root, "docs/protocol.md"), "utf8");
  for (const { domain, commands } of domains.filter(({ domain }) => domain !== "Feedback")) {
    for (const { name, parameters = [] } of commands.filter(({ name }) => name !== "pause")) {
      const code = await client.send(`${domain}.${name}`).then(() => 0, (error) => error.reply.code);
      const expected = parameters.some(({ optional }) => !optional) ? [-32602] : [0, -32000];
      assert.ok(expected.includes(code), `${domain}.${name} answers ${code}`);
      assert.ok(documented.includes(`\`${name}\``), `${domain}.${name} is not in docs/protocol.md`);
    }
  }
  assert.equal((await client.errorOf("Debugger.setScriptSource")).code, -32601);
});

// Runs the semver workload and has c8 read what it leaves. Gives each file's covered functions and lines.
async function semverCoverage(t, program) {
  const folder = folderWith(t, { "main.cjs": fs.readFileSync(path.join(root, "tests/workloads/pure-semver.cjs")) });
  fs.cpSync(fs.realpathSync(path.join(root, "node_modules/semver")), path.join(folder, "lib/semver"), { recursive: true });
  const env = { ...process.env, NODE_PATH: path.join(folder, "lib"), NODE_V8_COVERAGE: "counts" };
  assert.equal((await run(t, ["main.cjs"], { program, cwd: folder, env })).status, 0);
  const c8 = [path.join(root, "node_modules/c8/bin/c8.js"), "report", "--temp-directory=counts", "--reporter=json"];
  assert.equal((await run(t, c8, { ...node, cwd: folder })).status, 0);
  const report = JSON.parse(fs.readFileSync(path.join(folder, "coverage/coverage-final.json")));
  return Object.fromEntries(
    Object.values(report).map(({ path: file, fnMap, f, statementMap, s }) => [
      path.relative(folder, file),
      {
        functions: Object.keys(f).map((id) => `${fnMap[id].name} at ${fnMap[id].line}: ${f[id] > 0}`),
        missedLines: Object.keys(s).filter((id) => !s[id]).map((id) => statementMap[id].start.line),
      },
    ]),
  );
}

test("c8 finds the same functions and lines of semver covered as on Node", async (t) => {
  const expected = await semverCoverage(t, process.execPath);
  assert.ok(expected["lib/semver/classes/range.js"].missedLines.length > 0);
  assert.deepEqual(await semverCoverage(t, binary), expected);
});
