// What the test runner can run: each suite lists its jobs, a process each.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

/**
 * @typedef {object} Job
 * @property {string} path The test's file or folder, below the root.
 * @property {string[]} command
 * @property {number} seconds
 * @property {(output: string) => { passed: number, failed: number }} [count] Without it, the job is one test.
 * @typedef {{ build: string, binary: string }} Target
 */

export const root = fileURLToPath(new URL("../..", import.meta.url));
const node = [process.execPath];

/**
 * The files below a folder whose paths match, but for those in a `fixtures` folder.
 * @param {string} folder
 * @param {RegExp} pattern
 * @returns {string[]}
 */
export function filesIn(folder, pattern) {
  if (!fs.existsSync(path.join(root, folder))) return [];
  return fs
    .readdirSync(path.join(root, folder), { recursive: true })
    .map((name) => path.join(folder, name))
    .filter((file) => pattern.test(file) && !/\/(fixtures|node_modules)\//.test(file))
    .sort();
}

/**
 * Reads a job's counts from the last match of each pattern in its output.
 * @param {RegExp} passed
 * @param {RegExp} failed
 * @returns {Job["count"]}
 */
function counter(passed, failed) {
  const read = (output, pattern) => Number([...output.matchAll(pattern)].at(-1)?.[1] ?? 0);
  return (output) => ({ passed: read(output, passed), failed: read(output, failed) });
}

/**
 * The script tests. A line `// flags: ...` in one adds flags, and `// gc-stress: N` makes it collect
 * at every Nth allocation only.
 * @param {(source: string) => string[]} flagsFor
 * @returns {(target: Target) => Job[]}
 */
function scripts(flagsFor) {
  return ({ binary }) =>
    filesIn("tests/scripts", /\.[cm]?js$/).map((file) => {
      const source = fs.readFileSync(path.join(root, file), "utf8");
      const flags = /^\/\/ flags: (.*)$/im.exec(source)?.[1].split(" ") ?? [];
      return { path: file, command: [binary, ...flagsFor(source), ...flags, file], seconds: 120 };
    });
}

/**
 * The node:test files of a folder.
 * @param {string} folder
 * @returns {() => Job[]}
 */
function nodeTests(folder) {
  return () =>
    filesIn(folder, /\.test\.mjs$/).map((file) => ({
      path: file,
      command: [...node, "--test-reporter=spec", file],
      seconds: 900,
      count: counter(/^ℹ pass (\d+)/gm, /^ℹ fail (\d+)/gm),
    }));
}

/**
 * A program that holds the binary against a set of cases, and ends with `N passed, N failed`.
 * @param {string} cases
 * @param {...string} command
 * @returns {Job}
 */
function check(cases, ...command) {
  return { path: cases, command, seconds: 600, count: counter(/^(\d+) passed,/gm, / (\d+) failed$/gm) };
}

/** @type {Record<string, (target: Target) => Job[]>} */
export const suites = {
  unit: ({ build }) =>
    filesIn("tests/unit", /^tests\/unit\/[^/]+\/[^/]+\.c$/).map((file) => ({
      path: file,
      command: [path.join(build, "tests", `test_${file.slice("tests/unit/".length, -2).replace("/", "_")}`)],
      seconds: 120,
      count: counter(/PASSED +\] (\d+) test/g, /FAILED +\] (\d+) test/g),
    })),
  fuzz: ({ build }) =>
    filesIn("tests/fuzz/targets", /\.c$/).map((file) => {
      const name = path.basename(file, ".c");
      const program = path.join(build, "tests/fuzz", `fuzz_${name}`);
      const mutations = name === "protocol" ? "500" : "5000"; // Each session makes a Vm.
      return { path: file, command: [program, mutations, ...filesIn(`tests/fuzz/seeds/${name}`, /\.(txt|bin)$/)], seconds: 120 };
    }),
  project: nodeTests("tests/project"),
  scripts: scripts(() => []),
  "gc-stress": scripts((source) => [`--gc-stress=${/^\/\/ gc-stress: (\d+)/m.exec(source)?.[1] ?? 1}`]),
  "jit-always": scripts(() => ["--jit-always"]),
  protocol: nodeTests("tests/protocol"),
  cli: nodeTests("tests/cli"),
  "test262-runner": nodeTests("tests/test262"),
  package: nodeTests("tests/package"),
  web: nodeTests("tests/web"),
  checks: ({ binary }) => {
    const typeCases = "tests/checks/type-profile-cases";
    return [
      check("tests/workloads", "tests/checks/check-workloads", binary, "tests/workloads"),
      check("tests/checks/node-cases", "tests/checks/check-node-cases", binary, "tests/checks/node-cases"),
      check("tests/checks/command-cases", "tests/checks/check-commands", binary, "tests/checks/command-cases"),
      check(typeCases, ...node, "tests/checks/check-type-profile.mjs", binary, typeCases),
      // A recording follows its children, so this runs each workload with every site recorded.
      check("tests/workloads/recorded", binary, "record", "--include", "**", "-o", "/dev/null", "--",
        "tests/checks/check-workloads", binary, "tests/workloads", "pure-"),
      check("tests/checks/site-cases", ...node, "tests/checks/check-sites.mjs", binary, "tests/checks/site-cases"),
      check("tests/checks/inference-cases", "tests/checks/check-inference", binary, "tests/checks/inference-cases"),
      // The other libraries would take it past a minute.
      check("tests/checks/check-workload-typings", "tests/checks/check-workload-typings", binary,
        "handlebars", "js-yaml", "marked", "moment", "semver"),
      check("tests/checks/check-devtools.mjs", ...node, "tests/checks/check-devtools.mjs", binary),
    ];
  },
};
