// The operations of node:fs that make, list and remove folders. See steps.js for how they run.
"use strict";

const { errno, fs: constants } = require("native:constants");
const path = require("path");
const { attempt, call, either, failure } = require("internal/fs/steps");
const { Dirent, direntType, makeStats } = require("internal/fs/stats");
const { encodeName, toMode, toOptions, toPath, toSwitch } = require("internal/fs/arguments");
const { validateBoolean, validateInteger, validateObject } = require("internal/validate");

/**
 * @typedef {import("./steps").Steps} Steps
 * @typedef {string | Uint8Array | URL} Path
 */

const { UV_DIRENT_DIR, UV_DIRENT_LINK, UV_DIRENT_UNKNOWN } = constants;
const PASSING_FAILURES = ["EBUSY", "EMFILE", "ENFILE", "ENOTEMPTY", "EPERM"];

/**
 * @param {"stat" | "lstat"} name
 * @param {string} file
 * @returns {Steps} Its Stats, or undefined if it cannot be reached.
 */
function* look(name, file) {
  const values = yield attempt(name, file);
  return typeof values === "number" ? undefined : makeStats(values);
}

/**
 * An error in the form of Node's SystemError.
 * @param {string} code
 * @param {string} summary
 * @param {{code: string, message: string, path: string, syscall: string}} info
 * @returns {Error}
 */
function refusal(code, summary, info) {
  const text = `${summary}: ${info.syscall} returned ${info.code} (${info.message}) ${info.path}`;
  const error = require("internal/errors").codedError(Error, code, text);
  require("internal/lazy").defineHidden(error, "name", "SystemError");
  const number = errno[info.code];
  return Object.assign(error, {
    info: { ...info, errno: number },
    errno: number,
    syscall: info.syscall,
    path: info.path,
  });
}

/**
 * @param {string} folder
 * @returns {Steps} Pairs of a name and a type.
 */
function* listEntries(folder) {
  const listing = yield call("scandir", folder); // Names and types in turn.
  const entries = [];
  for (let index = 0; index < listing.length; index += 2) {
    const stats = listing[index + 1] === UV_DIRENT_UNKNOWN && (yield* look("lstat", `${folder}/${listing[index]}`));
    entries.push([listing[index], stats ? direntType(stats) : listing[index + 1]]);
  }
  return entries;
}

/**
 * @param {Path} given
 * @param {string | object} [givenOptions]
 * @returns {Steps}
 */
function* readdir(given, givenOptions) {
  const options = toOptions(givenOptions);
  const root = toPath(given);
  const { recursive, withFileTypes } = options;
  validateBoolean(recursive ?? false, "options.recursive");
  const results = [];
  const folders = [""];
  for (const below of folders) {
    const folder = below === "" ? root : path.join(root, below);
    const parentPath = withFileTypes && encodeName(folder, ArrayBuffer.isView(given) ? { encoding: "buffer" } : {});
    for (const [name, type] of yield* listEntries(folder)) {
      const relative = below === "" ? name : `${below}/${name}`;
      results.push(
        withFileTypes ? new Dirent(encodeName(name, options), type, parentPath) : encodeName(relative, options),
      );
      if (!recursive) continue;
      // A circle of links ends where the system refuses to follow any more.
      const isFollowed = type === UV_DIRENT_LINK && (yield* look("stat", `${folder}/${name}`))?.isDirectory();
      if (type === UV_DIRENT_DIR || isFollowed) folders.push(relative);
    }
  }
  return results;
}

/**
 * @param {string} folder
 * @param {number} mode
 * @returns {Steps} The first folder that had to be made.
 */
function* makeWithParents(folder, mode) {
  let first;
  let status = yield attempt("mkdir", folder, mode);
  if (status === -errno.ENOENT && path.dirname(folder) !== folder) {
    first = yield* makeWithParents(path.dirname(folder), mode);
    status = yield attempt("mkdir", folder, mode);
  }
  if (status === 0) return first ?? folder;
  if (status !== -errno.ENOENT && (yield* look("stat", folder))?.isDirectory()) return first;
  throw failure(status, "mkdir", folder);
}

/**
 * @param {Path} given
 * @param {any} [options] Or the mode.
 * @returns {Steps}
 */
function* mkdir(given, options) {
  const folder = toPath(given);
  const hasOptions = typeof options === "object" && options !== null;
  const mode = toMode((hasOptions ? options.mode : options) ?? 0o777);
  if (!hasOptions || !toSwitch(options, "recursive")) return void (yield call("mkdir", folder, mode));
  const first = yield* makeWithParents(folder, mode);
  return first && encodeName(first, {});
}

/**
 * It never follows a link. What something else has removed meanwhile is no failure.
 * @param {string} file
 * @param {boolean} isFolder
 * @returns {Steps}
 */
function* removeTree(file, isFolder) {
  try {
    if (isFolder)
      for (const [name, type] of yield* listEntries(file)) yield* removeTree(`${file}/${name}`, type === UV_DIRENT_DIR);
    yield call(isFolder ? "rmdir" : "unlink", file);
  } catch (/** @type {any} */ error) {
    if (error.code !== "ENOENT") throw error;
  }
}

/**
 * @param {any} options
 * @returns {(file: string, isFolder: boolean) => Steps} Removes a tree, and tries again as the options ask.
 */
function remover(options) {
  validateObject(options, "options");
  const { maxRetries = 0, retryDelay = 100 } = options;
  validateInteger(retryDelay, "options.retryDelay", 0, 2 ** 31 - 1);
  validateInteger(maxRetries, "options.maxRetries", 0, 2 ** 32 - 1);
  return function* (file, isFolder) {
    for (let tries = 1; ; tries++) {
      try {
        return yield* removeTree(file, isFolder);
      } catch (/** @type {any} */ error) {
        if (tries > maxRetries || !PASSING_FAILURES.includes(error.code)) throw error;
      }
      yield either(
        () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, tries * retryDelay),
        () => require("timers/promises").setTimeout(tries * retryDelay),
      );
    }
  };
}

/**
 * @param {Path} given
 * @param {any} [options]
 * @returns {Steps}
 */
function* rm(given, options = {}) {
  const file = toPath(given);
  const remove = remover(options);
  const [force, recursive] = [toSwitch(options, "force"), toSwitch(options, "recursive")];
  const values = yield attempt("lstat", file);
  if (force && values === -errno.ENOENT) return;
  if (typeof values === "number") throw failure(values, "lstat", file);
  const isFolder = makeStats(values).isDirectory();
  if (isFolder && !recursive)
    throw refusal("ERR_FS_EISDIR", "Path is a directory", {
      code: "EISDIR",
      message: "is a directory",
      path: file,
      syscall: "rm",
    });
  yield* remove(file, isFolder);
}

/**
 * @param {Path} given
 * @param {any} [options]
 * @returns {Steps}
 */
function* rmdir(given, options = {}) {
  const folder = toPath(given);
  const remove = remover(options);
  if (toSwitch(options, "recursive")) {
    require("internal/deprecated_call").warnOnce(
      "DEP0147",
      "In future versions of Node.js, fs.rmdir(path, { recursive: true }) will be removed. " +
        "Use fs.rm(path, { recursive: true }) instead",
    );
    if (makeStats(yield call("lstat", folder)).isDirectory()) return yield* remove(folder, true);
  }
  return void (yield call("rmdir", folder));
}

/**
 * @param {Path} folder
 * @param {object} [given]
 * @returns {Steps}
 */
function* opendir(folder, given) {
  const options = toOptions(given);
  const { bufferSize = 1 } = options;
  validateInteger(bufferSize, "options.bufferSize", 1, 2 ** 32 - 1);
  try {
    const entries = yield* readdir(folder, { ...options, withFileTypes: true });
    return new (require("internal/fs/dir").Dir)(entries, ArrayBuffer.isView(folder) ? folder : toPath(folder));
  } catch (/** @type {any} */ error) {
    throw error.syscall === "scandir" ? failure(error.errno, "opendir", error.path) : error;
  }
}

/**
 * @param {Path} prefix
 * @param {string | object} [given]
 * @returns {Steps} Its path, and a function that gives the steps to remove it, even after a change of folder.
 */
function* makeDisposable(prefix, given) {
  const options = toOptions(given);
  const cwd = process.cwd();
  const made = toPath(yield* require("internal/fs/operations").operations.mkdtemp(prefix, "buffer"));
  return [encodeName(made, options), () => removeTree(path.resolve(cwd, made), true)];
}

module.exports = { listEntries, look, makeDisposable, makeWithParents, mkdir, opendir, readdir, refusal, rm, rmdir };
