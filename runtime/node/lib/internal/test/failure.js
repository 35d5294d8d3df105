// The error with which a test is reported: it says how the test failed, and has what was thrown as its cause.
"use strict";

const CANCELLATIONS = ["cancelledByParent", "testAborted", "testTimeoutFailure"];

/** @typedef {Error & {code: string, failureType: string}} Failure */

/**
 * Inspects what a test has thrown, whose own ways of being shown may throw in turn.
 * @param {unknown} value
 * @param {object} [options]
 * @returns {string}
 */
function show(value, options) {
  const { inspect } = require("internal/util/inspect");
  for (const attempt of [options, { ...options, customInspect: false }]) {
    try {
      return inspect(value, attempt);
    } catch {
      // The next attempt runs less of its code.
    }
  }
  return `[${typeof value}]`;
}

/**
 * @param {string} failureType
 * @param {any} cause
 * @returns {Failure}
 */
function testFailure(failureType, cause) {
  let message = cause;
  try {
    if (cause?.code === "ERR_TEST_FAILURE" && cause.failureType) return cause;
    message = cause?.message ?? cause;
  } catch {
    // It is shown without its getters.
  }
  if (typeof message !== "string") message = show(message);
  const error = new Error(message);
  error.stack = `Error [ERR_TEST_FAILURE]: ${message}`;
  return Object.assign(error, { code: "ERR_TEST_FAILURE", failureType, cause });
}

/**
 * @param {{failureType?: string} | undefined} error
 * @returns {boolean}
 */
function isCancellation(error) {
  return CANCELLATIONS.includes(error?.failureType ?? "");
}

module.exports = { isCancellation, show, testFailure };
