// The members of `process` that ask the operating system, and those that few programs use.
// @ts-nocheck
"use strict";

const native = require("native:process");
const process = require("process");
const { codedError, errnoError, invalidArgType, notSupported } = require("internal/errors");
const { validateArray, validateBoolean, validateFunction, validateString } = require("internal/validate");

/**
 * @param {[number, number]} [since]
 * @returns {[number, number]} Seconds and nanoseconds.
 */
function hrtime(since) {
  const now = native.hrtime();
  if (since === undefined) return now;
  validateArray(since, "time");
  const nanoseconds = now[1] - since[1];
  return nanoseconds < 0 ? [now[0] - since[0] - 1, nanoseconds + 1e9] : [now[0] - since[0], nanoseconds];
}

/** @returns {bigint} */
hrtime.bigint = () => {
  const [seconds, nanoseconds] = native.hrtime();
  return BigInt(seconds) * 1000000000n + BigInt(nanoseconds);
};

/** @returns {Record<string, number>} */
function memoryUsage() {
  const [rss, heapTotal, heapUsed] = native.memoryUsage();
  return { rss, heapTotal, heapUsed, external: 0, arrayBuffers: 0 };
}

/** @returns {number} */
memoryUsage.rss = () => native.memoryUsage()[0];

/**
 * What keeps the loop alive, under Node's names.
 * @returns {string[]}
 */
function getActiveResourcesInfo() {
  const timers = require("native:library").isLoaded("timers")
    ? require("timers")[Symbol.for("typescope.listActive")]()
    : [];
  return native.activeResources().concat(timers);
}

const identities = native.identities();

module.exports = {
  ...require("internal/modules/unavailable").failing("process", "setuid seteuid setgid setegid setgroups initgroups"),
  openStdin: () => process.stdin.resume(),
  getActiveResourcesInfo,
  hrtime,
  memoryUsage,
  ppid: identities.ppid,
  getuid: () => identities.uid,
  geteuid: () => identities.euid,
  getgid: () => identities.gid,
  getegid: () => identities.egid,
  getgroups: () => [...new Set([...identities.groups, identities.egid])],
  uptime: () => native.elapsed() / 1000,
  resourceUsage: native.resourceUsage,
  abort: native.abort,

  /**
   * @param {{user: number, system: number}} [since]
   * @returns {{user: number, system: number}} Microseconds.
   */
  cpuUsage(since = { user: 0, system: 0 }) {
    const { userCPUTime, systemCPUTime } = native.resourceUsage();
    return { user: userCPUTime - since.user, system: systemCPUTime - since.system };
  },

  /**
   * @param {number} pid
   * @param {string | number} [signal]
   * @returns {true}
   */
  kill(pid, signal = "SIGTERM") {
    if (Number(pid) !== (pid | 0)) throw invalidArgType("pid", "number", pid);
    const status = native.kill(pid | 0, require("internal/process/signals").signalNumber(signal));
    if (status < 0) throw errnoError(status, "kill");
    return true;
  },

  /**
   * @param {number | string} [mask]
   * @returns {number} The previous mask.
   */
  umask(mask) {
    if (mask !== undefined) return native.umask(require("internal/fs/arguments").toMode(mask, "mask"));
    const current = native.umask(0);
    native.umask(current);
    return current;
  },

  /**
   * Serves the few bindings that widely used packages still ask for.
   * @param {string} name
   * @returns {object}
   */
  binding(name) {
    if (name === "constants") return { os: require("os").constants, fs: require("fs").constants };
    if (name === "util") return { ...require("util/types") };
    // The `esm` loader looks in these for shortcuts, and does without.
    if (["config", "fs", "icu", "inspector"].includes(name)) return {};
    if (name === "natives") return Object.fromEntries(require("module").builtinModules.map((id) => [id, ""]));
    throw notSupported(`process.binding('${name}')`);
  },

  /** @param {...any} given The module, the file's name, and perhaps flags. */
  dlopen(...given) {
    require("internal/addons").dlopen(...given);
  },

  /**
   * @param {string} id
   * @returns {object | undefined}
   */
  getBuiltinModule(id) {
    validateString(id, "id");
    const { isBuiltin, loadBuiltin } = require("internal/modules/builtins");
    return isBuiltin(id) ? loadBuiltin(id) : undefined;
  },

  /**
   * Only records the wish: stack traces are never rewritten.
   * @param {boolean} enabled
   */
  setSourceMapsEnabled(enabled) {
    validateBoolean(enabled, "val");
    process.sourceMapsEnabled = enabled;
  },

  /** @param {((error: unknown) => void) | null} callback */
  setUncaughtExceptionCaptureCallback(callback) {
    const uncaught = require("internal/process/uncaught");
    if (callback !== null) {
      validateFunction(callback, "fn");
      if (uncaught.capture !== null) {
        throw codedError(Error, "ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET", "A capture callback is already active");
      }
    }
    uncaught.capture = callback;
  },

  hasUncaughtExceptionCaptureCallback: () => require("internal/process/uncaught").capture !== null,
};
