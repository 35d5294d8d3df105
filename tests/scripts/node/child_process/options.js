// Children are joined by their streams, limited in bytes, and not steered by a polluted prototype.
// gc-stress: 200
const assert = require("node:assert");
const { exec, spawn, spawnSync } = require("node:child_process");

assert.throws(() => spawn("true", { env: { A: "\0" } }), { code: "ERR_INVALID_ARG_VALUE" });
assert.throws(() => spawn("true", { stdio: ["ipc", "ipc"] }), { code: "ERR_IPC_ONE_PIPE" });
assert.throws(() => spawnSync("true", { killSignal: "SIGNONE" }), { code: "ERR_UNKNOWN_SIGNAL" });

Object.prototype.cwd = "/absent";
const { status } = spawnSync("true");
delete Object.prototype.cwd;
assert.strictEqual(status, 0);

// As nyc does.
const binding = process.binding("spawn_sync");
const plainSpawn = binding.spawn;
binding.spawn = (options) => plainSpawn({ ...options, envPairs: [...options.envPairs, "ADDED=yes"] });
assert.strictEqual(spawnSync("sh", ["-c", "echo $ADDED"], { encoding: "utf8" }).stdout, "yes\n");

const seen = {};
exec("printf é", { maxBuffer: 1 }, (error) => (seen.code = error.code));
const writer = spawn("seq", ["20000"]);
const reader = spawn("wc", ["-l"], { stdio: [writer.stdout, "pipe", "inherit"] });
reader.stdout.on("data", (count) => (seen.lines = Number(count)));
process.on("exit", () => assert.deepStrictEqual(seen, { code: "ERR_CHILD_PROCESS_STDIO_MAXBUFFER", lines: 20000 }));
