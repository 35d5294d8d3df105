// The error with which a test is reported: it says how the test failed, and has what was thrown as its cause.
"use strict";

const CANCELLATIONS = ["cancelledByParent", "testAborted", "testTimeoutFailure"];

/** @typedef {Error & {code: string, failureType: string}} Failure */

/**
 * @param {string} failureType
 * @param {any} cause
 * @returns {Failure}
 */
function testFailure(failureType, cause) {
  if (cause?.code === "ERR_TEST_FAILURE" && cause.failureType) return cause;
  let message = cause?.message ?? cause;
  if (typeof message !== "string") message = require("internal/util/inspect").inspect(message);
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

module.exports = { isCancellation, testFailure };
