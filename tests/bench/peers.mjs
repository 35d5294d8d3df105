// typescope beside other engines, on Octane, the pure workloads and start-up. scripts/bench runs it.
// Peers are looked for on the PATH, or named by QJS, JSC and NODE18.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { root } from "../support/suites.mjs";
import { barChart } from "./chart.mjs";
import { geometricMean, measure } from "./measure.mjs";

/**
 * @typedef {import("./measure.mjs").Cost} Cost
 * @typedef {{ label: string, title: string, command: string[], runsNode?: boolean }} Engine
 * @typedef {Record<string, Record<string, Cost>>} Results By program, then by engine.
 */

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "3" }, only: { type: "string" }, chart: { type: "string" } },
});
if (positionals.length !== 1) {
  console.error("usage: scripts/bench OCTANE_DIR [--runs N] [--only LABEL,...] [--chart FILE.svg]");
  process.exit(2);
}

const START_UP_RUNS = 40;
const folder = path.join(root, "build/bench");
const typescope = path.resolve(process.env.TYPESCOPE ?? path.join(root, "build/typescope"));
const { QJS = "qjs", JSC = "jsc", NODE18 = "node18" } = process.env;
const record = ["record", "--include", "**", "-o", "profile.json"];
const v8Types = ["-r", path.join(root, "tests/bench/v8-type-profile.cjs")];

/** @type {Engine[]} */
const engines = [
  { label: "qjs", title: "QuickJS", command: [QJS] },
  { label: "jitless", title: "typescope --jitless", command: [typescope, "--jitless"], runsNode: true },
  { label: "off", title: "typescope", command: [typescope], runsNode: true },
  { label: "record", title: "typescope, every site recorded", command: [typescope, ...record], runsNode: true },
  { label: "node", title: `Node ${process.versions.node.split(".")[0]}`, command: [process.execPath], runsNode: true },
  { label: "node18-types", title: "Node 18, type profile", command: [NODE18, ...v8Types], runsNode: true },
  { label: "jsc", title: "JavaScriptCore", command: [JSC] },
  { label: "jsc-types", title: "JavaScriptCore, type profile", command: [JSC, "--useTypeProfiler=1"] },
].filter(({ label, command }) => (options.only?.split(",").includes(label) ?? true) && !spawnSync(command[0], ["-e", "0"]).error);

/**
 * The engines take turns, so that a busy moment does not fall on one alone. The mean counts: on a shared core a rare run
 * is nearly twice as fast as its neighbours, and the least of a few would show which engine had that luck.
 * @param {string[]} programs
 * @param {Engine[]} competitors
 * @param {number} runs
 * @param {(program: string, stdout: string) => boolean} isRight
 * @returns {Results}
 */
function compete(programs, competitors, runs, isRight) {
  const results = {};
  for (const program of programs) {
    const means = (results[path.parse(program).name] = {});
    for (let run = 0; run < runs; run++) {
      for (const { label, command } of competitors) {
        const { seconds, megabytes, stdout } = measure([...command, program], folder);
        if (!isRight(program, stdout)) throw new Error(`${label} printed the wrong output for ${program}`);
        means[label] ??= { seconds: 0, megabytes: 0 };
        means[label].seconds += seconds / runs;
        means[label].megabytes += megabytes / runs;
      }
    }
  }
  return results;
}

/**
 * @param {Results} results
 * @param {"seconds" | "megabytes"} cost
 * @param {string} label
 * @param {string} reference
 * @returns {number}
 */
function ratio(results, cost, label, reference) {
  return geometricMean(Object.values(results).map((row) => row[label][cost] / row[reference][cost]));
}

/**
 * Prints a Markdown table, with each engine's mean ratio to those of `references` that ran.
 * @param {string} title
 * @param {Results} results
 * @param {"seconds" | "megabytes"} cost
 * @param {string[]} references
 * @returns {void}
 */
function printTable(title, results, cost, references) {
  const labels = Object.keys(Object.values(results)[0]);
  const rows = [
    [title, ...labels],
    ["---", ...labels.map(() => "---:")],
    ...Object.entries(results).map(([name, row]) => [name, ...labels.map((label) => row[label][cost].toFixed(cost === "seconds" ? 3 : 0))]),
    ...references
      .filter((reference) => labels.includes(reference))
      .map((reference) => [`**ratio to ${reference}**`, ...labels.map((label) => ratio(results, cost, label, reference).toFixed(2))]),
  ];
  console.log(`${rows.map((row) => `| ${row.join(" | ")} |`).join("\n")}\n`);
}

execFileSync(process.execPath, [path.join(root, "tests/bench/octane.mjs"), positionals[0], "--emit", path.join(folder, "octane")], { stdio: "inherit" });
const runs = Number(options.runs);
const octanePrograms = fs.readdirSync(path.join(folder, "octane")).map((name) => `octane/${name}`);
const octane = compete(octanePrograms, engines, runs, (_, stdout) => stdout.includes("OCTANE-OK"));
printTable("Octane, CPU seconds", octane, "seconds", ["qjs", "off", "record"]);
printTable("Octane, peak MB", octane, "megabytes", ["node"]);

const nodeEngines = engines.filter(({ runsNode }) => runsNode);
const drivers = fs.readdirSync(folder).filter((name) => /^pure-.*\.cjs$/.test(name));
const expected = (driver) => fs.readFileSync(path.join(folder, driver.replace(".cjs", ".expected.txt")), "utf8");
const workloads = compete(drivers, nodeEngines, runs, (driver, stdout) => stdout === expected(driver));
printTable("Workloads, CPU seconds", workloads, "seconds", ["off", "record"]);
printTable("Workloads, peak MB", workloads, "megabytes", ["node"]);

fs.writeFileSync(path.join(folder, "empty.cjs"), "");
const plainEngines = engines.filter(({ label }) => ["qjs", "off", "node", "jsc"].includes(label));
printTable("Start-up, CPU seconds", compete(["empty.cjs"], plainEngines, START_UP_RUNS, (_, stdout) => !stdout), "seconds", ["node"]);

if (options.chart) {
  const [reference] = engines;
  const bars = engines.map(({ label, title, command }) => ({ label: title, value: ratio(octane, "seconds", label, reference.label), isOurs: command[0] === typescope }));
  fs.writeFileSync(options.chart, barChart(`Octane: CPU time as a ratio to ${reference.title} (shorter is better)`, bars.sort((a, b) => a.value - b.value)));
}
