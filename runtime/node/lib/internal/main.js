// Starts the program in the way that the command line asks, and sees it to its end.
// @ts-nocheck
"use strict";

const native = require("native:process");
const process = require("process");
const Module = require("internal/modules/commonjs");
const path = require("path");
const { flagValues, hasAnyFlag, hasFlag, preloads } = require("internal/flags");

const { launch } = native;
const EXIT_UNSETTLED_AWAIT = 13;
// What the Worker of module.register's hooks is given to run.
const HOOK_THREAD_SOURCE = "/* module hooks */";

let isAwaitingMain = false;
/** @type {Promise<unknown> | undefined} */
let lastEvaluation;

/**
 * Waits for an ES module's top level.
 * @param {Promise<unknown>} evaluation
 */
async function awaitMain(evaluation) {
  isAwaitingMain = true;
  lastEvaluation = evaluation;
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
  // The hooks that these flags bring are for the main module too, whatever its format.
  const mayBeHooked = hasAnyFlag() && flagValues("--import", "--loader", "--experimental-loader").length > 0;
  if (mayBeHooked || (filename && Module._formatOf(filename)?.startsWith("module"))) {
    awaitMain(require("internal/modules/esm").importMain(filename || main));
  } else {
    Module._load(main, null, true);
  }
}

/** @param {string[]} requests Those of --require. */
function preload(requests) {
  if (requests.length === 0) return;
  // Yarn's Plug'n'Play installs itself only below a parent with this id.
  const parent = Object.assign(moduleInCurrentFolder("[preload]"), { id: "internal/preload" });
  Module._loader.isPreloading = true;
  try {
    for (let index = 0; index < requests.length; index++) parent.require(requests[index]);
  } finally {
    Module._loader.isPreloading = false;
  }
}

/** @param {string[]} specifiers Those of --loader. */
function registerLoaders(specifiers) {
  const message = "`--experimental-loader` may be removed in the future; instead use `register()` from node:module";
  process.emitWarning(message, "ExperimentalWarning");
  const parentUrl = require("internal/file_url").pathToFileUrl(`${process.cwd()}/`);
  for (const specifier of specifiers) require("internal/modules/async_hooks").register(specifier, parentUrl);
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

/**
 * @param {string[]} specifiers Those of --import.
 * @param {() => void} proceed
 */
async function importThen(specifiers, proceed) {
  const { importFrom } = require("internal/modules/esm");
  for (const specifier of specifiers) await importFrom(specifier, `${process.cwd()}/`);
  process.nextTick(proceed);
}

Module.runMain = runMain;

module.exports = {
  HOOK_THREAD_SOURCE,
  awaitMain,
  moduleInCurrentFolder,
  preload,

  /** @returns {Promise<void>} Settles when the main module's top level has ended, however it does. */
  async mainEvaluation() {
    await undefined; // The module may be running still, with its promise yet to be handed over.
    await Promise.allSettled([lastEvaluation]);
  },

  /** @returns {void} */
  start() {
    if (launch.entry === "file") process.argv[1] = path.resolve(process.argv[1]);
    if (launch.thread) require("internal/worker/thread").prepare();
    if (hasAnyFlag()) require("internal/process/startup_flags").apply();
    if (native.getEnvironmentVariable("NODE_DEBUG")) require("internal/process/debug_log").start();
    if (launch.hasChannel) require("internal/child_process/channel").connectToParent();
    if (hasFlag("--enable-source-maps")) {
      require("internal/source_maps/cache").setSourceMapsSupport(true, { nodeModules: true, generatedCode: true });
    }
    const servesHooks = launch.thread?.entry.text === HOOK_THREAD_SOURCE;
    if (servesHooks) require("internal/modules/hook_thread").serve();
    // The process that only starts those of the test files leaves the preloads to them.
    if (launch.entry === "test") return startEntry();
    if (hasFlag("--watch") && !launch.thread) throw require("internal/errors").notSupported("--watch without --test");
    if (hasFlag("--experimental-test-coverage") && !launch.thread && !require("internal/test/wire").isChild) {
      require("internal/test/coverage/collect").coverageOfProcess(require("internal/test/settings").readFlags("alone"));
    }
    preload(preloads());
    if (!servesHooks) module.exports.importPreloads(startEntry);
  },

  /** @param {() => void} proceed Called once the modules of --loader and --import have run. */
  importPreloads(proceed) {
    const loaders = flagValues("--loader", "--experimental-loader");
    if (loaders.length > 0) registerLoaders(loaders);
    const imported = flagValues("--import");
    if (imported.length > 0) awaitMain(importThen(imported, proceed));
    else proceed();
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
    if (isAwaitingMain && process.exitCode === undefined) {
      process.exitCode = EXIT_UNSETTLED_AWAIT;
      if (!hasFlag("--no-warnings")) native.writeAll(2, "Warning: Detected unsettled top-level await\n");
    }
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
