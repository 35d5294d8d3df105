// --test and run(): finds the test files, and runs each in a process of its own.
// @ts-nocheck
"use strict";

const { elapsed } = require("native:process");
const { spawn } = require("child_process");
const fs = require("fs");
const path = require("path");
const process = require("process");
const { createInterface } = require("readline");
const { flagValues } = require("internal/flags");
const { CHILD_VARIABLE, EVENT_MARK, Report, openReport, unpackEvent } = require("internal/test/report");

const SCRIPT_NAME = /\.[cm]?js$/;
const TEST_NAME = /^test\.[cm]?js$|^test-.|.[.\-_]test\.[cm]?js$/;

/**
 * @param {string} folder
 * @param {boolean} isInTestFolder There, every script is a test.
 * @returns {string[]}
 */
function findTests(folder, isInTestFolder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory())
      return entry.name === "node_modules" ? [] : findTests(file, isInTestFolder || entry.name === "test");
    return SCRIPT_NAME.test(entry.name) && (isInTestFolder || TEST_NAME.test(entry.name)) ? [file] : [];
  });
}

/**
 * @param {string[]} given Files and folders. None means the current folder.
 * @returns {string[]}
 */
function listFiles(given) {
  const expand = (file) =>
    fs.statSync(file).isDirectory() ? findTests(file, given.length > 0 && path.basename(file) === "test") : [file];
  return [...new Set((given.length > 0 ? given : ["."]).flatMap((each) => expand(path.resolve(each))))].sort();
}

/**
 * A file that declares no test, or ends badly, counts as a test itself.
 * @param {string} file
 * @param {number} duration
 * @param {number | string} status
 * @returns {object[]}
 */
function eventsOfFile(file, duration, status) {
  const cause = `test failed: its process ended with ${status}`;
  const error =
    status === 0
      ? undefined
      : Object.assign(new Error(cause), { code: "ERR_TEST_FAILURE", failureType: "testCodeFailure", cause });
  const data = { name: file, file, nesting: 0 };
  return [
    { type: "test:start", data },
    { type: error ? "test:fail" : "test:pass", data: { ...data, details: { duration_ms: duration, error } } },
  ];
}

/**
 * @param {string} file
 * @param {string[]} flags
 * @param {(event: object) => void} emit
 * @returns {Promise<void>}
 */
async function runFile(file, flags, emit) {
  const start = elapsed();
  const child = spawn(process.execPath, [...flags, file], {
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, [CHILD_VARIABLE]: "1" },
  });
  const seen = new Set();
  for (const name of ["stdout", "stderr"]) {
    createInterface({ input: child[name] }).on("line", (line) => {
      const [output, packed] = line.split(EVENT_MARK);
      if (output !== "" || packed === undefined) emit({ type: `test:${name}`, data: { file, message: `${output}\n` } });
      if (packed === undefined) return;
      const event = unpackEvent(packed);
      if (!event.data.todo) seen.add(event.type);
      emit(event);
    });
  }
  const status = await new Promise((resolve) =>
    child.on("error", ({ code }) => resolve(code)).on("close", (code, signal) => resolve(code ?? signal)),
  );
  if (status === 0 ? !seen.has("test:start") : !seen.has("test:fail"))
    eventsOfFile(file, elapsed() - start, status).forEach(emit);
}

/**
 * Several run at once, and are reported in order.
 * @param {string[]} files
 * @param {string[]} flags
 * @param {number} concurrency
 * @param {Report} report
 * @returns {Promise<Report>}
 */
async function runFiles(files, flags, concurrency, report) {
  const runs = files.map((file) => ({ file, events: [], isDone: false }));
  let reporting = 0;
  const flush = () => {
    for (; reporting < runs.length; reporting++) {
      for (const { type, data } of runs[reporting].events.splice(0)) report.add(type, data);
      if (!runs[reporting].isDone) break;
    }
  };
  const unstarted = runs.values();
  const work = async () => {
    for (const run of unstarted) {
      await runFile(run.file, flags, (event) => (run.events.push(event), flush()));
      run.isDone = true;
      flush();
    }
  };
  await Promise.all(Array.from({ length: Math.min(concurrency, runs.length) }, work));
  return report.close();
}

/** @returns {string[]} This process's flags, but for those that are the runner's own. */
function childFlags() {
  const takesValue = (word) => /^--test-(?:reporter|reporter-destination|concurrency)$/.test(word);
  return process.execArgv.filter(
    (word, index, all) => word !== "--test" && !takesValue(word.split("=")[0]) && !takesValue(all[index - 1]),
  );
}

/** @returns {number} */
function defaultConcurrency() {
  return Math.max(require("os").availableParallelism() - 1, 1);
}

/** @returns {void} */
exports.start = () => {
  const given = process.argv.slice(1);
  const missing = given.find((file) => !fs.existsSync(file));
  if (missing !== undefined) {
    process.stderr.write(`Could not find '${path.resolve(missing)}'\n`);
    process.exit(1);
  }
  const concurrency = Number(flagValues("--test-concurrency").at(-1)) || defaultConcurrency();
  runFiles(listFiles(given), childFlags(), concurrency, openReport()).then(
    ({ hasFailed }) => (process.exitCode = hasFailed ? 1 : 0),
  );
};

/**
 * @param {{files?: string[], concurrency?: number | boolean, only?: boolean, timeout?: number, testNamePatterns?:
 *   unknown, setup?: Function}} [options]
 * @returns {object} A stream of events.
 */
exports.run = ({ files, concurrency = 1, only, timeout = Infinity, testNamePatterns = [], setup } = {}) => {
  const events = new (require("stream").Readable)({ objectMode: true, read() {} });
  const report = new Report([(event) => (event && events.emit(event.type, event.data), events.push(event))]);
  const flags = [...childFlags(), ...[testNamePatterns].flat().map((pattern) => `--test-name-pattern=${pattern}`)];
  if (only) flags.push("--test-only");
  if (timeout < Infinity) flags.push(`--test-timeout=${timeout}`);
  const count = concurrency === true ? defaultConcurrency() : concurrency || 1;
  Promise.resolve(setup?.(events)).then(() =>
    runFiles(files?.map((file) => path.resolve(file)) ?? listFiles([]), flags, count, report),
  );
  return events;
};
