// A child whose parent has hung up is no longer connected by the time that a send fails.
// gc-stress: 200
const assert = require("node:assert");

if (!process.versions.typescope) return; // Node 20 hangs on this.

if (process.send) {
  process.send("ready");
  require("node:fs").readSync(0, Buffer.alloc(1)); // Until the parent has closed the channel.
  process.on("error", () => process.connected && process.send("that failed"));
  process.send("too late");
} else {
  const child = require("node:child_process").fork(__filename, { stdio: ["pipe", "inherit", "inherit", "ipc"], timeout: 60000 });
  child.on("message", () => child.disconnect()).on("disconnect", () => child.stdin.end());
  child.on("exit", (...outcome) => assert.deepStrictEqual(outcome, [0, null]));
}
