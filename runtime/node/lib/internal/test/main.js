// --test and run(): runs the test files, and reports on them all.
"use strict";

const path = require("path");
const process = require("process");
const { findTestFiles, isGlob } = require("internal/test/files");
const { readFlags, readOptions } = require("internal/test/settings");
const { addAbortListener } = /** @type {any} */ (require("events"));

/**
 * @typedef {import("./settings").Settings} Settings
 * @typedef {import("./report").Report} Report
 */

/**
 * Isolation "none": loads every file into this process, and then runs their tests.
 * @param {string[]} files
 * @param {Settings} settings
 * @param {Report} report
 * @param {() => Promise<void>} [preload]
 * @returns {Promise<void>}
 */
async function runHere(files, settings, report, preload) {
  const { testFailure } = require("internal/test/failure");
  const harness = new (require("internal/test/harness").Harness)(
    settings,
    report,
    Boolean(settings.forceExit || !preload),
  );
  const { root } = harness;
  const load = async () => {
    await preload?.();
    for (const name of files) {
      const file = (harness.entryFile = path.resolve(settings.cwd, name));
      const known = root.children.length;
      try {
        await require("internal/modules/esm").importFrom(require("internal/file_url").pathToFileUrl(file), file);
        if (root.children.length === known) report.addLoneTest({ name, file }, 0);
      } catch (error) {
        report.addLoneTest({ name, file }, 0, testFailure("testCodeFailure", error));
      }
    }
  };
  process.env.NODE_TEST_WORKER_ID ??= "1";
  if (settings.signal) {
    addAbortListener(settings.signal, () =>
      root.children.forEach((test) => test.interrupt("testAborted", settings.signal.reason)),
    );
  }
  harness.loading = Promise.resolve().then(load);
  await harness.loading;
  harness.loading = undefined;
  root.startChildren(true);
  harness.onIdle();
  await harness.ended.promise;
}

/**
 * @param {string[]} files
 * @param {Settings} settings
 * @param {Report} report
 * @param {() => Promise<void>} [preload]
 * @returns {Promise<boolean>} Whether all went well.
 */
async function runAll(files, settings, report, preload) {
  const tearDown = settings.globalSetupPath && (await require("internal/test/global_setup").setUp(settings));
  if (settings.watch) await require("internal/test/watch").runWatching(files, settings, report);
  else if (settings.isolation === "none") await runHere(files, settings, report, preload);
  else await require("internal/test/processes").runInProcesses(files, settings, report);
  if (tearDown) await tearDown();
  const success = settings.watch || report.summarize();
  report.end();
  return success;
}

/** @returns {Promise<void>} */
async function preloadHere() {
  const main = require("internal/main");
  main.preload(require("internal/flags").preloads());
  await new Promise((resolve) => main.importPreloads(() => resolve(undefined)));
}

/**
 * --test.
 * @returns {void}
 */
exports.start = () => {
  const controller = new AbortController();
  const globPatterns = process.argv.slice(1);
  /** @type {Settings} */
  const settings = { ...readFlags(require("internal/test/wire").isChild ? "child" : "runner"), globPatterns };
  const files = findTestFiles({ ...settings, shard: undefined });
  if (files.length === 0 && globPatterns.length > 0 && !globPatterns.some(isGlob)) {
    process.stderr.write(`Could not find '${globPatterns.join(", ")}'\n`);
    process.exit(1);
  }
  const { report, flush } = require("internal/test/outputs").openOutputs(settings);
  Object.assign(settings, { signal: controller.signal, colors: process.stdout.isTTY && process.stdout.hasColors() });
  // Tests that run in this process may never yield, so there a signal keeps its usual effect.
  for (const signal of settings.isolation === "none" && !settings.watch ? [] : ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => {
      report.silence();
      controller.abort();
    });
  }
  const run = async () => {
    const success = await runAll(settings.shard ? findTestFiles(settings) : files, settings, report, preloadHere);
    if (!success) process.exitCode = 1;
    await flush();
    if (settings.forceExit || controller.signal.aborted) process.exit();
  };
  require("internal/main").awaitMain(run());
};

/**
 * @param {object} [options]
 * @returns {object} A stream of events.
 */
exports.run = (options = {}) => {
  const settings = readOptions(options);
  const { stream, sink } = require("internal/test/stream").openStream();
  const report = new (require("internal/test/report").Report)(sink);
  let files = findTestFiles(settings);
  if (process.env.NODE_TEST_CONTEXT !== undefined && settings.isolation === "process") {
    process.emitWarning("node:test run() is being called recursively within a test file. skipping running files.");
    files = [];
  }
  if (settings.coverage) report.coverage = require("internal/test/coverage/collect").coverageOfRun(settings);
  Promise.resolve(settings.setup?.(stream))
    .then(() => require("timers/promises").setImmediate()) // The caller adds its listeners first.
    .then(() => runAll(files, settings, report))
    .catch((error) => stream.destroy(error));
  return stream;
};
