// A paused standard input leaves what comes next to a child, and an ended standard output tells its reader at once.
// gc-stress: 500
const assert = require("node:assert");
const { spawn } = require("node:child_process");

if (process.argv[2] === "child") {
  process.stdin.once("data", () => {
    setImmediate(() => {
      process.stdin.pause();
      const reader = spawn("sh", ["-c", 'read line; echo "$line" >&2'], { stdio: ["inherit", "ignore", "inherit"] });
      reader.on("spawn", () => process.stdout.end("ready"));
    });
  });
} else {
  const child = spawn(process.execPath, [__filename, "child"]);
  const seen = { stdout: "", stderr: "" };
  for (const name of Object.keys(seen)) child[name].on("data", (text) => (seen[name] += text));
  child.stdin.write("first\n");
  child.stdout.on("end", () => child.stdin.end("second\n"));
  process.on("exit", () => assert.deepStrictEqual(seen, { stdout: "ready", stderr: "second\n" }));
}
