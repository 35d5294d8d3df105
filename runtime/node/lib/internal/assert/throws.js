// The assertions about what a function throws, or what a promise is rejected with.
"use strict";

const { classOf } = require("native:engine");
const { refuseType, refuseValue, validateFunction } = require("internal/validate");

/**
 * @typedef {{error: any} | null} Outcome Null if nothing was thrown.
 * @typedef {{operator: string, diff?: any}} Assertion
 */

/**
 * @param {Assertion} assertion
 * @param {{actual?: unknown, expected: unknown, message: string}} failure
 * @param {boolean} generatedMessage
 * @returns {never}
 */
function report(assertion, failure, generatedMessage) {
  const { AssertionError } = require("internal/assert/assertion_error");
  throw Object.assign(new AssertionError({ ...assertion, ...failure }), { generatedMessage });
}

/** @type {(value: unknown, options?: object) => string} */
const show = (value, options) => require("internal/util/inspect").inspect(value, options);

/** @type {(failure: object) => string} */
const describe = (failure) => require("internal/assert/messages").describeFailure(failure);

/**
 * @param {any} actual
 * @param {Function} expected A class or a test.
 * @returns {string | undefined} The complaint.
 */
function checkWithFunction(actual, expected) {
  if (expected.prototype !== undefined && actual instanceof expected) return undefined;
  const isError = classOf(actual) === "Error" || actual instanceof Error;
  if (expected === Error || Object.prototype.isPrototypeOf.call(Error, expected)) {
    const start = `The error is expected to be an instance of "${expected.name}". Received `;
    if (!isError) return `${start}"${show(actual, { depth: -1 })}"`;
    const name = actual.constructor?.name ?? actual.name;
    const received = name === expected.name ? "an error with identical name but a different prototype." : `"${name}"`;
    return `${start}${received}${actual.message ? `\n\nError message:\n\n${actual.message}` : ""}`;
  }
  const verdict = expected.call({}, actual);
  if (verdict === true) return undefined;
  const subject = `The ${expected.name ? `"${expected.name}" ` : ""}validation function`;
  const caught = isError ? `\n\nCaught error:\n\n${actual}` : "";
  return `${subject} is expected to return "true". Received ${show(verdict)}${caught}`;
}

/**
 * @param {unknown} actual
 * @param {any} expected
 * @returns {boolean}
 */
function matchesField(actual, expected) {
  if (typeof actual === "string" && classOf(expected) === "RegExp" && expected.exec(actual) !== null) return true;
  return Object.is(actual, expected) || require("internal/assert/deep_equal").matches(actual, expected, "strict");
}

/**
 * @param {any} actual
 * @param {any} expected
 * @returns {string | undefined} The complaint: a diff of just the fields that were asked for.
 */
function checkFields(actual, expected) {
  const keys = expected instanceof Error ? Object.keys(expected).concat("name", "message") : Object.keys(expected);
  if (keys.length === 0) refuseValue("error", expected, "may not be an empty object");
  const wrong = keys.filter((key) => !(key in actual && matchesField(actual[key], expected[key])));
  if (wrong.length === 0) return undefined;

  class Comparison {}
  const [found, wanted] = /** @type {any[]} */ ([new Comparison(), new Comparison()]);
  for (const key of keys) {
    if (key in actual) found[key] = actual[key];
    wanted[key] = (wrong.includes(key) ? expected : actual)[key];
  }
  return describe({ operator: "deepStrictEqual", actual: found, expected: wanted });
}

/**
 * A lone string is a message. One that equals the error was surely meant as a test of it, which it is not.
 * @param {Outcome} outcome
 * @param {string} message
 */
function refuseAmbiguous(outcome, message) {
  const isObject = typeof outcome?.error === "object";
  if ((isObject ? outcome?.error?.message : outcome?.error) !== message) return;
  const subject = isObject ? "error message" : "error";
  const text = `The "error/message" argument is ambiguous. The ${subject} "${message}" is identical to the message.`;
  throw require("internal/errors").codedError(TypeError, "ERR_AMBIGUOUS_ARGUMENT", text);
}

/**
 * @param {Assertion} assertion
 * @param {Outcome} outcome
 * @param {any[]} rest What was expected, and a message.
 */
function expectFailure(assertion, outcome, rest) {
  const isMessageAlone = typeof rest[0] === "string" && rest.length === 1;
  const [expected, message] = isMessageAlone ? [undefined, rest[0]] : rest;
  if (isMessageAlone) refuseAmbiguous(outcome, message);
  const hasTest = expected !== undefined && expected !== null;
  if (hasTest && Object(expected) !== expected)
    refuseType("error", ["function", "Error", "RegExp", "Object"], expected);
  if (outcome === null) {
    const missing = `Missing expected ${assertion.operator === "throws" ? "exception" : "rejection"}`;
    const text = `${missing}${expected?.name ? ` (${expected.name})` : ""}${message ? `: ${message}` : "."}`;
    report(assertion, { expected, message: text }, false);
  }
  if (!hasTest) return;

  const actual = outcome.error;
  let complaint;
  if (typeof expected === "function") {
    complaint = checkWithFunction(actual, expected);
  } else if (classOf(expected) === "RegExp") {
    if (expected.exec(String(actual)) === null)
      complaint = describe({ operator: "match", actual: String(actual), expected });
  } else if (typeof actual === "object" && actual !== null) {
    complaint = checkFields(actual, expected);
  } else {
    report(
      assertion,
      { actual, expected, message: describe({ operator: "deepStrictEqual", actual, expected, message }) },
      !message,
    );
  }
  if (complaint === undefined) return;
  if (message instanceof Error) throw message;
  report(assertion, { actual, expected, message: message || complaint }, !message);
}

/**
 * @param {Assertion} assertion
 * @param {Outcome} outcome
 * @param {any[]} rest What was not to be thrown, and a message.
 */
function expectSuccess(assertion, outcome, rest) {
  if (outcome === null) return;
  const [expected, message] = typeof rest[0] === "string" ? [undefined, rest[0]] : rest;
  const actual = outcome.error;
  if (typeof expected === "function") {
    if (checkWithFunction(actual, expected) !== undefined) throw actual;
  } else if (expected) {
    if (classOf(expected) !== "RegExp") refuseType("expected", ["function", "RegExp"], expected);
    if (expected.exec(String(actual)) === null) throw actual;
  }
  const unwanted = `Got unwanted ${assertion.operator === "doesNotThrow" ? "exception" : "rejection"}`;
  const text = `${unwanted}${message ? `: ${message}` : "."}\nActual message: "${actual?.message}"`;
  report(assertion, { actual, expected, message: text }, false);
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
 * @param {any} source A promise, or a function that gives one.
 * @returns {Promise<Outcome>}
 */
async function attemptAsync(source) {
  const promise = typeof source === "function" ? source() : source;
  if (typeof promise !== "object" || typeof promise?.then !== "function" || typeof promise.catch !== "function") {
    if (typeof source !== "function") refuseType("promiseFn", ["function", "Promise"], source);
    const { codedError, describeReceived } = require("internal/errors");
    const got = describeReceived(promise);
    const complaint = `Expected instance of Promise to be returned from the "promiseFn" function but got ${got}.`;
    throw codedError(TypeError, "ERR_INVALID_RETURN_VALUE", complaint);
  }
  try {
    await promise;
    return null;
  } catch (error) {
    return { error };
  }
}

/** @type {Record<string, (source: any, rest: unknown[], diff?: string) => unknown>} */
module.exports = {
  throws: (action, rest, diff) => expectFailure({ operator: "throws", diff }, attempt(action), rest),
  doesNotThrow: (action, rest, diff) => expectSuccess({ operator: "doesNotThrow", diff }, attempt(action), rest),
  rejects: async (source, rest, diff) => expectFailure({ operator: "rejects", diff }, await attemptAsync(source), rest),
  doesNotReject: async (source, rest, diff) =>
    expectSuccess({ operator: "doesNotReject", diff }, await attemptAsync(source), rest),
};
