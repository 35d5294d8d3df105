// How large profiles get, and how their commands scale. Needs GNU time. scripts/bench has the time that recording adds.
//
//   node tests/bench/recording.mjs BINARY growth FOLDER the pure workloads in FOLDER, with their packages, at ten times the repeat count
//   node tests/bench/recording.mjs BINARY scaling       generated projects, at ten times the size
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { measure } from "./measure.mjs";

const RUNS = Number(process.env.RUNS ?? 3);
const [binaryArgument, mode, folder] = process.argv.slice(2);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "typescope-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));
const profile = path.join(scratch, "profile.json");
const recordAll = ["record", "--include", "**", "-o", profile];

/**
 * The least peak memory of several runs, in megabytes.
 * @param {string[]} args
 * @returns {number}
 */
function leastMemory(args) {
  return Math.min(...Array.from({ length: RUNS }, () => measure([path.resolve(binaryArgument), ...args], folder).megabytes));
}

/**
 * @param {number} number
 * @returns {number}
 */
const rounded = (number) => Number(number.toFixed(2));

/** @returns {void} */
function growth() {
  const rows = {};
  for (const driver of fs.readdirSync(folder).filter((name) => /^pure-.*\.cjs$/.test(name))) {
    const [once, tenfold] = ["1", "10"].map((count) => ({
      off: leastMemory([driver, count]),
      on: leastMemory([...recordAll, driver, count]),
      size: fs.statSync(profile).size,
    }));
    rows[driver] = {
      "profile, kB": once.size >> 10,
      "size ratio": rounded(tenfold.size / once.size),
      "added MB, once": rounded(once.on - once.off),
      "added MB, tenfold": rounded(tenfold.on - tenfold.off),
    };
  }
  console.table(rows);
}

/**
 * Writes a project of so many files, each with so many functions and characters of comment.
 * @param {number} files
 * @param {number} functions
 * @param {number} padding
 * @returns {string} Its folder.
 */
function writeProject(files, functions, padding) {
  const cwd = fs.mkdtempSync(path.join(scratch, "project-"));
  for (let file = 0; file < files; file++) {
    const lines = Array.from({ length: functions }, (_, n) => {
      const name = `f${file}_${n}`;
      return `class C${n} { m(a) { return a; } } function ${name}(x) { const y = { ${name}: [x] }; return y; } ${name}(new C${n}().m(1));\n`;
    });
    const names = Array.from({ length: functions }, (_, n) => `C${n}, f${file}_${n}`);
    const comment = "// padding\n".repeat(padding / 11);
    fs.writeFileSync(path.join(cwd, `${file}.js`), `${lines.join("")}${comment}module.exports = { ${names.join(", ")} };`);
  }
  fs.writeFileSync(path.join(cwd, "main.js"), `for (let n = 0; n < ${files}; n++) require("./" + n);`);
  return cwd;
}

/**
 * One run on the large project, amid ten on the small one. Both sides then take as long, and meet the same noise:
 * the least of a few runs would favour the short one.
 * @param {string[]} args
 * @param {string} small
 * @param {string} large
 * @returns {{ "small, s": number, "time ratio": number, "memory ratio": number }}
 */
function compareSizes(args, small, large) {
  const folders = [...Array(5).fill(small), large, ...Array(5).fill(small)];
  const costs = folders.map((cwd) => measure([path.resolve(binaryArgument), ...args], cwd));
  const [tenfold] = costs.splice(5, 1);
  const seconds = costs.reduce((sum, cost) => sum + cost.seconds, 0) / costs.length;
  return {
    "small, s": rounded(seconds),
    "time ratio": rounded(tenfold.seconds / seconds),
    "memory ratio": rounded(tenfold.megabytes / costs[0].megabytes),
  };
}

/**
 * Prints the median round of each command.
 * @returns {void}
 */
function scaling() {
  const projects = { files: (n) => [400 * n, 5, 0], functions: (n) => [1, 2000 * n, 0], "source size": (n) => [1, 5, 5e6 * n] };
  const commands = [
    ["record", "-o", "profile.json", "main.js"],
    ["merge", "-o", "merged.json", "profile.json", "profile.json"],
    ["report", "profile.json"],
    ["declare", "profile.json", "--out-dir", "types"],
  ];
  const rows = {};
  for (const [dimension, sizeOf] of Object.entries(projects)) {
    const [small, large] = [1, 10].map((factor) => writeProject(...sizeOf(factor)));
    for (const args of commands) {
      const rounds = Array.from({ length: RUNS }, () => compareSizes(args, small, large));
      rows[`${args[0]}, ${dimension}`] = rounds.sort((a, b) => a["time ratio"] - b["time ratio"])[RUNS >> 1];
    }
  }
  console.table(rows);
}

const modes = { growth, scaling };
if (Object.hasOwn(modes, mode) && (folder || mode === "scaling")) {
  modes[mode]();
} else {
  console.error("usage: recording.mjs BINARY growth FOLDER | scaling");
  process.exitCode = 2;
}
