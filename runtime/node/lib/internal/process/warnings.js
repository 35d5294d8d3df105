// process.emitWarning, and how warnings are printed.
// @ts-nocheck
"use strict";

const process = require("process");
const { hasFlag, flagValues } = require("internal/flags");
const { refuseType, validateString } = require("internal/validate");

/**
 * @param {Error} warning
 * @returns {boolean}
 */
function isSilenced(warning) {
  if (hasFlag("--no-warnings") || process.env.NODE_NO_WARNINGS === "1") return true;
  return flagValues("--disable-warning").some((name) => name === warning.code || name === warning.name);
}

/** @param {Error & {code?: string, detail?: string}} warning */
function deliver(warning) {
  if (!isSilenced(warning)) {
    const isDeprecation = warning.name === "DeprecationWarning";
    const traced =
      hasFlag("--trace-warnings") || (isDeprecation && (process.traceDeprecation || hasFlag("--trace-deprecation")));
    const code = warning.code ? `[${warning.code}] ` : "";
    const text = traced ? warning.stack : Error.prototype.toString.call(warning);
    const detail = typeof warning.detail === "string" ? `\n${warning.detail}` : "";
    require("internal/process/stdio").print("stderr", `(node:${process.pid}) ${code}${text}${detail}\n`);
  }
  process.emit("warning", warning);
}

/**
 * @param {string} message
 * @param {{type?: string, code?: string, detail?: string, ctor?: Function}} options
 * @returns {Error}
 */
function createWarning(message, { type, code, detail, ctor }) {
  const warning = new Error(message);
  if (type !== undefined) validateString(type, "type");
  warning.name = type || "Warning";
  if (code !== undefined) warning.code = code;
  if (typeof detail === "string") warning.detail = detail;
  Error.captureStackTrace(warning, ctor);
  return warning;
}

/**
 * @param {string | Error} warning
 * @param {string | object | Function} [type]
 * @param {string | Function} [code]
 * @param {Function} [ctor]
 */
exports.emitWarning = function emitWarning(warning, type, code, ctor) {
  let options = { type, code, ctor };
  if (type !== null && typeof type === "object") options = type;
  else if (typeof type === "function") options = { ctor: type };
  else if (typeof code === "function") options = { type, ctor: code };

  if (typeof warning === "string") warning = createWarning(warning, options);
  else if (!(warning instanceof Error)) refuseType("warning", ["Error", "string"], warning);

  if (warning.name === "DeprecationWarning") {
    if (process.noDeprecation || hasFlag("--no-deprecation")) return;
    if (process.throwDeprecation || hasFlag("--throw-deprecation")) {
      process.nextTick(() => {
        throw warning;
      });
      return;
    }
  }
  process.nextTick(deliver, warning);
};
