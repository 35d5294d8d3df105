// process.emitWarning, and how warnings are printed.
"use strict";

const native = require("native:process");
const process = require("process");
const { hasFlag, flagValues } = require("internal/flags");
const { refuseType, validateString } = require("internal/validate");

/** @typedef {Error & {code?: string, detail?: string}} Warning */
/** @typedef {{type?: string, code?: string, detail?: unknown, ctor?: Function}} Options */

let hasGivenHint = false;

/**
 * @param {Warning} warning
 * @returns {boolean}
 */
function isSilenced(warning) {
  if (hasFlag("--no-warnings") || process.env.NODE_NO_WARNINGS === "1") return true;
  if (warning.name === "DeprecationWarning" && process.noDeprecation) return true;
  const disabled = flagValues("--disable-warning");
  return disabled.some((name) => name === warning.code || name === warning.name);
}

/** @param {string} text */
function write(text) {
  const file = flagValues("--redirect-warnings").at(-1) ?? process.env.NODE_REDIRECT_WARNINGS;
  if (file) {
    const { appendFileSync } = /** @type {any} */ (require("fs"));
    try {
      return void appendFileSync(require("path").resolve(flagValues("--diagnostic-dir").at(-1) ?? "", file), text);
    } catch {
      // The warning is not lost: it goes where it would without the file.
    }
  }
  require("internal/process/stdio").print("stderr", text);
}

/**
 * The listener that `process` has from the start.
 * @param {Warning} warning
 */
exports.printWarning = (warning) => {
  if (!(warning instanceof Error) || isSilenced(warning)) return;
  const isDeprecation = warning.name === "DeprecationWarning";
  const isTraced = process.traceProcessWarnings || (isDeprecation && process.traceDeprecation);
  const code = warning.code ? `[${warning.code}] ` : "";
  let text = isTraced && warning.stack ? warning.stack : Error.prototype.toString.call(warning);
  if (typeof warning.detail === "string") text += `\n${warning.detail}`;
  if (!isTraced && !hasGivenHint) {
    hasGivenHint = true;
    const command = `${require("path").basename(process.argv0)} --trace-${isDeprecation ? "deprecation" : "warnings"}`;
    text += `\n(Use \`${command} ...\` to show where the warning was created)`;
  }
  write(`(node:${process.pid}) ${code}${text}\n`);
};

/**
 * @param {string} message
 * @param {Options} options
 * @returns {Warning}
 */
function createWarning(message, { type, code, detail, ctor }) {
  /** @type {Warning} */
  const warning = new Error(message);
  warning.name = type || "Warning";
  if (code !== undefined) warning.code = code;
  if (typeof detail === "string") warning.detail = detail;
  Error.captureStackTrace(warning, ctor);
  return warning;
}

/**
 * @param {string | Error} warning
 * @param {any} [type] Or the options, or `ctor`.
 * @param {any} [code] Or `ctor`.
 * @param {Function} [ctor]
 */
exports.emitWarning = function emitWarning(warning, type, code, ctor) {
  /** @type {Options} */
  let options = { type, code, ctor };
  if (type !== null && typeof type === "object" && !Array.isArray(type)) options = type;
  else if (typeof type === "function") options = { ctor: type };
  else if (typeof code === "function") options = { type, ctor: code };
  if (options.type !== undefined) validateString(options.type, "type");
  if (options.code !== undefined) validateString(options.code, "code");

  if (typeof warning !== "string" && !(warning instanceof Error)) refuseType("warning", ["Error", "string"], warning);
  const error = typeof warning === "string" ? createWarning(warning, options) : warning;

  const isDeprecation = error.name === "DeprecationWarning";
  if (isDeprecation && process.noDeprecation) return;
  const throws = isDeprecation && process.throwDeprecation;
  process.nextTick(() => {
    if (throws) throw error;
    process.emit("warning", error);
  });
};

/**
 * For --trace-exit.
 * @returns {void}
 */
exports.traceExit = () => {
  const { stack } = createWarning(`Exited the environment with code ${process.exitCode ?? 0}`, { type: "WARNING" });
  native.writeAll(2, `(node:${process.pid}) ${stack}\n`);
};
