// Runs the code of node:vm within the limits that its options set.
"use strict";

const native = require("native:context");
const process = require("process");
const { validateBoolean, validateInteger, validateObject } = require("internal/validate");

/** @typedef {{timeout?: number, breakOnSigint: boolean, displayErrors: boolean}} Limits */

/**
 * @param {any} [options]
 * @returns {Limits}
 */
function readLimits(options = {}) {
  validateObject(options, "options");
  const { timeout, displayErrors = true, breakOnSigint = false } = options;
  if (timeout !== undefined) validateInteger(timeout, "options.timeout", 1, 2 ** 32 - 1);
  validateBoolean(displayErrors, "options.displayErrors");
  validateBoolean(breakOnSigint, "options.breakOnSigint");
  return { timeout, breakOnSigint, displayErrors };
}

/**
 * @param {() => unknown} action
 * @param {Limits} limits
 * @returns {unknown}
 */
function runGuarded(action, { timeout, breakOnSigint }) {
  // The signal that ends the script is not for the program's own listeners.
  const listeners = breakOnSigint ? process.rawListeners("SIGINT") : [];
  if (listeners.length > 0) process.removeAllListeners("SIGINT");
  let outcome;
  try {
    outcome = native.runGuarded(action, timeout, breakOnSigint);
  } finally {
    for (const listener of listeners) process.on("SIGINT", listener);
  }
  if (typeof outcome !== "string") return outcome[0];
  const { codedError } = require("internal/errors");
  throw outcome === "timeout"
    ? codedError(Error, "ERR_SCRIPT_EXECUTION_TIMEOUT", `Script execution timed out after ${timeout}ms`)
    : codedError(Error, "ERR_SCRIPT_EXECUTION_INTERRUPTED", "Script execution was interrupted by `SIGINT`");
}

/**
 * @param {import("./context").Context} context
 * @param {Limits} limits
 * @param {() => unknown} action
 * @returns {any} What `action` gives.
 */
function runInside(context, limits, action) {
  const withJobs = () => {
    const result = action();
    if (context.hasOwnJobs) native.runJobs(context.realm);
    return result;
  };
  return limits.timeout === undefined && !limits.breakOnSigint ? withJobs() : runGuarded(withJobs, limits);
}

module.exports = { readLimits, runInside };
