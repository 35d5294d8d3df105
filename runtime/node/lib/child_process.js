// node:child_process.
"use strict";

const process = require("process");
const { readCommand, readExecArguments, readOptions, toFilePath } = require("internal/child_process/command");
const { defineHidden, defineLazyExports } = require("internal/lazy");
const { refuseValue, validateArray, validateString } = require("internal/validate");

/**
 * @param {string} file
 * @param {any} [args]
 * @param {any} [options]
 * @returns {any}
 */
function spawn(file, args, options) {
  const command = readCommand(file, args, options);
  const { ChildProcess, limitChild } = require("internal/child_process/child");
  /** @type {any} */
  const child = new ChildProcess();
  child.spawn(command);
  limitChild(child, command);
  return child;
}

/**
 * A child of `-e` must not run the same text again.
 * @param {string[]} flags
 * @returns {string[]}
 */
function withoutEval(flags) {
  const { source } = require("native:process").launch;
  if (source === undefined) return flags;
  const isEval = (/** @type {string} */ word) => /^(-e|-p|-pe|--eval|--print|--eval=[^]*)$/.test(word);
  return flags.filter((word, index) => !isEval(word) && !(word === source && isEval(flags[index - 1])));
}

/**
 * @param {string | URL} modulePath
 * @param {any} [args]
 * @param {any} [given]
 * @returns {any}
 */
function fork(modulePath, args, given) {
  const script = toFilePath(modulePath, "modulePath");
  if (typeof args === "object" && args !== null && !Array.isArray(args)) [args, given] = [[], args];
  validateArray((args ??= []), "args");
  const options = readOptions(given ?? {});
  const { stdio = options.silent ? "pipe" : "inherit" } = options;
  const streams = typeof stdio === "string" ? [stdio, stdio, stdio, "ipc"] : stdio;
  const isShorthand = ["pipe", "inherit", "ignore", "overlapped"].includes(stdio);
  if (!isShorthand && !Array.isArray(stdio)) refuseValue("stdio", stdio);
  if (!streams.includes("ipc")) {
    const message = "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
    throw require("internal/errors").codedError(Error, "ERR_CHILD_PROCESS_IPC_REQUIRED", message);
  }
  const flags = options.execArgv ?? withoutEval(process.execArgv);
  const words = [...flags, script, ...args];
  return spawn(options.execPath || process.execPath, words, { ...options, shell: false, stdio: streams });
}

/**
 * @param {string} file
 * @param {any} [args]
 * @param {any} [options]
 * @param {any} [callback]
 * @returns {any}
 */
function execFile(file, args, options, callback) {
  const call = readExecArguments(args, options, callback);
  return require("internal/child_process/exec").runAndCollect(spawn, file, call);
}

/**
 * @param {string} command
 * @param {any} given
 * @returns {object} The options that run it in a shell.
 */
function inShell(command, given) {
  validateString(command, "command");
  const options = { __proto__: null, ...given };
  return { ...options, shell: typeof options.shell === "string" && options.shell ? options.shell : true };
}

/**
 * @param {string} command
 * @param {any} [options]
 * @param {any} [callback]
 * @returns {any}
 */
function exec(command, options, callback) {
  if (typeof options === "function") [options, callback] = [undefined, options];
  return module.exports.execFile(command, inShell(command, options), callback);
}

/**
 * @param {string} file
 * @param {any} [args]
 * @param {any} [options]
 * @returns {any}
 */
function spawnSync(file, args, options) {
  return require("internal/child_process/sync").runToEnd(readCommand(file, args, options));
}

/**
 * @param {string} file
 * @param {any} [givenArgs]
 * @param {any} [givenOptions]
 * @returns {string | Buffer}
 */
function execFileSync(file, givenArgs, givenOptions) {
  const { args, options } = readExecArguments(givenArgs, givenOptions, undefined);
  const result = spawnSync(file, args, options);
  if (!options.stdio && result.stderr?.length > 0) process.stderr.write(result.stderr);
  if (!result.error && result.status === 0) return result.stdout;
  const complaint = result.stderr?.length > 0 ? `\n${result.stderr}` : "";
  const words = [options.argv0 || file, ...args].join(" ");
  throw Object.assign(result.error ?? new Error(`Command failed: ${words}${complaint}`), result);
}

/**
 * @param {string} command
 * @param {any} [options]
 * @returns {string | Buffer}
 */
function execSync(command, options) {
  return execFileSync(command, inShell(command, options));
}

for (const run of /** @type {Function[]} */ ([exec, execFile])) {
  const promisified = (/** @type {unknown[]} */ ...parameters) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    /** @type {(error: Error | null, stdout: unknown, stderr: unknown) => void} */
    const finish = (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr });
    return Object.assign(promise, { child: run(...parameters, finish) });
  };
  Object.defineProperty(promisified, "name", { value: run.name });
  defineHidden(run, Symbol.for("nodejs.util.promisify.custom"), promisified);
}

module.exports = { exec, execFile, execFileSync, execSync, fork, spawn, spawnSync };
defineLazyExports(module.exports, "internal/child_process/child", ["ChildProcess"]);
