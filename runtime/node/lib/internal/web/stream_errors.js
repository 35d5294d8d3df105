// The TypeError and RangeError that web-streams-polyfill sees. They add the code that Node gives each kind of fault.
"use strict";

/** @type {[RegExp, string][]} The first row that matches the package's message decides. */
const CODES = [
  [/can only be used on/, "ERR_INVALID_THIS"],
  [/^Illegal constructor/, "ERR_ILLEGAL_CONSTRUCTOR"],
  [/is not iterable/, "ERR_ARG_NOT_ITERABLE"],
  [/is required in/, "ERR_MISSING_OPTION"],
  [/enumeration value|greater than 0$|not constructed with a byte source/, "ERR_INVALID_ARG_VALUE"],
  [/ is not an? |array buffer view|first argument must/, "ERR_INVALID_ARG_TYPE"],
];

/**
 * @param {string} message
 * @returns {Error}
 */
function typeError(message) {
  const code = CODES.find(([pattern]) => pattern.test(message))?.[1];
  const { codedError } = require("internal/errors");
  return codedError(TypeError, code ?? "ERR_INVALID_STATE", code ? message : `Invalid state: ${message}`);
}

/**
 * @param {string} message
 * @returns {Error}
 */
function rangeError(message) {
  const code = message.startsWith("options.min") ? "ERR_OUT_OF_RANGE" : "ERR_INVALID_ARG_VALUE";
  return require("internal/errors").codedError(RangeError, code, message);
}

module.exports = { TypeError: typeError, RangeError: rangeError };
