// node:assert. An assertion that passes loads nothing more than it needs; messages are made in internal/assert.
// @ts-nocheck
"use strict";

const { defineLazy, defineLazyExports } = require("internal/lazy");

/**
 * @param {string} operator
 * @param {unknown} actual
 * @param {unknown} expected
 * @param {string | Error} [message]
 * @returns {never}
 */
function report(operator, actual, expected, message) {
  if (message instanceof Error) throw message;
  throw new assert.AssertionError({ operator, actual, expected, message });
}

/**
 * @param {string} operator
 * @param {(actual: unknown, expected: unknown) => boolean} holds
 * @returns {Function}
 */
function comparison(operator, holds) {
  return function (actual, expected, message) {
    if (arguments.length < 2) throw require("internal/errors").missingArguments("actual", "expected");
    if (!holds(actual, expected)) report(operator, actual, expected, message);
  };
}

/**
 * @param {unknown} a
 * @param {unknown} b
 * @returns {boolean}
 */
function isLooselyEqual(a, b) {
  // eslint-disable-next-line eqeqeq
  return a == b || (a !== a && b !== b);
}

/**
 * @param {unknown} a
 * @param {unknown} b
 * @param {boolean} isStrict
 * @returns {boolean}
 */
function isDeepEqual(a, b, isStrict) {
  return require("internal/assert/deep_equal").isDeepEqual(a, b, isStrict);
}

/**
 * @param {"match" | "doesNotMatch"} operator
 * @returns {Function}
 */
function matching(operator) {
  return (text, pattern, message) => {
    if (require("native:engine").classOf(pattern) !== "RegExp")
      require("internal/validate").refuseType("regexp", "RegExp", pattern);
    if (typeof text !== "string" || (pattern.exec(text) !== null) !== (operator === "match"))
      report(operator, text, pattern, message);
  };
}

const ASSERTIONS = {
  equal: comparison("==", isLooselyEqual),
  notEqual: comparison("!=", (a, b) => !isLooselyEqual(a, b)),
  strictEqual: comparison("strictEqual", Object.is),
  notStrictEqual: comparison("notStrictEqual", (a, b) => !Object.is(a, b)),
  deepEqual: comparison("deepEqual", (a, b) => isDeepEqual(a, b, false)),
  notDeepEqual: comparison("notDeepEqual", (a, b) => !isDeepEqual(a, b, false)),
  deepStrictEqual: comparison("deepStrictEqual", (a, b) => isDeepEqual(a, b, true)),
  notDeepStrictEqual: comparison("notDeepStrictEqual", (a, b) => !isDeepEqual(a, b, true)),
  match: matching("match"),
  doesNotMatch: matching("doesNotMatch"),

  /**
   * In its old form: actual, expected, message and operator.
   * @param {...unknown} parameters
   * @returns {never}
   */
  fail(...parameters) {
    if (parameters.length < 2) report("fail", undefined, undefined, parameters[0]);
    report(parameters[3] ?? (parameters.length === 2 ? "!=" : "fail"), parameters[0], parameters[1], parameters[2]);
  },

  /** @param {unknown} value */
  ifError(value) {
    if (value !== null && value !== undefined) report("ifError", value, null);
  },
};

/** @returns {Function} `assert`, which is `ok` with all the others as its properties. */
function makeAssert() {
  const ok = function (value, message) {
    if (value) return;
    if (message !== undefined) report("==", value, true, message);
    throw require("internal/assert/assertion_error").falsyValueError(value, arguments.length > 0);
  };
  defineLazyExports(ok, "internal/assert/throws", ["throws", "doesNotThrow", "rejects", "doesNotReject"]);
  defineLazyExports(ok, "internal/assert/assertion_error", ["AssertionError"]);
  return Object.assign(ok, ASSERTIONS, { ok });
}

const assert = makeAssert();
module.exports = assert;
defineLazy(assert, "strict", () => {
  const strict = makeAssert();
  return Object.assign(strict, {
    strict,
    equal: ASSERTIONS.strictEqual,
    notEqual: ASSERTIONS.notStrictEqual,
    deepEqual: ASSERTIONS.deepStrictEqual,
    notDeepEqual: ASSERTIONS.notDeepStrictEqual,
  });
});
