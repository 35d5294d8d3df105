// The errors of streams. This file also stands in for readable-stream's own, whose errors lack Node's form.
"use strict";

const errors = require("internal/errors");

/** @type {Record<string, string>} */
const MESSAGES = {
  ERR_ILLEGAL_CONSTRUCTOR: "Illegal constructor",
  ERR_MULTIPLE_CALLBACK: "Callback called multiple times",
  ERR_METHOD_NOT_IMPLEMENTED: "The %s method is not implemented",
  ERR_STREAM_ALREADY_FINISHED: "Cannot call %s after a stream was finished",
  ERR_STREAM_CANNOT_PIPE: "Cannot pipe, not readable",
  ERR_STREAM_DESTROYED: "Cannot call %s after a stream was destroyed",
  ERR_STREAM_NULL_VALUES: "May not write null values to stream",
  ERR_STREAM_PREMATURE_CLOSE: "Premature close",
  ERR_STREAM_PUSH_AFTER_EOF: "stream.push() after EOF",
  ERR_STREAM_UNABLE_TO_PIPE: "Cannot pipe to a closed or destroyed stream",
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: "stream.unshift() after end event",
  ERR_STREAM_WRITE_AFTER_END: "write after end",
};
const TYPE_ERRORS = ["ERR_ILLEGAL_CONSTRUCTOR", "ERR_STREAM_NULL_VALUES"];

/**
 * @param {string} code A key of MESSAGES.
 * @param {string} [subject]
 * @returns {Error}
 */
function streamError(code, subject = "") {
  return errors.codedError(TYPE_ERRORS.includes(code) ? TypeError : Error, code, MESSAGES[code].replace("%s", subject));
}

/**
 * @param {unknown} chunk
 * @returns {TypeError}
 */
function invalidChunk(chunk) {
  return errors.invalidArgType("chunk", ["string", "Buffer", "TypedArray", "DataView"], chunk);
}

/**
 * Keeps both of two failures: the later one leads.
 * @param {any} earlier
 * @param {any} later
 * @returns {any}
 */
function aggregateTwoErrors(earlier, later) {
  if (!earlier || !later || earlier === later) return earlier || later;
  if (!Array.isArray(later.errors)) {
    return Object.assign(new AggregateError([later, earlier], later.message), { code: later.code });
  }
  later.errors.push(earlier);
  return later;
}

// The package calls these with `new`, so none can be an arrow function or a method.
/** @type {Record<string, Function>} */
const codes = {
  ERR_INVALID_ARG_VALUE: errors.invalidArgValue,
  ERR_MISSING_ARGS: errors.missingArguments,
  ERR_OUT_OF_RANGE: errors.outOfRange,
  ERR_UNKNOWN_ENCODING: errors.unknownEncoding,

  /** @type {(name: string, expected: string[], value: unknown) => Error} */
  ERR_INVALID_ARG_TYPE: function (name, expected, value) {
    return name === "chunk" ? invalidChunk(value) : errors.invalidArgType(name, expected, value);
  },

  /** @type {(expected: string, name: string, value: unknown) => Error} */
  ERR_INVALID_RETURN_VALUE: function (expected, name, value) {
    const got = errors.describeReceived(value);
    const message = `Expected ${expected} to be returned from the "${name}" function but got ${got}.`;
    return errors.codedError(TypeError, "ERR_INVALID_RETURN_VALUE", message);
  },
};
for (const code of Object.keys(MESSAGES)) codes[code] = streamError.bind(undefined, code);

module.exports = { AbortError: errors.AbortError, aggregateTwoErrors, codes, invalidChunk, streamError };
