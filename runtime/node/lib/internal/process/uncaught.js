// What happens to an exception that nothing caught: listeners get it, or it is printed and ends the process.
"use strict";

const native = require("native:process");
const process = require("process");
const { hasFlag } = require("internal/flags");
const { execution } = require("internal/ticks");

const EXIT_HANDLER_MISSING = 6;
const EXIT_HANDLER_FAILED = 7;

const { thread } = native.launch;

/** @type {((error: unknown) => void) | null} */
let capture = null;

/**
 * Set by node:domain.
 * @type {{isAnyListening(): boolean, offerThrown(error: unknown): boolean, leaveAll(): void, loadedAt: Error} | null}
 */
exports.domains = null;

/**
 * Set by process.report.
 * @type {((error: unknown) => void) | null}
 */
exports.writeReport = null;

/** @returns {boolean} */
function wantsAbort() {
  return !thread && hasFlag("--abort-on-uncaught-exception");
}

/**
 * @param {any} error
 * @param {any} [thrownAt]
 * @returns {string}
 */
function describe(error, thrownAt) {
  const origin = require("internal/source_quote").quoteOrigin(error, thrownAt);
  if (typeof error === "string") return origin + error;
  const text = require("internal/util/inspect").inspect(error, { depth: 5, customInspect: false });
  // A stack without frames needs no brackets when it stands alone.
  const stack = error?.stack;
  return (
    origin + (typeof stack === "string" && text.startsWith(`[${stack}]`) ? stack + text.slice(stack.length + 2) : text)
  );
}

/**
 * @param {unknown} error
 * @param {number} status
 * @param {any} [thrownAt]
 */
function die(error, status, thrownAt) {
  native.reportUncaught(error);
  exports.writeReport?.(error);
  if (thread && status !== EXIT_HANDLER_MISSING) {
    /** @type {any} */ (require("internal/worker/thread")).reportError(error);
  }
  const aborts = wantsAbort();
  if (!process._exiting && status === 1 && !aborts) {
    process._exiting = true;
    process.exitCode = status;
    try {
      process.emit("exit", status);
    } catch {
      // The first error is the one to report.
    }
    status = Number(process.exitCode ?? status);
  }
  if (!thread) native.writeAll(2, `${describe(error, thrownAt)}\n`);
  if (aborts) native.abort();
  native.exit(thread && status === EXIT_HANDLER_FAILED ? 1 : status, true);
}

/**
 * The work of process._fatalException.
 * @param {unknown} error
 * @param {boolean} [isFromPromise]
 * @returns {boolean} Whether a listener took the error.
 */
exports.offer = (error, isFromPromise) => {
  const origin = isFromPromise ? "unhandledRejection" : "uncaughtException";
  const { domains } = exports;
  const isCaptured = capture !== null || domains?.isAnyListening();
  if (!isCaptured && wantsAbort()) return false;
  process.emit("uncaughtExceptionMonitor", error, origin);
  if (capture !== null) {
    capture(error);
    return true;
  }
  if (isCaptured) return Boolean(domains?.offerThrown(error));
  domains?.leaveAll();
  return process.emit("uncaughtException", error, origin);
};

/**
 * Returns only if a listener took the error. For one that has not unwound the callback that is running.
 * @param {unknown} error
 * @param {string} [origin]
 * @param {any} [thrownAt]
 */
exports.reportAside = (error, origin, thrownAt) => {
  if (typeof process._fatalException !== "function") die(error, EXIT_HANDLER_MISSING, thrownAt);
  try {
    if (process._fatalException(error, origin === "unhandledRejection")) return;
  } catch (second) {
    die(second, EXIT_HANDLER_FAILED);
  }
  die(error, 1, thrownAt);
};

/**
 * The same for an error that has ended its callback, whose scope is left only once the listeners have run in it.
 * @param {unknown} error
 * @param {string} origin
 * @param {any} [thrownAt]
 */
exports.handleUncaught = (error, origin, thrownAt) => {
  exports.reportAside(error, origin, thrownAt);
  if (origin === "unhandledRejection") return;
  if (execution.current.id > 1) execution.hooks?.left(execution.current);
  execution.current = execution.IDLE;
};

/** @param {((error: unknown) => void) | null} callback */
exports.setUncaughtExceptionCaptureCallback = (callback) => {
  const { codedError, invalidArgType } = require("internal/errors");
  if (exports.domains !== null) {
    const message =
      "The `domain` module is in use, which is mutually exclusive with calling " +
      "process.setUncaughtExceptionCaptureCallback()";
    const error = codedError(Error, "ERR_DOMAIN_CANNOT_SET_UNCAUGHT_EXCEPTION_CAPTURE", message);
    error.stack += `\n${"-".repeat(40)}\n${exports.domains.loadedAt.stack}`;
    throw error;
  }
  if (callback !== null && typeof callback !== "function") throw invalidArgType("fn", ["function", "null"], callback);
  if (callback !== null && capture !== null) {
    const message = "`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active";
    throw codedError(Error, "ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET", message);
  }
  capture = callback;
};

/** @returns {boolean} */
exports.hasUncaughtExceptionCaptureCallback = () => capture !== null || Boolean(exports.domains?.isAnyListening());
