// The members of `process` that act on it or on others, and those that few programs use.
"use strict";

const native = require("native:process");
const process = require("process");
const { errnoError, invalidArgType } = require("internal/errors");
const { refuseValue, validateArray, validateBoolean, validateObject, validateString } = require("internal/validate");

/**
 * @param {unknown} value
 * @returns {boolean}
 */
function isSystemString(value) {
  return typeof value === "string" && !value.includes("\0");
}

/**
 * @param {string[]} strings
 * @returns {Uint8Array} Each with a zero byte after it.
 */
function terminateEach(strings) {
  return require("buffer").Buffer.from(strings.map((string) => `${string}\0`).join(""));
}

/**
 * @param {any} subject
 * @param {"ref" | "unref"} name
 */
function callRefMethod(subject, name) {
  const method = subject?.[Symbol.for(`nodejs.${name}`)] ?? subject?.[name];
  if (typeof method === "function") method.call(subject);
}

module.exports = {
  openStdin: () => process.stdin.resume(),
  abort: native.abort,
  _kill: native.kill,
  ref: (/** @type {unknown} */ subject) => callRefMethod(subject, "ref"),
  unref: (/** @type {unknown} */ subject) => callRefMethod(subject, "unref"),

  /**
   * Prints without the streams, and so schedules nothing.
   * @param {...unknown} values
   */
  _rawDebug(...values) {
    native.writeAll(2, `${require("util").format(...values)}\n`);
  },

  /**
   * @param {number} pid
   * @param {string | number} [signal]
   * @returns {true}
   */
  kill(pid, signal) {
    if (pid === null || Number(pid) !== (pid | 0)) throw invalidArgType("pid", "number", pid);
    const number = require("internal/process/signals").signalNumber(signal === 0 ? 0 : signal || "SIGTERM");
    const status = process._kill(pid | 0, number);
    if (status < 0) throw errnoError(status, "kill");
    return true;
  },

  /**
   * Replaces the process, without running its 'exit' listeners.
   * @param {string} execPath
   * @param {string[]} [args]
   * @param {Record<string, string>} [env]
   */
  execve(execPath, args = [], env = process.env) {
    validateString(execPath, "execPath");
    if (!isSystemString(execPath)) refuseValue("execPath", execPath, "must be a string without null bytes");
    validateArray(args, "args");
    for (const [index, argument] of args.entries()) {
      if (!isSystemString(argument)) refuseValue(`args[${index}]`, argument, "must be a string without null bytes");
    }
    validateObject(env, "env");
    const variables = Object.entries(env);
    if (!variables.flat().every(isSystemString)) {
      refuseValue("env", env, "must be an object with string keys and values without null bytes");
    }
    const status = native.execve(execPath, terminateEach(args), terminateEach(variables.map((pair) => pair.join("="))));
    const failure = new Error(`process.execve failed with error code ${native.describeError(status)[0]}`);
    native.writeAll(2, `(node:${process.pid}) ${failure.stack}\n`);
    native.abort();
  },

  /**
   * @param {number | string} [mask]
   * @returns {number} The previous mask.
   */
  umask(mask) {
    if (mask !== undefined) return native.umask(require("internal/fs/arguments").toMode(mask, "mask"));
    const current = native.umask(0);
    native.umask(current);
    return current;
  },

  /** @param {...any} given The module, the file's name, and perhaps flags. */
  dlopen(...given) {
    require("internal/addons").dlopen(...given);
  },

  /**
   * @param {string} id
   * @returns {unknown}
   */
  getBuiltinModule(id) {
    validateString(id, "id");
    const { isBuiltin, loadBuiltin } = require("internal/modules/builtins");
    return isBuiltin(id) ? loadBuiltin(id) : undefined;
  },

  /**
   * Only records the wish: stack traces are never rewritten.
   * @param {boolean} enabled
   */
  setSourceMapsEnabled(enabled) {
    validateBoolean(enabled, "val");
    require("internal/source_maps/cache").setSourceMapsSupport(enabled, { nodeModules: true, generatedCode: true });
  },
};
