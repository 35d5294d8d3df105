// Errors that carry Node's codes, in Node's words, because programs and their tests match on both.
"use strict";

const { defineHidden } = require("internal/lazy");

const TYPEOF_NAMES = ["string", "function", "number", "object", "boolean", "bigint", "symbol"];
const CLASS_NAME = /^[A-Z]\w*$/;
/**
 * What comes before one name of a group, and before several.
 * @type {Record<string, string[]>}
 */
const OPENINGS = {
  type: ["of type ", "one of type "],
  class: ["an instance of ", "an instance of "],
  phrase: ["", "one of "],
};

/**
 * @this {Error & {code: string}}
 * @returns {string}
 */
function toStringWithCode() {
  return `${this.name} [${this.code}]: ${this.message}`;
}

/**
 * An error whose stack begins `TypeError [CODE]: message`.
 * @param {ErrorConstructor} Base
 * @param {string} code
 * @param {string} message
 * @returns {Error}
 */
function codedError(Base, code, message) {
  const error = new Base(message);
  const { stack, name } = error;
  if (typeof stack === "string" && stack.startsWith(name)) error.stack = `${name} [${code}]${stack.slice(name.length)}`;
  defineHidden(error, "toString", toStringWithCode);
  return Object.assign(error, { code });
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
 * The "Received ..." part of a type error.
 * @param {unknown} value
 * @returns {string}
 */
function describeReceived(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value === "object") {
    return value.constructor?.name ? `an instance of ${value.constructor.name}` : show(value, { depth: -1 });
  }
  const brief = typeof value === "string" && value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type ${typeof value} (${show(brief)})`;
}

/**
 * @param {string[]} words
 * @returns {string} "a", "a or b", "a, b, or c".
 */
function listAlternatives(words) {
  return words.length < 3 ? words.join(" or ") : `${words.slice(0, -1).join(", ")}, or ${words.at(-1)}`;
}

/**
 * @param {string[]} expected Names of types and classes, or phrases.
 * @returns {string}
 */
function describeExpected(expected) {
  const namesClass = expected.some((name) => CLASS_NAME.test(name) && !TYPEOF_NAMES.includes(name.toLowerCase()));
  /** @type {Record<string, string[]>} */
  const groups = { type: [], class: [], phrase: [] };
  for (const name of expected) {
    const type = name.toLowerCase();
    if (!TYPEOF_NAMES.includes(type)) groups[CLASS_NAME.test(name) ? "class" : "phrase"].push(name);
    else if (type !== "object" || !namesClass) groups.type.push(type);
  }
  // Beside other classes, a plain object reads as the last of them.
  if (namesClass && expected.some((name) => name.toLowerCase() === "object")) groups.class.push("Object");
  return Object.entries(groups)
    .filter(([, names]) => names.length > 0)
    .map(([group, names]) => OPENINGS[group][names.length > 1 ? 1 : 0] + listAlternatives(names))
    .join(" or ");
}

/**
 * @param {string} name
 * @returns {string}
 */
function roleOf(name) {
  return name.includes(".") ? "property" : "argument";
}

/**
 * @param {string} name
 * @param {string | string[]} expected
 * @param {unknown} value
 * @returns {TypeError}
 */
function invalidArgType(name, expected, value) {
  const subject = name.endsWith(" argument") ? name : `"${name}" ${roleOf(name)}`;
  const message = `The ${subject} must be ${describeExpected([expected].flat())}. Received ${describeReceived(value)}`;
  return codedError(TypeError, "ERR_INVALID_ARG_TYPE", message);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {string} [reason]
 * @returns {TypeError}
 */
function invalidArgValue(name, value, reason = "is invalid") {
  const shown = show(value);
  const brief = shown.length > 128 ? `${shown.slice(0, 128)}...` : shown;
  return codedError(TypeError, "ERR_INVALID_ARG_VALUE", `The ${roleOf(name)} '${name}' ${reason}. Received ${brief}`);
}

/**
 * @param {string} name
 * @param {string} range
 * @param {any} value
 * @returns {RangeError}
 */
function outOfRange(name, range, value) {
  const isLarge = (Number.isInteger(value) || typeof value === "bigint") && (value > 2 ** 32 || value < -(2 ** 32));
  const message = `The value of "${name}" is out of range. It must be ${range}. `;
  return codedError(RangeError, "ERR_OUT_OF_RANGE", `${message}Received ${show(value, { numericSeparator: isLarge })}`);
}

/**
 * @param {...string} names
 * @returns {TypeError}
 */
function missingArguments(...names) {
  const subject = names.map((name) => `"${name}"`).join(" and ");
  const noun = names.length > 1 ? "arguments" : "argument";
  return codedError(TypeError, "ERR_MISSING_ARGS", `The ${subject} ${noun} must be specified`);
}

/**
 * @param {string} encoding
 * @returns {TypeError}
 */
function unknownEncoding(encoding) {
  const name = typeof encoding === "string" ? encoding : show(encoding);
  return codedError(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${name}`);
}

/**
 * For a part of Node that typescope lacks.
 * @param {string} feature
 * @returns {Error}
 */
function notSupported(feature) {
  return codedError(Error, "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM", `${feature} is not available in typescope`);
}

/**
 * A failed file operation: `ENOENT: no such file or directory, open 'x'`.
 * @param {number} errno As libuv gives it: negative.
 * @param {string} syscall
 * @param {string} [path]
 * @param {string} [dest]
 * @returns {Error}
 */
function systemError(errno, syscall, path, dest) {
  const [code, description] = require("native:process").describeError(errno);
  let message = `${code}: ${description}, ${syscall}`;
  if (path !== undefined) message += ` '${path}'`;
  if (dest !== undefined) message += ` -> '${dest}'`;
  /** @type {Error & {path?: string, dest?: string}} */
  const error = Object.assign(new Error(message), { errno, code, syscall });
  if (path !== undefined) error.path = String(path);
  if (dest !== undefined) error.dest = String(dest);
  return error;
}

/**
 * Any other failed system call: `kill ESRCH`, `connect ECONNREFUSED 127.0.0.1:80`.
 * @param {number} errno
 * @param {string} syscall
 * @param {string} [detail]
 * @param {string} [remark]
 * @returns {Error}
 */
function errnoError(errno, syscall, detail, remark = "") {
  const [code] = require("native:process").describeError(errno);
  return Object.assign(new Error(`${syscall} ${code}${remark}${detail ? ` ${detail}` : ""}`), { errno, code, syscall });
}

class AbortError extends Error {
  /**
   * @param {string} [message]
   * @param {{cause?: unknown}} [options]
   */
  constructor(message = "The operation was aborted", options = undefined) {
    super(message, options);
    this.code = "ABORT_ERR";
    this.name = "AbortError";
  }
}

/**
 * @param {AbortSignal} signal
 * @returns {AbortError}
 */
function abortedBy(signal) {
  return new AbortError(undefined, { cause: signal.reason });
}

module.exports = {
  AbortError,
  abortedBy,
  codedError,
  describeReceived,
  errnoError,
  invalidArgType,
  invalidArgValue,
  missingArguments,
  notSupported,
  outOfRange,
  systemError,
  unknownEncoding,
};
