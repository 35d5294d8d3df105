// The assertions about what a function throws, or what a promise is rejected with.
// @ts-nocheck
"use strict";

const { classOf } = require("native:engine");
const { refuseType, validateFunction } = require("internal/validate");

/** @typedef {{error: unknown} | null} Outcome Null if nothing was thrown. */

/**
 * @param {string} operator
 * @param {unknown} actual
 * @param {unknown} expected
 * @param {string | Error | undefined} message
 * @param {string} generated
 * @returns {never}
 */
function report(operator, actual, expected, message, generated) {
  if (message instanceof Error) throw message;
  const error = new (require("assert").AssertionError)({ operator, actual, expected, message: message || generated });
  error.generatedMessage = !message;
  throw error;
}

/**
 * @param {unknown} value
 * @param {object} [options]
 * @returns {string}
 */
function show(value, options) {
  return require("internal/util/inspect").inspect(value, options);
}

/**
 * @param {any} actual
 * @param {Function} expected A class or a test.
 * @returns {string | undefined} The complaint.
 */
function checkWithFunction(actual, expected) {
  if (expected.prototype !== undefined && actual instanceof expected) return undefined;
  if (expected === Error || Object.prototype.isPrototypeOf.call(Error, expected)) {
    const start = `The error is expected to be an instance of "${expected.name}". Received `;
    if (classOf(actual) !== "Error") return `${start}"${show(actual, { depth: -1 })}"`;
    const name = actual.constructor?.name ?? actual.name;
    const received = name === expected.name ? "an error with identical name but a different prototype." : `"${name}"`;
    return `${start}${received}${actual.message ? `\n\nError message:\n\n${actual.message}` : ""}`;
  }
  const verdict = expected.call({}, actual);
  if (verdict === true) return undefined;
  const subject = `The ${expected.name ? `"${expected.name}" ` : ""}validation function`;
  return `${subject} is expected to return "true". Received ${show(verdict)}${classOf(actual) === "Error" ? `\n\nCaught error:\n\n${actual}` : ""}`;
}

/**
 * @param {unknown} actual
 * @param {unknown} expected
 * @returns {boolean}
 */
function matchesField(actual, expected) {
  if (typeof actual === "string" && classOf(expected) === "RegExp" && expected.exec(actual) !== null) return true;
  return Object.is(actual, expected) || require("internal/assert/deep_equal").isDeepEqual(actual, expected, true);
}

/**
 * @param {any} actual
 * @param {object} expected
 * @returns {string | undefined} The complaint.
 */
function checkFields(actual, expected) {
  const describe = (left, right) => require("internal/assert/messages").describeFailure("deepStrictEqual", left, right);
  if (typeof actual !== "object" || actual === null) return describe(actual, expected);
  const keys = expected instanceof Error ? Object.keys(expected).concat("name", "message") : Object.keys(expected);
  if (keys.length === 0) require("internal/validate").refuseValue("error", expected, "may not be an empty object");
  const matches = (key) => key in actual && matchesField(actual[key], expected[key]);
  if (keys.every(matches)) return undefined;
  const pick = (wanted, read) =>
    Object.assign(new (class Comparison {})(), Object.fromEntries(wanted.map((key) => [key, read(key)])));
  return describe(
    pick(
      keys.filter((key) => key in actual),
      (key) => actual[key],
    ),
    pick(keys, (key) => (matches(key) ? actual : expected)[key]),
  );
}

/**
 * @param {"throws" | "rejects"} operator
 * @param {Outcome} outcome
 * @param {unknown} expected
 * @param {string | Error} [message]
 */
function expectFailure(operator, outcome, expected, message) {
  if (typeof expected === "string" && message === undefined) [expected, message] = [undefined, expected];
  if (expected !== undefined && typeof expected !== "object" && typeof expected !== "function") {
    refuseType("error", ["Object", "Error", "Function", "RegExp"], expected);
  }
  if (outcome === null) {
    const missing = `Missing expected ${operator === "throws" ? "exception" : "rejection"}${expected?.name ? ` (${expected.name})` : ""}`;
    report(operator, undefined, expected, message ? `${missing}: ${message}` : `${missing}.`, "");
  }
  if (expected === undefined || expected === null) return;
  const { error } = outcome;
  let complaint;
  if (typeof expected === "function") complaint = checkWithFunction(error, expected);
  else if (classOf(expected) !== "RegExp") complaint = checkFields(error, expected);
  else if (expected.exec(String(error)) === null)
    complaint = require("internal/assert/messages").describeFailure("match", String(error), expected);
  if (complaint !== undefined) report(operator, error, expected, message, complaint);
}

/**
 * @param {"doesNotThrow" | "doesNotReject"} operator
 * @param {Outcome} outcome
 * @param {unknown} expected
 * @param {string} [message]
 */
function expectSuccess(operator, outcome, expected, message) {
  if (outcome === null) return;
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  const { error } = outcome;
  const isUnwanted =
    !expected ||
    (typeof expected === "function" ? checkWithFunction(error, expected) === undefined : expected.test(String(error)));
  if (!isUnwanted) throw error;
  const unwanted = `Got unwanted ${operator === "doesNotThrow" ? "exception" : "rejection"}${message ? `: ${message}` : "."}`;
  report(operator, error, expected, `${unwanted}\nActual message: "${error?.message}"`, "");
}

/**
 * @param {Function} action
 * @returns {Outcome}
 */
function attempt(action) {
  validateFunction(action, "fn");
  try {
    action();
    return null;
  } catch (error) {
    return { error };
  }
}

/**
 * @param {Function | Promise<unknown>} source
 * @returns {Promise<Outcome>}
 */
function attemptAsync(source) {
  const promise = typeof source === "function" ? source() : source;
  if (typeof promise?.then === "function")
    return promise.then(
      () => null,
      (error) => ({ error }),
    );
  if (promise === source) refuseType("promiseFn", ["function", "Promise"], source);
  const { codedError, describeReceived } = require("internal/errors");
  const complaint = `Expected instance of Promise to be returned from the "promiseFn" function but got ${describeReceived(promise)}.`;
  throw codedError(TypeError, "ERR_INVALID_RETURN_VALUE", complaint);
}

module.exports = {
  throws: (action, expected, message) => expectFailure("throws", attempt(action), expected, message),
  doesNotThrow: (action, expected, message) => expectSuccess("doesNotThrow", attempt(action), expected, message),
  rejects: async (source, expected, message) => expectFailure("rejects", await attemptAsync(source), expected, message),
  doesNotReject: async (source, expected, message) =>
    expectSuccess("doesNotReject", await attemptAsync(source), expected, message),
};
