// Checks the arguments of spawn and its kin, and makes a Command of them.
"use strict";

const { signals } = require("native:constants");
const process = require("process");
const validate = require("internal/validate");

const { refuseRange, refuseType, refuseValue, validateString } = validate;

/**
 * The options, with these added. `args` begins with the program's name. Tools such as nyc rewrite it on its way to
 * the system, so its fields are Node's.
 * @typedef {{file: string, args: string[], envPairs: string[]} & Record<string, any>} Command
 */

let hasWarnedOfShell = false;

/**
 * @param {string} text
 * @param {string} name
 */
function refuseZeroBytes(text, name) {
  if (text.includes("\0")) refuseValue(name, text, "must be a string without null bytes");
}

/**
 * @param {any} path
 * @param {string} name
 * @returns {string}
 */
function toFilePath(path, name) {
  return require("internal/fs/arguments").toPath(path, name).toString();
}

/**
 * @param {any} signal A name, in either case, or a number.
 * @returns {number}
 */
function toSignal(signal) {
  if (typeof signal === "number" && Object.values(signals).includes(signal)) return signal;
  if (typeof signal === "string" && Object.hasOwn(signals, signal.toUpperCase())) return signals[signal.toUpperCase()];
  throw require("internal/errors").codedError(TypeError, "ERR_UNKNOWN_SIGNAL", `Unknown signal: ${signal}`);
}

/**
 * @param {any} given
 * @returns {Record<string, any>} A copy that inherits nothing, so a polluted Object.prototype cannot steer a child.
 */
function readOptions(given) {
  validate.validateObject(given, "options");
  return { __proto__: null, ...given };
}

/** @param {Record<string, any>} options */
function checkLimits({ timeout, maxBuffer, killSignal, signal }) {
  if (timeout != null && !(Number.isInteger(timeout) && timeout >= 0)) {
    refuseRange("timeout", "an unsigned integer", timeout);
  }
  if (maxBuffer != null && !(typeof maxBuffer === "number" && maxBuffer >= 0)) {
    refuseRange("options.maxBuffer", "a positive number", maxBuffer);
  }
  if (typeof killSignal === "string" || typeof killSignal === "number") toSignal(killSignal);
  else if (killSignal != null) refuseType("options.killSignal", ["string", "number"], killSignal);
  validate.validateAbortSignal(signal, "options.signal");
}

/** @param {Record<string, any>} options */
function checkOptions(options) {
  for (const name of ["detached", "windowsHide", "windowsVerbatimArguments"]) {
    if (options[name] != null) validate.validateBoolean(options[name], `options.${name}`);
  }
  for (const name of ["uid", "gid"]) {
    const id = options[name];
    if (id != null && !(typeof id === "number" && id === (id | 0))) refuseType(`options.${name}`, "int32", id);
  }
  const { shell, argv0 } = options;
  if (typeof shell === "string") refuseZeroBytes(shell, "options.shell");
  else if (shell != null && typeof shell !== "boolean") refuseType("options.shell", ["boolean", "string"], shell);
  if (argv0 != null) {
    validateString(argv0, "options.argv0");
    refuseZeroBytes(argv0, "options.argv0");
  }
  checkLimits(options);
}

/**
 * @param {Record<string, unknown>} variables Inherited ones count.
 * @returns {string[]}
 */
function environmentList(variables) {
  const pairs = [];
  for (const name in variables) {
    const value = variables[name];
    if (value === undefined) continue;
    const pair = `${name}=${value}`;
    if (pair.includes("\0")) refuseZeroBytes(name.includes("\0") ? name : `${value}`, `options.env['${name}']`);
    pairs.push(pair);
  }
  // A coverage tool must reach even a child that is given an environment of its own.
  const coverage = process.env.NODE_V8_COVERAGE;
  if (coverage && !("NODE_V8_COVERAGE" in Object(variables))) pairs.push(`NODE_V8_COVERAGE=${coverage}`);
  return pairs;
}

/** @returns {void} */
function warnOfShellArguments() {
  if (hasWarnedOfShell) return;
  hasWarnedOfShell = true;
  const message =
    "Passing args to a child process with shell option true can lead to security vulnerabilities, " +
    "as the arguments are not escaped, only concatenated.";
  process.emitWarning(message, "DeprecationWarning", "DEP0190");
}

/**
 * @param {string} file
 * @param {any} [args]
 * @param {any} [given]
 * @returns {Command}
 */
function readCommand(file, args, given = {}) {
  validateString(file, "file");
  refuseZeroBytes(file, "file");
  if (file === "") refuseValue("file", file, "cannot be empty");
  if (args != null && typeof args !== "object") refuseType("args", "object", args);
  if (args != null && !Array.isArray(args)) [args, given] = [[], args];
  let words = [file, ...(args ?? [])].map(String);
  for (let index = 1; index < words.length; index++) refuseZeroBytes(words[index], `args[${index - 1}]`);
  const options = readOptions(given);
  const cwd = options.cwd == null ? undefined : toFilePath(options.cwd, "options.cwd");
  checkOptions(options);
  if (options.shell) {
    if (words.length > 1) warnOfShellArguments();
    words = [options.shell === true ? "/bin/sh" : options.shell, "-c", words.join(" ")];
  }
  return Object.assign(options, {
    file: words[0],
    args: [options.argv0 ?? words[0], ...words.slice(1)],
    cwd,
    envPairs: environmentList(options.env || process.env),
  });
}

/**
 * Sorts what follows the file in a call of execFile, where each part may be left out.
 * @param {any} args
 * @param {any} options
 * @param {any} callback
 * @returns {{args: string[], options: Record<string, any>, callback?: Function}}
 */
function readExecArguments(args, options, callback) {
  if (typeof args === "function") [args, options, callback] = [null, null, args];
  else if (typeof args === "object" && args !== null && !Array.isArray(args)) {
    [args, options, callback] = [null, args, options];
  } else if (typeof options === "function") [options, callback] = [null, options];
  if (args != null && !Array.isArray(args)) refuseType("args", "object", args);
  if (callback != null) validate.validateFunction(callback, "callback");
  return { args: args ?? [], options: readOptions(options ?? {}), callback: callback ?? undefined };
}

module.exports = { checkLimits, readCommand, readExecArguments, readOptions, toFilePath, toSignal };
