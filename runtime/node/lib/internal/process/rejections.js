// Reports promises that were rejected and still have no handler once the job queue is empty.
// @ts-nocheck
"use strict";

// The engine appends a promise and whether it has just gained its first handler.
const { rejections, promiseDetails } = require("native:engine");
const process = require("process");

const reported = new WeakSet();

/**
 * @param {unknown} reason
 * @returns {Error}
 */
function asError(reason) {
  if (typeof reason === "object" && reason !== null && "stack" in reason) return reason;
  const shown = typeof reason === "string" ? reason : require("internal/util/inspect").inspect(reason);
  const error = new Error(`A promise was rejected with the reason "${shown}", and nothing handled the rejection.`);
  error.code = "ERR_UNHANDLED_REJECTION";
  error.name = "UnhandledPromiseRejection";
  return error;
}

/** @param {Promise<unknown>} promise */
function report(promise) {
  const reason = promiseDetails(promise)[1];
  const mode = require("internal/flags").flagValues("--unhandled-rejections").at(-1) ?? "throw";
  const raise = () => require("internal/process/uncaught").handleUncaught(asError(reason), "unhandledRejection");
  if (mode === "strict") raise();
  const handled = process.emit("unhandledRejection", reason, promise);
  if (mode === "warn" || (mode === "warn-with-error-code" && !handled)) {
    process.emitWarning(asError(reason).stack, "UnhandledPromiseRejectionWarning");
    if (mode !== "warn") process.exitCode = 1;
  } else if (mode === "throw" && !handled) {
    raise();
  }
}

/** @returns {boolean} Whether listeners ran, which may have queued more work. */
exports.reportRejections = () => {
  const events = rejections.splice(0);
  const unhandled = new Set();
  const handledLate = [];
  for (let index = 0; index < events.length; index += 2) {
    const promise = events[index];
    if (!events[index + 1]) unhandled.add(promise);
    else if (!unhandled.delete(promise) && reported.delete(promise)) handledLate.push(promise);
  }
  for (const promise of handledLate) process.emit("rejectionHandled", promise);
  for (const promise of unhandled) {
    reported.add(promise);
    report(promise);
  }
  return handledLate.length + unhandled.size > 0;
};
