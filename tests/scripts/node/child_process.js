// Running other programs: at once, with streams, in a shell, and forked.
// gc-stress: 200
const record = require("./fixtures/transcript")(__filename);
const { exec, execFileSync, execSync, fork, spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const { text } = require("node:stream/consumers");
const { promisify } = require("node:util");

const brief = ({ status, signal, stdout, stderr, error }) => record(status, signal, stdout, stderr, error?.code);
brief(spawnSync("sh", ["-c", "cat; echo $A $PWD >&2; exit 3"], { input: "é", encoding: "utf8", env: { A: 1 }, cwd: "/" }));
brief(spawnSync("sleep", ["9"], { timeout: 20 }));
brief(spawnSync("typescope-no-such-program"));
record(spawnSync("yes", { maxBuffer: 10 }).error.code, execFileSync("wc", ["-c"], { input: Buffer.alloc(1 << 20) }));
record.attempt(() => execSync("echo why >&2; exit 1", { stdio: "pipe" }));

(async () => {
  const upper = spawn("tr", ["a-z", "A-Z"]);
  upper.stdin.end("piped");
  record(...(await Promise.all([text(upper.stdout), once(upper, "close")])));
  const sleeper = spawn("sleep", ["9"]);
  record(sleeper.kill("SIGINT"), await once(sleeper, "exit"), sleeper.kill());
  await once(spawn("typescope-no-such-program"), "spawn").catch(record.error);
  record(await promisify(exec)("echo out; echo err >&2"));
  await promisify(exec)("exit 2").catch(({ code, cmd, killed }) => record(code, cmd, killed));

  const folder = require("./fixtures/folder")({ "child.js": "process.on('message', (m) => process.send([m, process.argv[2]]))" });
  for (const serialization of ["json", "advanced"]) {
    const child = fork(`${folder}/child.js`, ["argument"], { serialization, execArgv: [] });
    child.send({ set: new Set([1]) });
    record((await once(child, "message"))[0]);
    child.disconnect();
    record(await once(child, "exit"), child.connected);
    await new Promise((resolve) => child.send("late", (error) => resolve(record.error(error))));
  }
})();
