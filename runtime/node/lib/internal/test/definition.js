// Reads the arguments with which a test, a suite or a hook is declared.
"use strict";

const { callerLocation } = require("native:engine");
const validate = require("internal/validate");

const LONGEST_TIMEOUT = 2 ** 31 - 1;

/**
 * @typedef {{line?: number, column?: number, file?: string}} Place
 * @typedef {{name: string, body: Function, place: Place} & Record<string, any>} Definition
 */

/** @returns {Place} Where the program called into node:test. */
function callerPlace() {
  let location = callerLocation();
  if (location === undefined) return {};
  if (require("process").sourceMapsEnabled) {
    const { name, line, column } = location;
    location = require("internal/source_maps/stack").originalPlace(name, line, column) ?? location;
  }
  const { name, line, column } = location;
  return { line, column, file: name.startsWith("file:") ? require("internal/file_url").fileUrlToPath(name) : name };
}

/**
 * @param {any} value
 * @param {string} name
 */
function validateDelay(value, name) {
  validate.validateNumber(value, name);
  if (!(value >= 0 && value <= LONGEST_TIMEOUT)) validate.refuseRange(name, `>= 0 && <= ${LONGEST_TIMEOUT}`, value);
}

/** @param {Record<string, any>} options */
function validateOptions({ timeout, concurrency, signal, plan }) {
  if ((timeout ?? Infinity) !== Infinity) validateDelay(timeout, "options.timeout");
  if (typeof concurrency === "number") validate.validateInteger(concurrency, "options.concurrency", 1, 2 ** 32 - 1);
  else if (typeof (concurrency ?? true) !== "boolean") {
    validate.refuseType("options.concurrency", ["boolean", "number"], concurrency);
  }
  validate.validateAbortSignal(signal, "options.signal");
  if (plan !== undefined) validate.validateInteger(plan, "options.plan", 0, 2 ** 32 - 1);
}

/**
 * Each is optional.
 * @param {any} name
 * @param {any} options
 * @param {any} fn
 * @returns {Definition}
 */
function readDefinition(name, options, fn) {
  if (typeof name === "function") [options, fn] = [undefined, name];
  else if (name !== null && typeof name === "object") [options, fn] = [name, options];
  else if (typeof options === "function") [options, fn] = [undefined, options];
  if (typeof options !== "object") options = undefined;
  validateOptions(options ?? {});
  const body = [fn, options?.fn].find((each) => typeof each === "function");
  const title = [name, options?.name, body?.name].find((each) => typeof each === "string" && each !== "");
  return { ...options, name: title ?? "<anonymous>", body: body ?? (() => {}), place: callerPlace() };
}

module.exports = { callerPlace, readDefinition, validateDelay, validateOptions };
