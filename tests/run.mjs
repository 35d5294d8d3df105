// Runs the tests against a build, a few processes at a time, and ends with `N passed, N failed`.
//
//   node tests/run.mjs [--build DIR] [--jobs N] [SUITE | PATH]...
//
// A SUITE is a name from suites.mjs. A PATH keeps only the tests in that file or folder.
import { spawn } from "node:child_process";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { root, suites } from "./support/suites.mjs";

const OUTPUT_LINES = 40;

/**
 * Runs a job in a process group of its own, so that nothing it starts outlives it.
 * @param {import("./support/suites.mjs").Job} job
 * @param {NodeJS.ProcessEnv} env
 * @returns {Promise<{ failure: string | null, output: string }>}
 */
function execute(job, env) {
  const [program, ...args] = job.command;
  const child = spawn(program, args, { cwd: root, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const end = () => {
    try {
      process.kill(-child.pid, "SIGKILL");
    } catch {}
  };
  process.on("exit", end);
  let output = "";
  let failure = null;
  const timer = setTimeout(() => {
    failure = `no end after ${job.seconds} s`;
    end();
  }, job.seconds * 1000);
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (text) => (output += text));
  child.on("error", (error) => (failure = error.message)).on("exit", end);
  return new Promise((resolve) => {
    child.on("close", (status, signal) => {
      clearTimeout(timer);
      process.off("exit", end);
      resolve({ failure: failure ?? (status === 0 ? null : (signal ?? `exit status ${status}`)), output });
    });
  });
}

/**
 * Runs a job, prints it if it fails, and adds its tests to the totals.
 * @param {import("./support/suites.mjs").Job} job
 * @param {NodeJS.ProcessEnv} env
 * @param {{ passed: number, failed: number }} totals
 */
async function runJob(job, env, totals) {
  const { failure, output } = await execute(job, env);
  const counts = job.count?.(output) ?? { passed: failure ? 0 : 1, failed: 0 };
  totals.passed += counts.passed;
  const skipped = output.match(/^﹣ .*/gm) ?? [];
  for (const line of skipped) console.log(`skip ${job.path}: ${line.slice(2)}`);
  const problem = failure ?? (counts.passed + skipped.length && !counts.failed ? null : "no test ran, or one failed");
  if (!problem) return;
  totals.failed += Math.max(counts.failed, 1);
  const lines = output.split("\n").filter((line) => line.trim() && !/^(ok |\s*✔|\[ +(RUN|OK) +\])/.test(line));
  console.log([`FAIL ${job.path}: ${problem}`, ...lines.slice(0, OUTPUT_LINES)].join("\n     "));
}

const { values, positionals } = parseArgs({
  options: { build: { type: "string" }, jobs: { type: "string" } },
  allowPositionals: true,
});
const build = path.resolve(values.build ?? path.join(root, "build"));
const binary = path.resolve(process.env.TYPESCOPE ?? path.join(build, "typescope"));
const workers = Number(values.jobs ?? Math.min(os.availableParallelism(), 8));
const names = positionals.filter((word) => Object.hasOwn(suites, word));
const paths = positionals.filter((word) => !names.includes(word)).map((word) => path.relative(root, word));
const env = { ...process.env, TYPESCOPE: binary };
delete env.NODE_OPTIONS;
process.on("SIGINT", () => process.exit(130)).on("SIGTERM", () => process.exit(143));

const total = { passed: 0, failed: 0 };
for (const name of names.length ? names : Object.keys(suites)) {
  const jobs = suites[name]({ build, binary }).filter(
    (job) => !paths.length || paths.some((prefix) => `${job.path}/`.startsWith(`${prefix}/`)),
  );
  if (!jobs.length) continue;
  const totals = { passed: 0, failed: 0 };
  const start = performance.now();
  const work = async () => {
    while (jobs.length) await runJob(jobs.shift(), env, totals);
  };
  await Promise.all(Array.from({ length: workers }, work));
  const seconds = Math.round((performance.now() - start) / 1000);
  console.log(`${name}: ${totals.passed} of ${totals.passed + totals.failed} in ${seconds} s`);
  total.passed += totals.passed;
  total.failed += totals.failed;
}
console.log(`${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.passed > 0 && total.failed === 0 ? 0 : 1;
