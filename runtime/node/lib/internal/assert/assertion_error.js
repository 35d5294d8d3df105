// assert.AssertionError.
// @ts-nocheck
"use strict";

const { callerLocation } = require("native:engine");
const { defineHidden } = require("internal/lazy");
const { validateObject } = require("internal/validate");

class AssertionError extends Error {
  /**
   * @param {{message?: string, actual?: unknown, expected?: unknown, operator?: string, stackStartFn?: Function}}
   *   options
   */
  constructor(options) {
    validateObject(options, "options");
    const { message, actual, expected, operator } = options;
    const isGenerated = message === undefined || message === null;
    super(
      isGenerated ? require("internal/assert/messages").describeFailure(operator, actual, expected) : String(message),
    );
    defineHidden(this, "name", "AssertionError [ERR_ASSERTION]");
    Error.captureStackTrace(this, options.stackStartFn);
    void this.stack; // Fixes its first line while the name holds the code.
    this.name = "AssertionError";
    Object.assign(this, { generatedMessage: !message, code: "ERR_ASSERTION", actual, expected, operator });
  }

  /** @returns {string} */
  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /**
   * The message has the values in full, so the properties are only hinted at.
   * @param {number} _depth
   * @param {object} options
   * @param {Function} inspect
   * @returns {string}
   */
  [Symbol.for("nodejs.util.inspect.custom")](_depth, options, inspect) {
    return inspect(this, { ...options, customInspect: false, depth: 0, maxStringLength: 512 });
  }
}

/**
 * The call that is under way in the program, as far as it stands on one line.
 * @returns {string | undefined}
 */
function callerText() {
  const location = callerLocation();
  if (location === undefined) return undefined;
  const { text, column } = location;
  const start = /[\w$.]*$/.exec(text.slice(Math.max(0, column - 80), column - 1))[0];
  const rest = text.slice(column - 1, column + 999);
  let depth = 0;
  for (const token of rest.matchAll(/[()]|(["'`])(?:\\.|(?!\1).)*\1/g)) {
    if (token[0] === "(") depth++;
    else if (token[0] === ")" && --depth === 0) return start + rest.slice(0, token.index + 1);
  }
  return undefined;
}

/**
 * @param {unknown} actual
 * @param {boolean} wasGiven
 * @returns {AssertionError}
 */
function falsyValueError(actual, wasGiven) {
  const call = callerText();
  const quoted = call && `The expression evaluated to a falsy value:\n\n  ${call}\n`;
  const message = wasGiven ? quoted : "No value argument passed to `assert.ok()`";
  return Object.assign(new AssertionError({ message, actual, expected: true, operator: "==" }), {
    generatedMessage: true,
  });
}

module.exports = { AssertionError, falsyValueError };
