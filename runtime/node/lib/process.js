// The `process` object. What few programs use is in internal/process, and loads on first use.
"use strict";

const native = require("native:process");
const EventEmitter = require("events");
const { defineLazy, defineLazyExports } = require("internal/lazy");
const { validateInteger, validateString } = require("internal/validate");

const { launch } = native;

/** @type {any} */
const Process = function process() {};
Object.setPrototypeOf(Process.prototype, EventEmitter.prototype);
const process = new Process();
EventEmitter.init.call(process);
module.exports = process;

/** @type {number | undefined} */
let exitCode;
/** @type {string | undefined} */
let currentFolder;
let title = launch.argv0;

Object.assign(process, {
  version: "v24.16.0",
  arch: launch.arch,
  platform: "linux",
  argv: [launch.execPath].concat(launch.arguments),
  argv0: launch.argv0,
  execArgv: launch.execArgv.slice(),
  execPath: launch.execPath,
  pid: launch.pid,
  _exiting: false,
  domain: null,
  sourceMapsEnabled: false,
  nextTick: require("internal/ticks").nextTick,
  _tickCallback: require("internal/ticks").runPending,
  _preload_modules: launch.preloads.slice(),
  /** @type {(error: unknown, isFromPromise?: boolean) => boolean} */
  _fatalException: (error, isFromPromise) => require("internal/process/uncaught").offer(error, isFromPromise),
  reallyExit: native.exit,
  _debugProcess: (/** @type {number} */ pid) => void process.kill(pid, "SIGUSR1"),
  _debugEnd: () => require("native:inspector").close(),

  /** @param {number | string} [code] */
  exit(code) {
    if (code !== undefined) process.exitCode = code;
    if (!process._exiting) {
      process._exiting = true;
      process.emit("exit", Number(process.exitCode ?? 0));
    }
    if (require("internal/flags").hasFlag("--trace-exit")) require("internal/process/warnings").traceExit();
    process.reallyExit(Number(process.exitCode ?? 0));
  },

  /** @returns {string} */
  cwd() {
    const folder = currentFolder ?? native.cwd();
    if (typeof folder === "number") throw require("internal/errors").systemError(folder, "uv_cwd");
    return (currentFolder = folder);
  },

  /** @param {string} directory */
  chdir(directory) {
    validateString(directory, "directory");
    const status = native.chdir(directory);
    if (status < 0) throw require("internal/errors").systemError(status, "chdir", process.cwd(), directory);
    currentFolder = undefined;
  },
});

Object.defineProperty(process, Symbol.toStringTag, { value: "process", writable: true });
Object.defineProperty(process, "debugPort", {
  enumerable: true,
  configurable: true,
  get: () => require("native:inspector").port(),
  set(given) {
    const port = given | 0;
    const message = "process.debugPort must be 0 or in range 1024 to 65535";
    if (port !== 0 && (port < 1024 || port > 65535))
      throw require("internal/errors").codedError(RangeError, "ERR_OUT_OF_RANGE", message);
    require("native:inspector").port(port);
  },
});
Object.defineProperty(process, "exitCode", {
  enumerable: true,
  get: () => exitCode,
  set(code) {
    const isNumeral = typeof code === "string" && code !== "" && !Number.isNaN(Number(code));
    if (code !== undefined && code !== null) validateInteger(isNumeral ? Number(code) : code, "code");
    exitCode = code === undefined || code === null ? undefined : Number(code);
  },
});
Object.defineProperty(process, "title", {
  enumerable: true,
  configurable: true,
  get: () => title,
  set(value) {
    title = `${value}`;
    native.setTitle(title);
  },
});
Object.defineProperty(process, "ppid", {
  enumerable: true,
  configurable: true,
  get: native.parentId,
  set(value) {
    Object.defineProperty(this, "ppid", { value, writable: true });
  },
});

defineLazy(process, "env", () => require("internal/process/environment"));
for (const name of /** @type {const} */ (["stdout", "stderr", "stdin"])) {
  // These stay accessors, as in Node.
  Object.defineProperty(process, name, {
    configurable: true,
    enumerable: true,
    get: () => /** @type {any} */ (require("internal/process/stdio"))[name],
    set(value) {
      Object.defineProperty(this, name, { value, writable: true, configurable: true, enumerable: true });
    },
  });
}
defineLazyExports(process, "internal/process/build", ["versions", "release", "features", "config"]);
defineLazy(process, "allowedNodeEnvironmentFlags", () => require("internal/process/allowed_flags"));
defineLazyExports(process, "internal/process/env_file", ["loadEnvFile"]);
defineLazyExports(process, "internal/process/warnings", ["emitWarning"]);
defineLazy(process, "report", () => require("internal/process/report").report);
defineLazy(process, "finalization", () => require("internal/process/finalization"));
defineLazyExports(process, "internal/process/bindings", ["binding"]);
defineLazyExports(process, "internal/process/uncaught", [
  "setUncaughtExceptionCaptureCallback",
  "hasUncaughtExceptionCaptureCallback",
]);
defineLazyExports(process, "internal/process/credentials", [
  "getuid",
  "geteuid",
  "getgid",
  "getegid",
  "getgroups",
  "setuid",
  "seteuid",
  "setgid",
  "setegid",
  "setgroups",
  "initgroups",
]);
defineLazyExports(process, "internal/process/usage", [
  "hrtime",
  "uptime",
  "cpuUsage",
  "threadCpuUsage",
  "resourceUsage",
  "memoryUsage",
  "availableMemory",
  "constrainedMemory",
  "getActiveResourcesInfo",
  "_getActiveHandles",
  "_getActiveRequests",
]);
defineLazyExports(process, "internal/process/system", [
  "openStdin",
  "kill",
  "_kill",
  "_rawDebug",
  "abort",
  "execve",
  "umask",
  "ref",
  "unref",
  "dlopen",
  "getBuiltinModule",
  "setSourceMapsEnabled",
]);

/**
 * @param {string | symbol} event
 * @returns {boolean}
 */
function isSignal(event) {
  return typeof event === "string" && event.startsWith("SIG");
}

process.on("newListener", (/** @type {any} */ event) => {
  if (isSignal(event)) require("internal/process/signals").watch(event);
  // Programs only log this event, so a warning serves them better than an error would.
  if (event === "multipleResolves") process.emitWarning(require("internal/errors").notSupported(`'${event}'`));
});
process.on("removeListener", (/** @type {any} */ event) => {
  if (isSignal(event)) require("internal/process/signals").unwatch(event);
});
// A program silences warnings by removing this listener.
process.on("warning", function onWarning(/** @type {any} */ warning) {
  require("internal/process/warnings").printWarning(warning);
});
