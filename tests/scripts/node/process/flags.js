// Node's flags have their effect, and launchers can ask which there are.
// gc-stress: 500
const assert = require("node:assert");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "flags-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));
const run = (...words) => spawnSync(process.execPath, words, { encoding: "utf8", cwd: folder });

const allowed = process.allowedNodeEnvironmentFlags;
for (const flag of ["no_warnings", "--max-old-space-size=9", "r", "permission"]) assert.ok(allowed.has(flag), flag);
for (const flag of ["--grep", "--r", "--env-file", 7]) assert.ok(!allowed.has(flag), String(flag));

assert.strictEqual(run("--no-opt", "--max-semi-space-size=8", "--title=x", "-p", "process.title").stdout, "x\n");
assert.strictEqual(run("--expose-gc", "--no-expose-gc", "-p", "typeof gc").stdout, "undefined\n");
assert.strictEqual(run("--stack-trace-limit=3", "-p", "Error.stackTraceLimit").stdout, "3\n");
assert.strictEqual(run("--disable-proto=delete", "-p", "({}).__proto__").stdout, "undefined\n");

const warn = "process.emitWarning('careful')";
assert.strictEqual(run("--no-warnings", "-e", warn).stderr, "");
assert.match(run("--no-warnings", "--warnings", "-e", warn).stderr, /Warning: careful/);
assert.strictEqual(run("--redirect-warnings=log", "-e", warn).stderr, "");
assert.match(fs.readFileSync(path.join(folder, "log"), "utf8"), /Warning: careful/);
assert.match(run("--pending-deprecation", "-e", "process.env.A = {}").stderr, /DEP0104/);
assert.match(run("--trace-exit", "-e", "process.exit(3)").stderr, /Exited the environment with code 3/);

const depth = "let depth = 0; try { (function dive() { depth++; dive(); })(); } catch {} depth";
const [shallow, deep] = [200, 2000].map((size) => Number(run(`--stack-size=${size}`, "-p", depth).stdout));
assert.ok(deep > 5 * shallow && shallow > 100, `${shallow} and ${deep}`);

fs.writeFileSync(path.join(folder, "first"), "A=1\nB=1\nPATH=lost\n");
fs.writeFileSync(path.join(folder, "second"), 'B="two words"\n');
const variables = "[process.env.A, process.env.B, process.env.PATH === 'lost'].join()";
const files = ["--env-file=first", "--env-file", "second", "--env-file-if-exists=absent"];
assert.match(run(...files, "-p", variables).stdout, /^1,two words,false$/m);
assert.strictEqual(run("-p", `process.loadEnvFile("second"); process.env.B`).stdout, "two words\n");

const listen = ["--inspect=127.0.0.1:0", "-p", "inspector.url().startsWith('ws:')"];
const unannounced = run("--inspect-publish-uid=http", ...listen);
assert.deepStrictEqual([unannounced.stdout, unannounced.stderr], ["true\n", ""]);

for (const flag of ["--env-file=absent", "--unhandled-rejections=maybe", "--inspect-publish-uid=post", "--no-such"]) {
  const { status, stdout, stderr } = run(flag, "-p", "1");
  assert.deepStrictEqual([status, stdout], [9, ""], flag);
  assert.match(stderr, /absent|--unhandled-rejections|--inspect-publish-uid|--no-such/);
}

fs.symlinkSync(process.execPath, path.join(folder, "node"));
assert.strictEqual(spawnSync(path.join(folder, "node"), ["--version"]).stdout.toString(), `${process.version}\n`);
