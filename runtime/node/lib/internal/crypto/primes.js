// Finding and testing prime numbers.
"use strict";

const native = require("native:crypto");
const {
  BYTE_TYPES,
  INT32_MAX,
  bytesOf,
  fail,
  fromInteger,
  isBytes,
  perform,
  toBigInt,
} = require("internal/crypto/common");
const {
  refuseRange,
  refuseType,
  validateBoolean,
  validateFunction,
  validateInteger,
  validateObject,
} = require("internal/validate");

/** @type {(value: unknown, name: string) => Buffer} */
function numberOf(value, name) {
  if (typeof value === "bigint") return value < 0n ? refuseRange(name, ">= 0", value) : fromInteger(value);
  return isBytes(value) ? bytesOf(value, name) : refuseType(name, ["bigint", ...BYTE_TYPES], value);
}

/** @type {(size: number, options: any, callback?: Function) => any} */
function generate(size, options, callback) {
  validateInteger(size, "size", 1, INT32_MAX);
  validateObject(options, "options");
  const { safe = false, bigint = false } = options;
  validateBoolean(safe, "options.safe");
  validateBoolean(bigint, "options.bigint");
  const [add, rem] = ["add", "rem"].map((name) =>
    options[name] === undefined ? undefined : numberOf(options[name], `options.${name}`),
  );
  // With either of these, the search would never end.
  if (add && toBigInt(add).toString(2).length > size) fail("ERR_OUT_OF_RANGE", "invalid options.add", RangeError);
  if (add && rem && toBigInt(rem) >= toBigInt(add)) fail("ERR_OUT_OF_RANGE", "invalid options.rem", RangeError);
  return perform(callback, bigint ? toBigInt : (prime) => prime.buffer, native.generatePrime, size, safe, add, rem);
}

/** @type {(candidate: unknown, options: any, callback?: Function) => any} */
function check(candidate, options, callback) {
  const bytes = numberOf(candidate, "candidate");
  validateObject(options, "options");
  // OpenSSL 3 picks the number of rounds itself, for an error rate under 2 ** -128.
  const { checks = 0 } = options;
  validateInteger(checks, "options.checks", 0, INT32_MAX);
  if (callback) native.checkPrime(undefined, bytes, true);
  return perform(callback, Boolean, native.checkPrime, bytes);
}

/** @type {(size: number, options: any, callback?: any) => void} */
function generatePrime(size, options = {}, callback = undefined) {
  if (typeof options === "function") [options, callback] = [{}, options];
  validateFunction(callback, "callback");
  generate(size, options, callback);
}

/** @type {(candidate: unknown, options: any, callback?: any) => void} */
function checkPrime(candidate, options = {}, callback = undefined) {
  if (typeof options === "function") [options, callback] = [{}, options];
  validateFunction(callback, "callback");
  check(candidate, options, callback);
}

/** @type {(size: number, options?: object) => ArrayBuffer | bigint} */
const generatePrimeSync = (size, options = {}) => generate(size, options);

/** @type {(candidate: unknown, options?: object) => boolean} */
const checkPrimeSync = (candidate, options = {}) => check(candidate, options);

module.exports = { checkPrime, checkPrimeSync, generatePrime, generatePrimeSync };
