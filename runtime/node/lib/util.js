// node:util.
// @ts-nocheck
"use strict";

const { classOf } = require("native:engine");
const process = require("process");
const { defineLazy, defineLazyExports } = require("internal/lazy");
const {
  refuseType,
  refuseValue,
  validateFunction,
  validateInteger,
  validateObject,
  validateString,
} = require("internal/validate");

const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");
// On a function whose callback gets several results: their names in the promised object.
const RESULT_NAMES = Symbol.for("typescope.promisify.resultNames");
const warnedCodes = new Set();

/**
 * @param {...unknown} values
 * @returns {string}
 */
function format(...values) {
  return require("internal/util/format").formatValues(values);
}

/**
 * @param {object} options
 * @param {...unknown} values
 * @returns {string}
 */
function formatWithOptions(options, ...values) {
  validateObject(options, "inspectOptions");
  return require("internal/util/format").formatValues(values, options);
}

/**
 * @param {Function} constructor
 * @param {Function} parent
 */
function inherits(constructor, parent) {
  if (constructor === undefined || constructor === null) refuseType("ctor", "function", constructor);
  if (parent === undefined || parent === null) refuseType("superCtor", "function", parent);
  if (parent.prototype === undefined) refuseType("superCtor.prototype", "object", undefined);
  Object.defineProperty(constructor, "super_", { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(constructor.prototype, parent.prototype);
}

/**
 * @param {Function} original
 * @returns {Function}
 */
function promisify(original) {
  validateFunction(original, "original");
  let promised = original[PROMISIFIED];
  if (promised) {
    validateFunction(promised, "util.promisify.custom");
  } else {
    const names = original[RESULT_NAMES];
    promised = function (...parameters) {
      return new Promise((resolve, reject) => {
        original.call(this, ...parameters, (error, ...results) => {
          if (error) reject(error);
          else resolve(names ? Object.fromEntries(names.map((name, index) => [name, results[index]])) : results[0]);
        });
      });
    };
    Object.setPrototypeOf(promised, Object.getPrototypeOf(original));
    Object.defineProperties(promised, Object.getOwnPropertyDescriptors(original));
  }
  return Object.defineProperty(promised, PROMISIFIED, { value: promised, configurable: true });
}
promisify.custom = PROMISIFIED;

/**
 * @param {Function} original
 * @returns {Function}
 */
function callbackify(original) {
  validateFunction(original, "original");
  const callbackified = function (...parameters) {
    const callback = parameters.pop();
    validateFunction(callback, "last argument");
    const answer = (...results) => process.nextTick(callback.bind(this), ...results);
    const falsy = (reason) => {
      const error = require("internal/errors").codedError(
        Error,
        "ERR_FALSY_VALUE_REJECTION",
        "Promise was rejected with falsy value",
      );
      return Object.assign(error, { reason });
    };
    original.apply(this, parameters).then(
      (value) => answer(null, value),
      (reason) => answer(reason || falsy(reason)),
    );
  };
  const descriptors = Object.getOwnPropertyDescriptors(original);
  if (descriptors.length) descriptors.length.value++;
  if (descriptors.name) descriptors.name.value += "Callbackified";
  return Object.defineProperties(callbackified, descriptors);
}

/**
 * @param {Function} original
 * @param {string} message
 * @param {string} [code]
 * @returns {Function}
 */
function deprecate(original, message, code) {
  if (code !== undefined) validateString(code, "code");
  let warned = false;
  const deprecated = function (...parameters) {
    if (!warned && !warnedCodes.has(code)) process.emitWarning(message, "DeprecationWarning", code, deprecated);
    warned = true;
    if (code !== undefined) warnedCodes.add(code);
    return new.target ? Reflect.construct(original, parameters, new.target) : Reflect.apply(original, this, parameters);
  };
  Object.setPrototypeOf(deprecated, original);
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.defineProperty(deprecated, "length", { value: original.length });
}

/**
 * @param {string} section
 * @param {(log: Function) => void} [onFirstUse]
 * @returns {Function & {enabled: boolean}}
 */
function debuglog(section, onFirstUse) {
  const pattern = (process.env.NODE_DEBUG ?? "")
    .replace(/[^\w\s,*]/g, "\\$&")
    .replaceAll("*", ".*")
    .split(/[\s,]+/)
    .join("|");
  const enabled = pattern !== "" && new RegExp(`^(?:${pattern})$`, "i").test(section);
  const log = (...values) => {
    const notify = onFirstUse;
    onFirstUse = undefined;
    notify?.(log);
    if (enabled) process.stderr.write(`${section.toUpperCase()} ${process.pid}: ${format(...values)}\n`);
  };
  return Object.assign(log, { enabled });
}

/**
 * @param {string | string[]} styles
 * @param {string} text
 * @returns {string}
 */
function styleText(styles, text) {
  validateString(text, "text");
  const { colors } = require("internal/util/colors");
  return [styles].flat().reduceRight((inner, style) => {
    if (!(style in colors)) refuseValue("format", style, `must be one of: ${Object.keys(colors).join(", ")}`);
    return `\x1b[${colors[style][0]}m${inner}\x1b[${colors[style][1]}m`;
  }, text);
}

/**
 * @param {number} errno
 * @returns {string}
 */
function getSystemErrorName(errno) {
  validateInteger(errno, "err", Number.MIN_SAFE_INTEGER, -1);
  return require("native:process").describeError(errno)[0];
}

/** @returns {Map<number, [string, string]>} */
function getSystemErrorMap() {
  const { describeError } = require("native:process");
  return new Map(Object.values(require("native:constants").errno).map((errno) => [-errno, describeError(-errno)]));
}

/**
 * @param {string} text
 * @returns {string}
 */
function stripVTControlCharacters(text) {
  validateString(text, "str");
  return require("internal/util/text_width").stripEscapes(text);
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function aborted(signal) {
  await new Promise((resolve) => require("events").addAbortListener(signal, resolve));
}

/**
 * @param {string} type
 * @returns {(value: unknown) => boolean}
 */
function hasType(type) {
  return (value) => typeof value === type;
}

module.exports = {
  format,
  formatWithOptions,
  inherits,
  promisify,
  callbackify,
  deprecate,
  debuglog,
  styleText,
  getSystemErrorName,
  getSystemErrorMap,
  stripVTControlCharacters,
  aborted,
  ...require("internal/modules/unavailable").failing(
    "util",
    "MIMEType MIMEParams transferableAbortSignal transferableAbortController",
  ),
  debug: debuglog,
  isDeepStrictEqual: (a, b) => require("internal/assert/deep_equal").isDeepEqual(a, b, true),
  toUSVString: (text) => `${text}`.toWellFormed(),

  // Deprecated, but Node 20 has them and old packages call them.
  _extend: (target, source) => (source !== null && typeof source === "object" ? Object.assign(target, source) : target),
  log: (...values) =>
    require("console").log(
      "%s - %s",
      new Date().toString().replace(/^\w+ (\w+) 0?(\d+) \d+ (\S+).*/, "$2 $1 $3"),
      format(...values),
    ),
  isArray: Array.isArray,
  isBoolean: hasType("boolean"),
  isNumber: hasType("number"),
  isString: hasType("string"),
  isSymbol: hasType("symbol"),
  isFunction: hasType("function"),
  isUndefined: hasType("undefined"),
  isNull: (value) => value === null,
  isNullOrUndefined: (value) => value === null || value === undefined,
  isObject: (value) => value !== null && typeof value === "object",
  isPrimitive: (value) => Object(value) !== value,
  isRegExp: (value) => classOf(value) === "RegExp",
  isDate: (value) => classOf(value) === "Date",
  isError: (value) => classOf(value) === "Error" || value instanceof Error,
  isBuffer: (value) => require("buffer").Buffer.isBuffer(value),
};
defineLazy(module.exports, "types", () => require("util/types"));
defineLazyExports(module.exports, "internal/web/text_encoding", ["TextEncoder", "TextDecoder"]);
defineLazyExports(module.exports, "internal/util/call_sites", ["getCallSites"]);
defineLazyExports(module.exports, "internal/util/inspect", ["inspect"]);
defineLazyExports(module.exports, "internal/util/parse_arguments", ["parseArgs"]);
