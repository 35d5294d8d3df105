// What happens to an exception that nothing caught: listeners get it, or it is printed and ends the process.
// @ts-nocheck
"use strict";

const native = require("native:process");
const process = require("process");

const EXIT_HANDLER_FAILED = 7;

/**
 * @param {any} error
 * @param {object} [thrownAt]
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
 * @param {object} [thrownAt]
 * @returns {never}
 */
function die(error, status, thrownAt) {
  native.reportUncaught(error);
  const { thread } = native.launch;
  if (thread) require("internal/worker/thread").reportError(error);
  if (!process._exiting && status !== EXIT_HANDLER_FAILED) {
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
  native.exit(thread && status === EXIT_HANDLER_FAILED ? 1 : status, true);
}

/**
 * The callback of process.setUncaughtExceptionCaptureCallback.
 * @type {Function | null}
 */
exports.capture = null;

/**
 * Returns only if a listener took the error.
 * @param {unknown} error
 * @param {string} origin
 * @param {object} [thrownAt]
 */
exports.handleUncaught = (error, origin, thrownAt) => {
  const aborts = !native.launch.thread && require("internal/flags").hasFlag("--abort-on-uncaught-exception");
  if (exports.capture === null && aborts) {
    native.writeAll(2, `${describe(error, thrownAt)}\n`);
    native.abort();
  }
  try {
    process.emit("uncaughtExceptionMonitor", error, origin);
    if (exports.capture !== null) return void exports.capture(error);
    if (process.emit("uncaughtException", error, origin)) return;
  } catch (second) {
    die(second, EXIT_HANDLER_FAILED);
  }
  die(error, 1, thrownAt);
};
