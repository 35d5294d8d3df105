// The ways in which a process ends: rejections, failing listeners, finalizers, reports, and being replaced.
// gc-stress: 500
const assert = require("node:assert");
const { spawnSync } = require("node:child_process");

const run = (source, ...flags) => spawnSync(process.execPath, [...flags, "-e", source], { encoding: "utf8" });

const statuses = { throw: 1, strict: 1, warn: 0, "warn-with-error-code": 1, none: 0 };
for (const [mode, expected] of Object.entries(statuses)) {
  const { status, stderr } = run("Promise.reject(new Error('lost'))", `--unhandled-rejections=${mode}`);
  assert.deepStrictEqual([status, stderr.includes("Error: lost")], [expected, mode !== "none"], mode);
}
assert.match(run("Promise.reject(7)").stderr, /ERR_UNHANDLED_REJECTION/);
assert.strictEqual(run("process.on('uncaughtException', () => { throw 2; }); throw 1").status, 7);
assert.strictEqual(run("process.exitCode = '5'; console.log(typeof process.exitCode)").stdout, "number\n");

const finalized = run(`globalThis.kept = { name: "kept" };
  const dropped = {};
  process.finalization.register(kept, (target, event) => console.log(target.name, event));
  process.finalization.register(dropped, () => console.log("dropped"));
  process.finalization.unregister(dropped);`);
assert.strictEqual(finalized.stdout, "kept exit\n");

const replaced = run(`process.on("exit", () => console.log("exit"));
  process.execve("/bin/sh", ["sh", "-c", "echo $WORD; exit 4"], { WORD: "replaced" });`);
assert.deepStrictEqual([replaced.stdout, replaced.status], ["replaced\n", 4]);
assert.throws(() => process.execve("/bin/sh", ["a\0b"]), { code: "ERR_INVALID_ARG_VALUE" });

const reportFlags = ["--report-uncaught-exception", "--report-filename=stdout", "--report-exclude-env"];
const report = JSON.parse(run("throw new Error('boom')", ...reportFlags).stdout);
assert.match(JSON.stringify(report.javascriptStack), /Error: boom/);
assert.strictEqual(report.environmentVariables, undefined);
assert.match(process.report.getReport().header.glibcVersionRuntime, /^2\.\d+$/);
assert.throws(() => (process.report.compact = "yes"), { code: "ERR_INVALID_ARG_TYPE" });

process.setuid(process.getuid());
assert.throws(() => process.setgid("no such group"), { code: "ERR_UNKNOWN_CREDENTIAL" });
assert.throws(() => process.setgroups([-1]), { code: "ERR_OUT_OF_RANGE" });
