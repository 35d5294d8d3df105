// Runs each test file in a process of its own. Several run at once, and are reported in order.
"use strict";

const { elapsed } = require("native:process");
const { spawn } = require("child_process");
const path = require("path");
const process = require("process");
const { testFailure } = require("internal/test/failure");
const { CHILD_VARIABLE, readLine } = require("internal/test/wire");
const { addAbortListener } = /** @type {any} */ (require("events"));

/** @typedef {import("./settings").Settings} Settings */

// The runner's own flags, and those that it passes on from its settings.
const OWN_SWITCH = /^--(?:test|watch|test-only|test-force-exit|experimental-test-coverage)$/;
const OWN_OPTION =
  /^--(?:experimental-)?test-(?:reporter|concurrency|shard|isolation|global|coverage-|timeout|\w+-pattern)/;
const INSPECT_FLAG = /^--inspect(?:-brk|-wait)?(?:=|$)/;
// Whoever debugs must see these at once, whatever the reporter.
const INSPECTOR_NOTICE = /^(?:Debugger (?:listening|attached|ending)|For help, see:|Waiting for the debugger)/;
// These say when things happen, so they wait for no earlier file.
const PROMPT_EVENTS = ["test:enqueue", "test:dequeue", "test:complete"];

/**
 * @param {Settings} settings
 * @returns {string[]}
 */
function childFlags({ only, forceExit, timeout, testNamePatterns, testSkipPatterns, inspectPort, execArgv }) {
  const flags = [];
  for (let index = 0; index < process.execArgv.length; index++) {
    const word = process.execArgv[index];
    const takesValue = OWN_OPTION.test(word) || /^(?:-e|-p|-pe|--eval|--print)(?:=|$)/.test(word);
    if (takesValue && !word.includes("=")) index++;
    if (!takesValue && !OWN_SWITCH.test(word)) flags.push(word);
  }
  if (only) flags.push("--test-only");
  if (forceExit) flags.push("--test-force-exit");
  if (timeout < Infinity) flags.push(`--test-timeout=${timeout}`);
  for (const pattern of testNamePatterns) flags.push(`--test-name-pattern=${pattern}`);
  for (const pattern of testSkipPatterns) flags.push(`--test-skip-pattern=${pattern}`);
  const port = typeof inspectPort === "function" ? inspectPort() : inspectPort;
  if (port !== undefined) flags.push(`--inspect-port=${port}`);
  return [...flags, ...execArgv];
}

/**
 * @param {any} stream
 * @param {(line: string, ending: string) => void} onLine
 */
function forEachLine(stream, onLine) {
  let rest = "";
  stream.setEncoding("utf8").on("data", (/** @type {string} */ text) => {
    const lines = text.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) onLine(line, "\n");
  });
  stream.on("end", () => rest !== "" && onLine(rest, "\n"));
}

/** One process, and what it has said. */
class FileRun {
  /** @type {(() => void)[]} What is to be reported once the files before it are. */
  held = [];
  isDone = false;
  /** @type {string[] | undefined} The files that it loaded, in watch mode. */
  dependencies;
  #hasTests = false;
  #hasFailure = false;
  /** @type {import("./report").TestEvent[]} Tests that have started, and have not ended. */
  #unfinished = [];

  /**
   * @param {string[]} names The file, or several that share a process.
   * @param {number} number
   * @param {Settings} settings
   * @param {import("./report").Report} report
   */
  constructor(names, number, settings, report) {
    this.names = names;
    this.settings = settings;
    this.report = report;
    this.subject = { name: names[0], testId: number, line: 1, column: 1, file: path.resolve(settings.cwd, names[0]) };
    report.add("test:enqueue", { nesting: 0, type: "test", ...this.subject });
  }

  /** @param {import("./report").TestEvent} event */
  #receive(event) {
    const { type, data } = event;
    if (type === "dependencies") return void (this.dependencies = data.files);
    if (PROMPT_EVENTS.includes(type)) return this.report.add(type, data);
    if (type === "test:start") this.#unfinished.push(event);
    if (type === "test:pass" || type === "test:fail") {
      this.#unfinished.pop();
      this.#hasTests = true;
      this.#hasFailure ||= type === "test:fail" && !data.todo && !data.skip;
    }
    return void this.held.push(() => this.report.add(type, data));
  }

  /**
   * @param {number} workerId
   * @param {() => void} onOutput
   * @returns {Promise<Error | undefined>} Why the process failed.
   */
  #spawn(workerId, onOutput) {
    const { cwd, signal, watch, argv, env = process.env, coverageFolder } = this.settings;
    const sharing = this.settings.isolation === "none" ? ["--test", "--test-isolation=none"] : [];
    const variables = { NODE_TEST_CONTEXT: "child-v8", NODE_TEST_WORKER_ID: `${workerId}` };
    const child = spawn(process.execPath, [...childFlags(this.settings), ...sharing, ...this.names, ...argv], {
      cwd,
      stdio: ["ignore", "pipe", "pipe"],
      env: {
        ...(this.settings.colors && { FORCE_COLOR: "1" }),
        ...env,
        ...variables,
        ...(coverageFolder && { NODE_V8_COVERAGE: coverageFolder }),
        [CHILD_VARIABLE]: watch ? "watched" : "1",
      },
    });
    for (const name of /** @type {const} */ (["stdout", "stderr"])) {
      forEachLine(child[name], (line, ending) => {
        if (name === "stderr" && INSPECTOR_NOTICE.test(line)) return void process.stderr.write(line + ending);
        const { output, event } = readLine(line);
        const message = event ? output : output + ending;
        if (message !== "") this.#receive({ type: `test:${name}`, data: { file: this.subject.file, message } });
        if (event) this.#receive(event);
        onOutput();
      });
    }
    const stop = signal && addAbortListener(signal, () => child.kill("SIGKILL"));
    return new Promise((resolve) => {
      child.on("error", (/** @type {Error} */ error) => resolve(testFailure("testCodeFailure", error)));
      child.on("close", (/** @type {number | null} */ exitCode, /** @type {string | null} */ killedBy) => {
        stop?.[Symbol.dispose]();
        if (exitCode === 0) return resolve(undefined);
        if (signal?.aborted) return resolve(testFailure("testAborted", signal.reason));
        return resolve(Object.assign(testFailure("testCodeFailure", "test failed"), { exitCode, signal: killedBy }));
      });
    });
  }

  /**
   * @param {number} workerId
   * @param {() => void} onOutput
   * @returns {Promise<void>}
   */
  async run(workerId, onOutput) {
    const { report, subject } = this;
    const { signal } = this.settings;
    const start = elapsed();
    report.add("test:dequeue", { nesting: 0, type: "test", ...subject });
    const error = signal?.aborted ? testFailure("testAborted", signal.reason) : await this.#spawn(workerId, onOutput);
    const duration = elapsed() - start;
    // A process that dies in a suite leaves it open, which would misplace all that follows.
    for (const { data } of this.#unfinished.splice(0).reverse()) {
      const cause = testFailure("cancelledByParent", "test did not finish before its process ended");
      this.held.push(() =>
        report.add("test:fail", { ...data, details: { duration_ms: 0, type: "test", error: cause } }),
      );
    }
    const details = { duration_ms: duration, type: "test", passed: !error, ...(error && { error }) };
    report.add("test:complete", { nesting: 0, testNumber: subject.testId, details, ...subject });
    // A file that declares no test, or ends badly for no test's fault, counts as a test itself.
    if (error ? !this.#hasFailure : !this.#hasTests) this.held.push(() => report.addLoneTest(subject, duration, error));
    this.isDone = true;
    onOutput();
  }
}

/**
 * @param {string[]} files
 * @param {Settings} settings
 * @param {import("./report").Report} report
 * @returns {Promise<FileRun[]>}
 */
exports.runInProcesses = async (files, settings, report) => {
  const groups = settings.isolation === "none" && files.length > 0 ? [files] : files.map((file) => [file]);
  const runs = groups.map((names, index) => new FileRun(names, index + 1, settings, report));
  let reporting = 0;
  const flush = () => {
    for (; reporting < runs.length; reporting++) {
      for (const add of runs[reporting].held.splice(0)) add();
      if (!runs[reporting].isDone) break;
    }
  };
  const unstarted = runs.values();
  /** @type {(_: unknown, index: number) => Promise<void>} */
  const work = async (_, index) => {
    for (const run of unstarted) await run.run(index + 1, flush);
  };
  let { concurrency } = settings;
  if (
    settings.inspectPort === undefined &&
    process.execArgv.some((/** @type {string} */ word) => INSPECT_FLAG.test(word))
  ) {
    const advice = "Use the inspectPort option to run with concurrency";
    process.emitWarning(`Using the inspector with --test forces running at a concurrency of 1. ${advice}`);
    concurrency = 1;
  }
  const limit = concurrency === true ? Math.max(require("os").availableParallelism() - 1, 1) : concurrency || 1;
  await Promise.all(Array.from({ length: Math.min(limit, runs.length) }, work));
  return runs;
};
