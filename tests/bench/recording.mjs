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
 * The least CPU time and peak memory of several runs.
 * @param {string[]} args
 * @param {string} cwd
 * @returns {{ seconds: number, megabytes: number }}
 */
function leastCost(args, cwd) {
  const samples = Array.from({ length: RUNS }, () => measure([path.resolve(binaryArgument), ...args], cwd));
  return {
    seconds: Math.min(...samples.map(({ seconds }) => seconds)),
    megabytes: Math.min(...samples.map(({ megabytes }) => megabytes)),
  };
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
      off: leastCost([driver, count], folder).megabytes,
      on: leastCost([...recordAll, driver, count], folder).megabytes,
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
 * Measures each command on a project of so many files, each with so many functions and characters of comment.
 * @param {number} files
 * @param {number} functions
 * @param {number} padding
 * @returns {Record<string, { seconds: number, megabytes: number }>}
 */
function measureProject(files, functions, padding) {
  const cwd = fs.mkdtempSync(path.join(scratch, "project-"));
  for (let file = 0; file < files; file++) {
    const lines = Array.from({ length: functions }, (_, n) => {
      const name = `f${file}_${n}`;
      return `class C${n} { m(a) { return a; } } function ${name}(x) { const y = { ${name}: [x] }; return y; } ${name}(new C${n}().m(1));\n`;
    });
    fs.writeFileSync(path.join(cwd, `${file}.js`), lines.join("") + "// padding\n".repeat(padding / 11));
  }
  fs.writeFileSync(path.join(cwd, "main.js"), `for (let n = 0; n < ${files}; n++) require("./" + n);`);
  const costs = {
    record: leastCost(["record", "-o", profile, "main.js"], cwd),
    merge: leastCost(["merge", "-o", "merged.json", profile, profile], cwd),
    report: leastCost(["report", profile], cwd),
  };
  for (let file = 0; file < files; file++) {
    const names = Array.from({ length: functions }, (_, n) => `C${n}, f${file}_${n}`);
    fs.appendFileSync(path.join(cwd, `${file}.js`), `module.exports = { ${names.join(", ")} };`);
  }
  leastCost(["record", "-o", profile, "main.js"], cwd);
  return { ...costs, declare: leastCost(["declare", profile, "--out-dir", "types"], cwd) };
}

/** @returns {void} */
function scaling() {
  const projects = { files: (n) => [400 * n, 5, 0], functions: (n) => [1, 2000 * n, 0], "source size": (n) => [1, 5, 5e6 * n] };
  const rows = {};
  for (const [dimension, sizeOf] of Object.entries(projects)) {
    const [small, large] = [1, 10].map((factor) => measureProject(...sizeOf(factor)));
    for (const command of Object.keys(small)) {
      rows[`${command}, ${dimension}`] = {
        "small, s": rounded(small[command].seconds),
        "time ratio": rounded(large[command].seconds / small[command].seconds),
        "memory ratio": rounded(large[command].megabytes / small[command].megabytes),
      };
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
