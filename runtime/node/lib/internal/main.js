// Starts the program in the way that the command line asks, and sees it to its end.
// @ts-nocheck
"use strict";

const native = require("native:process");
const process = require("process");
const Module = require("internal/modules/commonjs");
const path = require("path");
const { flagValues, hasAnyFlag, preloads } = require("internal/flags");

const { launch } = native;
const EXIT_UNSETTLED_AWAIT = 13;

let isAwaitingMain = false;

/**
 * Waits for an ES module's top level.
 * @param {Promise<unknown>} evaluation
 */
async function awaitMain(evaluation) {
  isAwaitingMain = true;
  try {
    await evaluation;
  } catch (error) {
    require("internal/process/uncaught").handleUncaught(error, "unhandledRejection");
  }
  isAwaitingMain = false;
}

/**
 * A module that stands for the current folder, as the parent of -r and -e.
 * @param {string} name
 * @returns {Module}
 */
function moduleInCurrentFolder(name) {
  const module = new Module(name);
  module.filename = path.join(process.cwd(), name);
  module.paths = Module._nodeModulePaths(process.cwd());
  return module;
}

/** @param {string} [main] */
function runMain(main = process.argv[1]) {
  const filename = Module._findPath(main, null, true);
  if (filename && Module._formatOf(filename) === "module")
    awaitMain(require("internal/modules/esm").importMain(filename));
  else Module._load(main, null, true);
}

const entries = {
  file: () => Module.runMain(),
  eval: () => require("internal/evaluate").runProgram("[eval]", launch.source, false),
  print: () => require("internal/evaluate").runProgram("[eval]", launch.source, true),
  stdin: () => require("internal/evaluate").runStandardInput(),
  repl: () => require("internal/repl/main").start(),
  test: () => require("internal/test/main").start(),
  worker: () => require("internal/worker/thread").runEntry(),
  none() {
    require("internal/evaluate").exposeModuleScope("[scratchpad]");
    process.on("uncaughtException", (error) => require("console").error("Uncaught", error));
  },
};

/** @returns {void} */
function startEntry() {
  native.beforeMain();
  entries[launch.entry]();
}

/** @param {string[]} specifiers Those of --import. */
async function importThenStart(specifiers) {
  const { importFrom } = require("internal/modules/esm");
  for (const specifier of specifiers) await importFrom(specifier, moduleInCurrentFolder("[import]").filename);
  process.nextTick(startEntry);
}

Module.runMain = runMain;

module.exports = {
  awaitMain,
  moduleInCurrentFolder,

  /** @returns {void} */
  start() {
    if (launch.entry === "file") process.argv[1] = path.resolve(process.argv[1]);
    if (launch.thread) require("internal/worker/thread").prepare();
    if (hasAnyFlag()) require("internal/process/startup_flags").apply();
    if (launch.hasChannel) require("internal/child_process/channel").connectToParent();
    const required = preloads();
    for (let index = 0; index < required.length; index++) moduleInCurrentFolder("[preload]").require(required[index]);
    const imported = flagValues("--import");
    if (imported.length > 0) awaitMain(importThenStart(imported));
    else startEntry();
  },

  /**
   * The loop has run dry. Listeners may give it more work.
   * @returns {void}
   */
  beforeExit() {
    require("internal/ticks").execution.hooks?.reportEnded();
    process.emit("beforeExit", Number(process.exitCode ?? 0));
  },

  /** @returns {number} The exit status. */
  finish() {
    if (isAwaitingMain) process.exitCode ??= EXIT_UNSETTLED_AWAIT;
    if (!process._exiting) {
      process._exiting = true;
      process.emit("exit", Number(process.exitCode ?? 0));
    }
    return Number(process.exitCode ?? 0);
  },

  /** @returns {Function} */
  makeRequire() {
    // A debugger completes names without side effects, which loading a global on first use would be.
    for (const name of ["console", "Buffer", "setTimeout"]) Reflect.get(globalThis, name);
    return Module._makeRequire(moduleInCurrentFolder("[console]"));
  },
};
