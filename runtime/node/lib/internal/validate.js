// Checks of arguments. Each takes the value and then its name; the errors load only when one fails.
// @ts-nocheck
"use strict";

/**
 * @param {string} name
 * @param {string | string[]} expected
 * @param {unknown} value
 * @returns {never}
 */
function refuseType(name, expected, value) {
  throw require("internal/errors").invalidArgType(name, expected, value);
}

/**
 * @param {string} name
 * @param {string} range
 * @param {unknown} value
 * @returns {never}
 */
function refuseRange(name, range, value) {
  throw require("internal/errors").outOfRange(name, range, value);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {string} [reason]
 * @returns {never}
 */
function refuseValue(name, value, reason) {
  throw require("internal/errors").invalidArgValue(name, value, reason);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateString(value, name) {
  if (typeof value !== "string") refuseType(name, "string", value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateFunction(value, name) {
  if (typeof value !== "function") refuseType(name, "function", value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateBoolean(value, name) {
  if (typeof value !== "boolean") refuseType(name, "boolean", value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateNumber(value, name) {
  if (typeof value !== "number") refuseType(name, "number", value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateObject(value, name) {
  if (value === null || typeof value !== "object" || Array.isArray(value)) refuseType(name, "object", value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateArray(value, name) {
  if (!Array.isArray(value)) refuseType(name, "Array", value);
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {number} [least]
 * @param {number} [most]
 */
function validateInteger(value, name, least = Number.MIN_SAFE_INTEGER, most = Number.MAX_SAFE_INTEGER) {
  validateNumber(value, name);
  if (!Number.isInteger(value)) refuseRange(name, "an integer", value);
  if (value < least || value > most) refuseRange(name, `>= ${least} && <= ${most}`, value);
}

/**
 * Accepts `undefined`.
 * @param {unknown} signal
 * @param {string} name
 */
function validateAbortSignal(signal, name) {
  if (signal !== undefined && (signal === null || typeof signal !== "object" || !("aborted" in signal))) {
    refuseType(name, "AbortSignal", signal);
  }
}

module.exports = {
  refuseRange,
  refuseType,
  refuseValue,
  validateAbortSignal,
  validateArray,
  validateBoolean,
  validateFunction,
  validateInteger,
  validateNumber,
  validateObject,
  validateString,
};
