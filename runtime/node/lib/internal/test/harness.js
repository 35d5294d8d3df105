// The root of a process's tests. It turns the tree into events, in the order of declaration, and ends the run.
// @ts-nocheck
"use strict";

const process = require("process");
const { setImmediate } = require("timers");
const { Test, running } = require("internal/test/tree");
const { openReport } = require("internal/test/report");

const report = openReport();
const root = new Test(null, { name: "<root>" }, onProgress);
let isEnding = false;

/**
 * @param {Test} test
 * @param {number} testNumber
 */
function reportOutcome(test, testNumber) {
  const { name, nesting, skip, todo, error, location } = test;
  const place = { nesting, file: location?.name, line: location?.line, column: location?.column };
  const details = { duration_ms: test.duration, ...(test.isSuite && { type: "suite" }), ...(error && { error }) };
  if (test.children.length > 0)
    report.add("test:plan", { ...place, nesting: nesting + 1, count: test.children.length });
  report.add(error ? "test:fail" : "test:pass", {
    ...place,
    name,
    testNumber,
    details,
    ...(skip ? { skip } : todo && { todo }),
  });
  for (const message of test.diagnostics) report.add("test:diagnostic", { ...place, message });
}

/**
 * Reports as far as it can without getting ahead of a test that is still running.
 * @param {Test} parent
 * @returns {boolean} Whether that was all.
 */
function reportChildren(parent) {
  for (parent.reportedCount ??= 0; parent.reportedCount < parent.children.length; parent.reportedCount++) {
    const test = parent.children[parent.reportedCount];
    if (!test.hasStarted) return false;
    if (!test.isAnnounced)
      report.add("test:start", { name: test.name, nesting: test.nesting, file: test.location?.name });
    test.isAnnounced = true;
    if (!reportChildren(test) || !test.isDone) return false;
    reportOutcome(test, parent.reportedCount + 1);
  }
  return true;
}

/** @returns {void} */
function onProgress() {
  reportChildren(root);
  // The `after` hooks cannot wait for the loop to run dry: they may close what keeps it alive.
  if (root.isIdle && root.hooks.after.length > 0)
    setImmediate(() => root.isIdle && root.runHooks(root.hooks.after.splice(0), true));
}

/**
 * It fails the test that caused it.
 * @param {string} failureType
 * @param {unknown} error
 */
function onStrayError(failureType, error) {
  let test = running.getStore();
  if (test === undefined && failureType === "uncaughtException" && root.children.every((child) => !child.hasStarted))
    throw error;
  // A rejection is noticed outside any test, so it goes to the innermost that is running.
  if (test === undefined)
    for (let inner = root; inner; inner = inner.children.find((child) => child.hasStarted && !child.isDone))
      test = inner;
  if (test !== root && !test.isDone) return test.interrupt(failureType, error);
  const culprit = test === root ? "A resource" : `Test "${test.name}"`;
  report.add("test:diagnostic", {
    nesting: 0,
    message: `Error: ${culprit} generated asynchronous activity after the test ended: ${error}`,
  });
  process.exitCode = 1;
}

/** @returns {Promise<void>} */
async function end() {
  if (isEnding) return;
  // One at a time: those that follow a test that hangs may still pass.
  let hanging = root;
  for (let inner = root; inner; inner = inner.children.find((child) => child.hasStarted && !child.isDone))
    hanging = inner;
  if (hanging !== root) {
    hanging.interrupt(
      "cancelledByParent",
      "Promise resolution is still pending but the event loop has already resolved",
    );
    return void setImmediate(() => {});
  }
  isEnding = true;
  await root.runHooks(root.hooks.after.splice(0), true);
  if (root.error) await root.add({ name: process.argv[1] ?? "<root>", body: () => Promise.reject(root.error) });
  reportChildren(root);
  if (report.close().hasFailed) process.exitCode = 1;
}

process.on("uncaughtException", (error) => onStrayError("uncaughtException", error));
process.on("unhandledRejection", (error) => onStrayError("unhandledRejection", error));
process.on("beforeExit", end);

/** @returns {Test} The one to which a new test or hook belongs. */
exports.currentTest = () => running.getStore() ?? root;
