// node:assert. An assertion that passes loads nothing more than it needs; messages are made in internal/assert.
"use strict";

const { defineLazy, defineLazyExports } = require("internal/lazy");

/** @typedef {{diff?: "simple" | "full", skipPrototype?: boolean}} Settings */

// An instance of Assert keeps its settings under this key. A method that is called on anything else has the defaults.
const SETTINGS = Symbol("settings");
const STRICT_FORMS = {
  equal: "strictEqual",
  notEqual: "notStrictEqual",
  deepEqual: "deepStrictEqual",
  notDeepEqual: "notDeepStrictEqual",
};

let hasWarnedOfFail = false;

/**
 * @param {any} self
 * @param {{operator: string, actual?: unknown, expected?: unknown, message?: unknown, stackStartFn?: any}} failure
 * @returns {never}
 */
function report(self, failure) {
  throw require("internal/assert/assertion_error").errorFor({ ...failure, diff: self?.[SETTINGS]?.diff });
}

/**
 * @param {string} name
 * @param {(actual: any, expected: any, self: any) => boolean} holds
 * @param {string} [operator]
 * @returns {Record<string, Function>} The one method.
 */
function comparison(name, holds, operator = name) {
  return {
    /** @type {(actual: unknown, expected: unknown, message?: unknown) => void} */
    [name](actual, expected, message) {
      if (arguments.length < 2) throw require("internal/errors").missingArguments("actual", "expected");
      if (!holds(actual, expected, this)) report(this, { operator, actual, expected, message });
    },
  };
}

/**
 * @param {"match" | "doesNotMatch"} operator
 * @returns {Record<string, Function>} The one method.
 */
function matching(operator) {
  return {
    /** @type {(actual: unknown, expected: RegExp, message?: unknown) => void} */
    [operator](actual, expected, message) {
      if (require("native:engine").classOf(expected) !== "RegExp") {
        require("internal/validate").refuseType("regexp", "RegExp", expected);
      }
      if (typeof actual === "string" && (expected.exec(actual) !== null) === (operator === "match")) return;
      report(this, { operator, actual, expected, message: message || undefined });
    },
  };
}

/**
 * @param {string} name
 * @returns {Record<string, Function>} The one method, which is made in internal/assert/throws.js.
 */
function aboutErrors(name) {
  return {
    /** @type {(source: unknown, ...rest: unknown[]) => unknown} */
    [name](source, ...rest) {
      return require("internal/assert/throws")[name](source, rest, /** @type {any} */ (this)?.[SETTINGS]?.diff);
    },
  };
}

/** @type {(a: unknown, b: unknown) => boolean} */
// eslint-disable-next-line eqeqeq
const isLooselyEqual = (a, b) => a == b || Object.is(a, b);

/** @type {(a: unknown, b: unknown, mode: any) => boolean} */
const matches = (a, b, mode) => require("internal/assert/deep_equal").matches(a, b, mode);

/** @type {(self: any) => string} */
const strictMode = (self) => (self?.[SETTINGS]?.skipPrototype ? "classless" : "strict");

/** @type {Record<string, Function>} */
const ASSERTIONS = {
  ...comparison("equal", isLooselyEqual, "=="),
  ...comparison("notEqual", (a, b) => !isLooselyEqual(a, b), "!="),
  ...comparison("strictEqual", Object.is),
  ...comparison("notStrictEqual", (a, b) => !Object.is(a, b)),
  ...comparison("deepEqual", (a, b) => matches(a, b, "loose")),
  ...comparison("notDeepEqual", (a, b) => !matches(a, b, "loose")),
  ...comparison("deepStrictEqual", (a, b, self) => matches(a, b, strictMode(self))),
  ...comparison("notDeepStrictEqual", (a, b, self) => !matches(a, b, strictMode(self))),
  ...comparison("partialDeepStrictEqual", (a, b) => matches(a, b, "partial")),
  ...matching("match"),
  ...matching("doesNotMatch"),
  ...aboutErrors("throws"),
  ...aboutErrors("doesNotThrow"),
  ...aboutErrors("rejects"),
  ...aboutErrors("doesNotReject"),

  /**
   * @param {...any} parameters A message, or in the old form: actual, expected, message, operator and a function.
   * @returns {never}
   */
  fail(...parameters) {
    if (parameters.length < 2) report(this, { operator: "fail", message: parameters[0] });
    if (!hasWarnedOfFail) {
      hasWarnedOfFail = true;
      const warning =
        "assert.fail() with more than one argument is deprecated. " +
        "Please use assert.strictEqual() instead or only pass a message.";
      require("process").emitWarning(warning, "DeprecationWarning", "DEP0094");
    }
    const [actual, expected, message, operator = parameters.length === 2 ? "!=" : "fail", stackStartFn] = parameters;
    report(this, { operator, actual, expected, message, stackStartFn });
  },

  /** @param {unknown} value */
  ifError(value) {
    if (value !== null && value !== undefined) report(this, { operator: "ifError", actual: value, expected: null });
  },
};

/** @returns {any} A function of its own, to which properties may be added. */
function makeOk() {
  /**
   * @this {any}
   * @param {unknown} [value]
   * @param {unknown} [message]
   */
  return function ok(value, message) {
    if (value) return;
    if (message !== undefined && message !== null)
      report(this, { operator: "==", actual: value, expected: true, message });
    throw require("internal/assert/assertion_error").falsyValueError(
      value,
      arguments.length > 0,
      this?.[SETTINGS]?.diff,
    );
  };
}

/**
 * @param {any} target
 * @returns {any}
 */
function makeStrict(target) {
  for (const [loose, strict] of Object.entries(STRICT_FORMS)) target[loose] = target[strict];
  return target;
}

/**
 * @constructor
 * @param {Settings & {strict?: boolean}} [options]
 */
function Assert(options) {
  const { codedError } = require("internal/errors");
  if (!new.target)
    throw codedError(
      TypeError,
      "ERR_CONSTRUCT_CALL_REQUIRED",
      "Class constructor Assert cannot be invoked without `new`",
    );
  const { diff = "simple", skipPrototype = false, strict = true } = options ?? {};
  if (diff !== "simple" && diff !== "full") {
    require("internal/validate").refuseValue("options.diff", diff, "must be one of: 'simple', 'full'");
  }
  this.AssertionError = require("internal/assert/assertion_error").AssertionError;
  Object.defineProperty(this, SETTINGS, { value: { diff, skipPrototype } });
  if (strict) makeStrict(this);
}
Object.assign(Assert.prototype, ASSERTIONS, { ok: makeOk() });

/** @returns {any} `assert`, which is `ok` with all the others as its properties. */
function makeAssert() {
  const ok = makeOk();
  defineLazyExports(ok, "internal/assert/assertion_error", ["AssertionError"]);
  defineLazyExports(ok, "internal/assert/call_tracker", ["CallTracker"]);
  return Object.assign(ok, ASSERTIONS, { ok, Assert });
}

const assert = makeAssert();
defineLazy(assert, "strict", () => {
  const strict = makeStrict(makeAssert());
  return Object.assign(strict, { strict });
});

module.exports = assert;
