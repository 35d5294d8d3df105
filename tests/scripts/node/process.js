// process.env, exitCode, warnings, signals and the current folder.
// gc-stress: 50
const record = require("./fixtures/transcript")(__filename);
process.env.TYPESCOPE_NUMBER = 1;
record(process.env.TYPESCOPE_NUMBER === "1", delete process.env.TYPESCOPE_NUMBER, "TYPESCOPE_NUMBER" in process.env);
process.env.TZ = "Asia/Tokyo";
record(new Date(0).getHours());
record(String(process), process.argv[1] === __filename, require.main === module, process.hrtime(process.hrtime())[0], typeof process.hrtime.bigint());
record.attempt(() => (process.exitCode = "text"));
process.chdir("/");
record(process.cwd());
record.attempt(() => process.chdir("/no such folder"));
record.attempt(() => process.kill(process.pid, "SIGNOPE"));

const alive = setInterval(() => {}, 1000);
record(process.getActiveResourcesInfo().filter((name) => name === "Timeout"));
process.once("SIGUSR2", (name) => record(name) ?? clearInterval(alive));
process.kill(process.pid, "SIGUSR2");
process.on("warning", ({ name, code, message }) => record(name, code, message));
process.emitWarning("expected by this test", { code: "TEST" });
