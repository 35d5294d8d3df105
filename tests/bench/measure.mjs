// What one run of a command costs. Needs bash and GNU time.
import { spawnSync } from "node:child_process";

// GNU time knows the peak memory, but only bash gives CPU time to the millisecond.
const TIMED = 'TIMEFORMAT="%3U %3S"; time command time -f %M "$@"';

/** @typedef {{ seconds: number, megabytes: number, stdout: string }} Cost */

/**
 * The CPU time and peak memory of the whole process. Throws if it fails.
 * @param {string[]} command
 * @param {string} cwd
 * @returns {Cost}
 */
export function measure(command, cwd) {
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined }; // Node would spend its start-up reading them.
  const { status, stdout, stderr } = spawnSync("bash", ["-c", TIMED, "bash", ...command], { cwd, env, encoding: "utf8", maxBuffer: 1 << 28 });
  if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stderr}`);
  const [kilobytes, user, system] = stderr.trim().split(/\s+/).slice(-3).map(Number);
  return { seconds: user + system, megabytes: kilobytes / 1024, stdout };
}

/**
 * @param {number[]} numbers
 * @returns {number}
 */
export function geometricMean(numbers) {
  return Math.exp(numbers.reduce((sum, number) => sum + Math.log(number), 0) / numbers.length);
}
