// node:util.
"use strict";

const process = require("process");
const { defineLazy, defineLazyExports } = require("internal/lazy");
const { refuseType, validateFunction, validateObject, validateString } = require("internal/validate");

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
  if (!Array.isArray(options)) validateObject(options, "inspectOptions");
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
 * @param {any} original
 * @returns {Function}
 */
function promiseFormOf(original) {
  /** @type {string[] | undefined} */
  const names = original[RESULT_NAMES];

  /**
   * @this {unknown}
   * @param {...unknown} parameters
   * @returns {Promise<unknown>}
   */
  function promised(...parameters) {
    return new Promise((resolve, reject) => {
      /** @type {(error: unknown, ...results: unknown[]) => void} */
      const settle = (error, ...results) => {
        if (error) reject(error);
        else resolve(names ? Object.fromEntries(names.map((name, index) => [name, results[index]])) : results[0]);
      };
      if (!(original.call(this, ...parameters, settle) instanceof Promise)) return;
      const warning = "Calling promisify on a function that returns a Promise is likely a mistake.";
      process.emitWarning(warning, "DeprecationWarning", "DEP0174");
    });
  }
  Object.setPrototypeOf(promised, Object.getPrototypeOf(original));
  return Object.defineProperties(promised, Object.getOwnPropertyDescriptors(original));
}

/**
 * @param {any} original
 * @returns {Function}
 */
function promisify(original) {
  validateFunction(original, "original");
  const promised = original[PROMISIFIED] || promiseFormOf(original);
  validateFunction(promised, "util.promisify.custom");
  return Object.defineProperty(promised, PROMISIFIED, { value: promised, configurable: true });
}
promisify.custom = PROMISIFIED;

/**
 * @param {unknown} reason
 * @returns {Error}
 */
function falsyRejection(reason) {
  const message = "Promise was rejected with falsy value";
  return Object.assign(require("internal/errors").codedError(Error, "ERR_FALSY_VALUE_REJECTION", message), { reason });
}

/**
 * @param {(...parameters: any[]) => Promise<unknown>} original
 * @returns {Function}
 */
function callbackify(original) {
  validateFunction(original, "original");

  /**
   * @this {unknown}
   * @param {...any} parameters
   */
  function callbackified(...parameters) {
    const callback = parameters.pop();
    validateFunction(callback, "last argument");
    original.apply(this, parameters).then(
      (value) => process.nextTick(callback.bind(this), null, value),
      (reason) => process.nextTick(callback.bind(this), reason || falsyRejection(reason)),
    );
  }
  const descriptors = Object.getOwnPropertyDescriptors(original);
  if (typeof descriptors.length?.value === "number") descriptors.length.value++;
  if (typeof descriptors.name?.value === "string") descriptors.name.value += "Callbackified";
  return Object.defineProperties(callbackified, descriptors);
}

/**
 * @param {Function} original
 * @param {string} message
 * @param {string} [code] All the functions with one code warn once between them.
 * @param {{modifyPrototype?: boolean}} [options]
 * @returns {Function}
 */
function deprecate(original, message, code, { modifyPrototype = true } = {}) {
  if (code !== undefined) validateString(code, "code");
  let hasWarned = false;

  /**
   * @this {unknown}
   * @param {...unknown} parameters
   * @returns {unknown}
   */
  function deprecated(...parameters) {
    if (!hasWarned && !process.noDeprecation && !warnedCodes.has(code)) {
      hasWarned = true;
      if (code !== undefined) warnedCodes.add(code);
      process.emitWarning(message, "DeprecationWarning", code, deprecated);
    }
    return new.target ? Reflect.construct(original, parameters, new.target) : Reflect.apply(original, this, parameters);
  }
  if (!modifyPrototype) return deprecated;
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
  /** @param {...unknown} values */
  const log = (...values) => {
    const notify = onFirstUse;
    onFirstUse = undefined;
    notify?.(log);
    if (!enabled) return;
    const options = { colors: require("internal/process/stdio").wantsColor("stderr") };
    process.stderr.write(
      formatWithOptions(
        options,
        "%s %O: %s\n",
        section.toUpperCase(),
        process.pid,
        formatWithOptions(options, ...values),
      ),
    );
  };
  return Object.assign(log, { enabled });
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
 * @param {any} a
 * @param {any} b
 * @param {boolean} [skipPrototype]
 * @returns {boolean}
 */
function isDeepStrictEqual(a, b, skipPrototype) {
  return require("internal/assert/deep_equal").matches(a, b, skipPrototype ? "classless" : "strict");
}

/** @type {(target: object, source: unknown) => object} */
const extend = (target, source) =>
  typeof source === "object" && source !== null
    ? Object.assign(target, Object.fromEntries(Object.entries(source)))
    : target;

module.exports = {
  _extend: deprecate(extend, "The `util._extend` API is deprecated. Please use Object.assign() instead.", "DEP0060"),
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  format,
  formatWithOptions,
  inherits,
  isArray: deprecate(
    Array.isArray,
    "The `util.isArray` API is deprecated. Please use `Array.isArray()` instead.",
    "DEP0044",
  ),
  isDeepStrictEqual,
  promisify,
  stripVTControlCharacters,
  toUSVString: (/** @type {unknown} */ text) => `${text}`.toWellFormed(),
  ...require("internal/modules/unavailable").failing("util", "setTraceSigInt"),
};
defineLazy(module.exports, "types", () => require("util/types"));
for (const [id, names] of Object.entries({
  "internal/util/call_sites": "getCallSites",
  "internal/util/diff": "diff",
  "internal/util/inspect": "inspect",
  "internal/util/mime": "MIMEType MIMEParams",
  "internal/util/parse_arguments": "parseArgs",
  "internal/util/parse_env": "parseEnv",
  "internal/util/signals": "aborted transferableAbortSignal transferableAbortController",
  "internal/util/style_text": "styleText",
  "internal/util/system_errors":
    "getSystemErrorMap getSystemErrorName getSystemErrorMessage convertProcessSignalToExitCode _errnoException " +
    "_exceptionWithHostPort",
  "internal/web/text_encoding": "TextDecoder TextEncoder",
})) {
  defineLazyExports(module.exports, id, names.split(" "));
}
