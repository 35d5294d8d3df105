// On a pipe, standard output says that nothing waits to be written, which is how jest knows that it may exit.
const assert = require("node:assert");
const { execFileSync } = require("node:child_process");

assert.strictEqual(execFileSync(process.execPath, ["-p", "process.stdout.bufferSize"], { encoding: "utf8" }), "0\n");
