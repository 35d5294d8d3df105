// The CPU time of real projects' tests under `typescope record`, beside the same command on Node 24 with no profiler.
//
//   NODE24=/path/to/node node projects.mjs FOLDER [--runs N] [--table FILE] [NAME...]
//
// FOLDER has the checkouts that tests/checks/projects.tsv describes. Each command runs in a network namespace that has
// only loopback, and must pass as many tests as the table says. A first run of each engine warms the runner's caches.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs, stripVTControlCharacters } from "node:util";
import { root } from "../support/suites.mjs";
import { geometricMean, measure } from "./measure.mjs";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" }, table: { type: "string" } },
});
const [folder, ...names] = positionals;
if (!folder || !process.env.NODE24) {
  console.error("usage: NODE24=/path/to/node scripts/bench --projects FOLDER [--runs N] [--table FILE] [NAME...]");
  process.exit(2);
}

const typescope = path.resolve(process.env.TYPESCOPE ?? path.join(root, "build/typescope"));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "typescope-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));
fs.symlinkSync(path.resolve(process.env.NODE24), path.join(scratch, "node"));
const asRoot = process.getuid?.() === 0 ? [] : ["--map-root-user"];
const SET_UP = 'ip link set lo up && PATH=$0:$PWD/node_modules/.bin:$PATH && timeout -k 5 240 "$@" 2>&1 </dev/null; true';
const engines = { node: [], record: [typescope, "record", "-o", path.join(scratch, "profile.json"), "--"] };

/**
 * @param {string[]} prefix
 * @param {string[]} row Of the table.
 * @returns {number} CPU seconds.
 */
function runProject(prefix, [repository, , command, count, pattern]) {
  fs.rmSync(path.join(scratch, "profile.json"), { force: true });
  const isolated = ["unshare", "--net", ...asRoot, "sh", "-c", SET_UP, scratch, ...prefix, "sh", "-c", command];
  const { seconds, stdout } = measure(isolated, path.join(folder, path.basename(repository)));
  const passed = [...stripVTControlCharacters(stdout).matchAll(new RegExp(pattern, "gm"))].at(-1)?.[1] ?? 0;
  if (Number(passed) < Number(count)) throw new Error(`${repository}: ${passed} of ${count} tests passed\n${stdout.slice(-2000)}`);
  return seconds;
}

const rows = fs
  .readFileSync(options.table ?? path.join(root, "tests/checks/projects.tsv"), "utf8")
  .split("\n")
  .filter((line) => line && !line.startsWith("#"))
  .map((line) => line.split("\t"))
  .filter(([repository]) => !names.length || names.includes(path.basename(repository)));
const runs = Number(options.runs);
const ratios = [];
console.log("| project, CPU seconds | node | record | ratio |\n| --- | ---: | ---: | ---: |");
for (const row of rows) {
  const means = { node: 0, record: 0 };
  for (let run = 0; run <= runs; run++) {
    for (const [label, prefix] of Object.entries(engines)) means[label] += runProject(prefix, row) * (run ? 1 / runs : 0);
  }
  ratios.push(means.record / means.node);
  console.log(`| ${path.basename(row[0])} | ${means.node.toFixed(2)} | ${means.record.toFixed(2)} | ${ratios.at(-1).toFixed(2)} |`);
}
console.log(`| **geometric mean** | | | ${geometricMean(ratios).toFixed(2)} |`);
