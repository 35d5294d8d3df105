// assert.AssertionError.
"use strict";

const { callerLocation, classOf } = require("native:engine");
const { defineHidden } = require("internal/lazy");
const { validateObject } = require("internal/validate");

/**
 * @typedef {object} Failure
 * @property {any} [message]
 * @property {unknown} [actual]
 * @property {unknown} [expected]
 * @property {string} [operator]
 * @property {"simple" | "full"} [diff]
 * @property {Function} [stackStartFn]
 * @property {Function} [stackStartFunction]
 */

const MOST_LINES_SHOWN = 10;
const LONG_STRING = 512;

/**
 * @param {unknown} value
 * @returns {unknown} A long string loses its end.
 */
function abridge(value) {
  if (typeof value !== "string") return value;
  const lines = value.split("\n", MOST_LINES_SHOWN + 1);
  if (lines.length > MOST_LINES_SHOWN) return [...lines.slice(0, -1), "..."].join("\n");
  return value.length > LONG_STRING ? `${value.slice(0, -LONG_STRING)}...` : value;
}

class AssertionError extends Error {
  /** @param {Failure} options */
  constructor(options) {
    validateObject(options, "options");
    const { message, actual, expected, operator, diff = "simple" } = options;
    super(require("internal/assert/messages").describeFailure({ message, actual, expected, operator, diff }));
    defineHidden(this, "name", "AssertionError [ERR_ASSERTION]");
    Error.captureStackTrace(this, options.stackStartFn ?? options.stackStartFunction);
    void this.stack; // Fixes its first line while the name holds the code.
    this.name = "AssertionError";
    this.generatedMessage = !message;
    this.code = "ERR_ASSERTION";
    this.actual = actual;
    this.expected = expected;
    this.operator = operator;
    this.diff = diff;
  }

  /** @returns {string} */
  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /**
   * The message has the values in full, so the properties are only hinted at.
   * @param {number} _depth
   * @param {object} options
   * @returns {string}
   */
  [Symbol.for("nodejs.util.inspect.custom")](_depth, options) {
    /** @type {PropertyDescriptorMap} */
    const descriptors = Object.getOwnPropertyDescriptors(this);
    descriptors.stack = { value: this.stack };
    for (const key of ["actual", "expected"])
      if (descriptors[key]?.value) descriptors[key].value = abridge(descriptors[key].value);
    const brief = Object.create(Object.getPrototypeOf(this), descriptors);
    return require("internal/util/inspect").inspect(brief, { ...options, customInspect: false, depth: 0 });
  }
}

/**
 * @param {Failure} failure
 * @returns {Error} A message that is an error is thrown as it is.
 */
function errorFor(failure) {
  const { message } = failure;
  return message instanceof Error || classOf(message) === "Error" ? message : new AssertionError(failure);
}

/**
 * The call that is under way in the program, as far as it stands on one line.
 * @returns {string | undefined}
 */
function callerText() {
  const location = callerLocation();
  if (location === undefined) return undefined;
  const { text, column } = location;
  const before = text.slice(Math.max(0, column - 200), column - 1);
  const callee = /(?:[\p{ID_Continue}$](?:[\p{ID_Continue}$]|\??\.|\[[^[\]]*\])*\[?)?$/u.exec(before)?.[0] ?? "";
  const rest = text.slice(column - 1, column + 999);
  let depth = 0;
  for (const token of rest.matchAll(/[()]|(["'`])(?:\\.|(?!\1)[^\\])*\1/g)) {
    if (token[0] === "(") depth++;
    else if (token[0] === ")" && --depth === 0) return callee + rest.slice(0, token.index + 1);
  }
  return callee + rest;
}

/**
 * @param {unknown} actual
 * @param {boolean} wasGiven
 * @param {"simple" | "full"} [diff]
 * @returns {AssertionError}
 */
function falsyValueError(actual, wasGiven, diff) {
  /** @param {string} control */
  const escape = (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const call = callerText()?.replace(/[\0-\b\v-\x1f]/g, escape);
  const quoted = call && `The expression evaluated to a falsy value:\n\n  ${call}\n`;
  const message = wasGiven ? quoted : "No value argument passed to `assert.ok()`";
  const error = new AssertionError({ message, actual, expected: true, operator: "==", diff });
  error.generatedMessage = true;
  return error;
}

module.exports = { AssertionError, errorFor, falsyValueError };
