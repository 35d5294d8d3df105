// The root of the tests that run in this process. It turns the tree into events, and ends the run.
"use strict";

const process = require("process");
const { setImmediate, setTimeout } = require("timers");
const { Test, running } = require("internal/test/tree");

// How long a test without a timeout may wait once nothing keeps the event loop alive.
const PATIENCE_MILLISECONDS = 30_000;

/** @type {Harness | undefined} The one that takes new top-level tests. */
let current;

/**
 * @param {Test} test
 * @returns {object}
 */
function outcomeOf(test) {
  const { name, error, skip, todo, expectFailure, isSuite } = test;
  const details = { duration_ms: test.duration, type: isSuite ? "suite" : "test", ...(error && { error }) };
  const label = typeof expectFailure === "string" ? expectFailure : (expectFailure?.label ?? true);
  const directive = skip ? { skip } : todo ? { todo } : expectFailure && !isSuite && { expectFailure: label };
  const nesting = test.names.length - 1;
  return { name, nesting, testNumber: test.number, testId: test.id, details, ...test.place, ...directive };
}

class Harness {
  testCount = 0;
  /** @type {string | undefined} The test file that is being loaded. */
  entryFile = process.argv[1];
  /** @type {Promise<unknown> | undefined} Until it settles, more tests may be declared. */
  loading;
  /** @type {PromiseWithResolvers<void>} */
  ended = Promise.withResolvers();
  /** @type {Map<Test, number>} How many children of each are reported. It has the tests that are announced. */
  #reportedCounts = new Map();
  #isEnding = false;
  #listeners = Object.entries({
    uncaughtException: (/** @type {unknown} */ error) => this.#onStrayError("uncaughtException", error),
    unhandledRejection: (/** @type {unknown} */ error) => this.#onStrayError("unhandledRejection", error),
    beforeExit: () => this.#onDrained(),
  });

  /**
   * @param {import("./settings").Settings} settings
   * @param {import("./report").Report} report
   * @param {boolean} endsWhenIdle Otherwise it ends when the event loop does.
   */
  constructor(settings, report, endsWhenIdle) {
    this.settings = settings;
    this.report = report;
    this.endsWhenIdle = endsWhenIdle;
    this.root = new Test(this, null, { name: "<root>", body() {}, place: {} });
    this.#reportedCounts.set(this.root, 0);
    for (const [event, listener] of this.#listeners) process.on(event, listener);
    this.outer = current;
    current = this;
  }

  /**
   * @param {string} type
   * @param {Test} test
   */
  announce(type, test) {
    const { name, id: testId, isSuite, place } = test;
    this.report.add(type, { nesting: test.names.length - 1, name, type: isSuite ? "suite" : "test", testId, ...place });
  }

  /** @param {Test} test */
  onComplete(test) {
    /** @type {any} */
    const outcome = outcomeOf(test);
    this.report.add("test:complete", { ...outcome, details: { ...outcome.details, passed: test.error === null } });
    this.reportInOrder();
  }

  /**
   * Reports in the order of declaration, as far as it can without getting ahead of a test that is still running.
   * @param {Test} [parent]
   * @returns {boolean} Whether that was all.
   */
  reportInOrder(parent = this.root) {
    const { report } = this;
    const nesting = parent.names.length;
    for (let index = this.#reportedCounts.get(parent) ?? 0; index < parent.children.length; index++) {
      const test = parent.children[index];
      const { name, id: testId, place, children } = test;
      if (!test.hasStarted) return false;
      if (!this.#reportedCounts.has(test)) {
        this.#reportedCounts.set(test, 0);
        report.add("test:start", { nesting, name, testId, ...place });
      }
      if (!this.reportInOrder(test) || !test.isDone) return false;
      if (children.length > 0) report.add("test:plan", { nesting: nesting + 1, count: children.length, ...place });
      report.add(test.error ? "test:fail" : "test:pass", { ...outcomeOf(test), testNumber: index + 1 });
      for (const message of test.diagnostics)
        report.add("test:diagnostic", { nesting, message, level: "info", ...place });
      this.#reportedCounts.delete(test);
      this.#reportedCounts.set(parent, index + 1);
    }
    return true;
  }

  /**
   * The root's `after` hooks cannot wait for the loop to run dry: they may close what keeps it alive.
   * @returns {Promise<void>}
   */
  async onIdle() {
    const { root } = this;
    if (!root.isIdle || !(this.endsWhenIdle || root.hooks.after.length > 0)) return;
    await this.loading;
    await root.preparation;
    if (!root.isIdle) return;
    if (this.endsWhenIdle) await this.end();
    else await (this.cleanup = root.runHooks(root.hooks.after.splice(0), true));
  }

  /** @returns {import("./tree").Activity | undefined} That of the innermost test that is running. */
  #innermostActivity() {
    let activity;
    for (let /** @type {Test | undefined} */ test = this.root; test;) {
      activity = [...test.activities].at(-1) ?? activity;
      test = test.children.find((child) => child.isEnqueued && !child.isDone);
    }
    return activity;
  }

  /**
   * An error that nothing caught fails the test that caused it.
   * @param {string} event
   * @param {any} error
   */
  #onStrayError(event, error) {
    const activity = running.getStore();
    if (activity === undefined ? current !== this : activity.test.harness !== this) return;
    if (
      activity === undefined &&
      event === "uncaughtException" &&
      !this.root.children.some((test) => test.hasStarted)
    ) {
      // The file itself is broken.
      this.#stopListening();
      return require("internal/process/uncaught").handleUncaught(error, event);
    }
    if (activity?.action.kind && !activity.isOver) return activity.stop(error);
    if (activity && !activity.action.kind && !activity.test.isDone) return activity.test.interrupt(event, error);

    let culprit = "A resource";
    if (activity) {
      /** @type {any} */
      const { file, line, column } = activity.action.place ?? {};
      const where = file ? ` at ${require("path").relative(process.cwd(), file)}:${line}:${column}` : "";
      culprit = `Test ${activity.action.kind ? `hook "${activity.action.kind}"` : `"${activity.test.name}"`}${where}`;
    }
    const shown = error instanceof Error ? String(error) : require("internal/test/failure").show(error);
    const effect = activity
      ? `and would have caused the test to fail, but instead triggered an ${event} event.`
      : `which triggered an ${event} event, caught by the test runner.`;
    const lateness = "generated asynchronous activity after the test ended. This activity created the error";
    this.report.complain(`Error: ${culprit} ${lateness} "${shown}" ${effect}`);
    process.exitCode = 1;
  }

  /** @returns {void} */
  #onDrained() {
    if (!this.root.isIdle && !this.root.children[0].isEnqueued) {
      // A file awaits its own tests at the top level, so they cannot wait until it has loaded.
      this.root.startChildren(true);
      return void setImmediate(() => {});
    }
    const hanging = this.#innermostActivity();
    if (hanging === undefined) return void this.end();
    // It may be waiting for a timer or a handle that does not keep the loop alive, as AbortSignal.timeout's.
    const giveUp = () => {
      const message = "Promise resolution is still pending but the event loop has already resolved";
      if (hanging.test === this.root) hanging.stop(new Error(message));
      else hanging.test.interrupt("cancelledByParent", message);
    };
    if (hanging.timer === undefined) hanging.timer = setTimeout(giveUp, PATIENCE_MILLISECONDS);
    else hanging.timer.ref();
  }

  /** @returns {void} */
  #stopListening() {
    for (const [event, listener] of this.#listeners) process.off(event, listener);
  }

  /** @returns {Promise<void>} */
  async end() {
    if (this.#isEnding) return;
    this.#isEnding = true;
    const { root } = this;
    await this.cleanup;
    await root.runHooks(root.hooks.after.splice(0), true);
    root.startChildren(true);
    const { error } = root;
    if (error !== null && !root.children.some((test) => test.error === error)) {
      // A hook of the root has failed, and no test has been blamed.
      const name = this.entryFile ?? root.name;
      this.report.addLoneTest({ name, file: this.entryFile }, 0, error);
    }
    for (const message of root.diagnostics) this.report.add("test:diagnostic", { nesting: 0, message, level: "info" });
    this.#stopListening();
    if (current === this) current = this.outer;
    this.ended.resolve();
  }
}

/**
 * For a test file that is run by itself, or by --test in a process of its own.
 * @returns {Harness}
 */
function startAlone() {
  const { isChild } = require("internal/test/wire");
  const settings = require("internal/test/settings").readFlags(isChild ? "child" : "alone");
  const { report, flush } = require("internal/test/outputs").openOutputs(settings);
  const harness = new Harness(settings, report, settings.forceExit);
  harness.loading = require("internal/main").mainEvaluation();
  const start = () => harness.root.startChildren(true);
  const setup = settings.globalSetupPath && require("internal/test/global_setup").setUp(settings);
  if (setup) setup.then(start);
  else require("internal/ticks").queueMicrotask(start);
  harness.ended.promise.then(async () => {
    if (setup) await (await setup)();
    if (!report.close()) process.exitCode = 1;
    await flush();
    if (settings.forceExit) process.exit();
  });
  return harness;
}

/** @returns {Test} The one to which a new test or hook belongs. */
function currentTest() {
  const test = running.getStore()?.test;
  // The files that run() loads inside a test have a root of their own.
  if (test !== undefined && (current?.outer !== test.harness || current?.loading === undefined)) return test;
  return (current ?? startAlone()).root;
}

module.exports = { Harness, currentTest };
