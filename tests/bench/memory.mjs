// Measures what a program may count on when memory is short. docs/limits.md quotes it.
//
//   node tests/bench/memory.mjs BINARY limit | contexts | bigint
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { folderWith } from "../support/inspector.mjs";
import { BIGINT_WORK, CONTEXTS, GROWING } from "../support/memory_programs.mjs";

const [binary, measurement] = process.argv.slice(2);
const program = path.resolve(binary);
const cleanups = [];
const scope = { after: (cleanup) => cleanups.push(cleanup) };

/**
 * Runs `source` as main.js. Gives the outcome, and its peak resident size in MiB.
 * @param {string} source
 * @param {string[]} flags
 */
function runMeasured(source, flags) {
  const cwd = folderWith(scope, { "main.js": source });
  const outcome = spawnSync("time", ["-f", "%M", "-o", "peak", program, ...flags, "main.js"], { cwd, encoding: "utf8" });
  return { ...outcome, peak: Number(fs.readFileSync(path.join(cwd, "peak"), "utf8").trim().split("\n").at(-1)) / 1024 };
}

const measurements = {
  limit() {
    const empty = runMeasured("require('node:v8')", []).peak;
    for (const limit of [64, 256]) {
      for (const [name, source] of Object.entries(GROWING)) {
        const { status, stdout, peak } = runMeasured(source, [`--max-old-space-size=${limit}`]);
        const heap = Number(stdout.trim().split("\n").at(-1)) / 2 ** 20;
        const ratios = `heap ${(heap / limit).toFixed(2)}, resident beyond an empty run ${((peak - empty) / limit).toFixed(2)}`;
        console.log(`${limit} MiB, ${name}: status ${status}, ${ratios} of the limit`);
      }
    }
  },

  contexts() {
    for (const flags of [[], ["record"]]) {
      for (const name of ["`made${count}.js`", "__filename"]) {
        const { status, stdout, stderr } = runMeasured(CONTEXTS(10000, name), [...flags, "--expose-gc"]);
        if (status !== 0) throw new Error(`It ended with status ${status}:\n${stderr}`);
        const sizes = stdout.trim().split("\n").map((line) => (JSON.parse(line).rss / 2 ** 20).toFixed(0));
        console.log(`${flags[0] ?? "plain"}, named ${name}: ${sizes.join(", ")} MiB resident after each fifth`);
      }
    }
  },

  bigint() {
    const tally = {};
    for (let megabytes = 16; megabytes <= 160; megabytes += 16) {
      const { status, stdout } = runMeasured(BIGINT_WORK(megabytes, 2 ** 25), ["--max-old-space-size=256"]);
      for (const word of [`status ${status}`, ...stdout.split("\n").filter(Boolean)]) tally[word] = (tally[word] ?? 0) + 1;
    }
    console.log(tally);
  },
};

try {
  measurements[measurement]();
} finally {
  for (const cleanup of cleanups) cleanup();
}
