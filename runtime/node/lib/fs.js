// node:fs: the Sync and callback forms of the operations in internal/fs.
"use strict";

const native = require("native:fs");
const { fs: constants } = require("native:constants");
const { toPath, toSeconds } = require("internal/fs/arguments");
const { checkReadSync, contents } = require("internal/fs/contents");
const { operations, statsOrFailure, systemRealpath } = require("internal/fs/operations");
const { Dirent, Stats } = require("internal/fs/stats");
const { runAsync, runSync } = require("internal/fs/steps");
const { defineHidden, defineLazy, defineLazyExports } = require("internal/lazy");
const { refuseType, validateFunction } = require("internal/validate");

/** @typedef {(...parameters: any[]) => import("./internal/fs/steps").Steps} Operation */

// These give an object. Its values are the callback's arguments, and the first is the Sync result.
/** @type {Record<string, string[]>} */
const RESULT_NAMES = {
  read: ["bytesRead", "buffer"],
  readv: ["bytesRead", "buffers"],
  write: ["bytesWritten", "buffer"],
  writev: ["bytesWritten", "buffers"],
};

/** @type {any} */
const fs = {};
module.exports = fs;

/**
 * @param {string} name
 * @param {Operation} operation
 * @returns {Record<string, any>} Its Sync and its callback form.
 */
function formsOf(name, operation) {
  const names = RESULT_NAMES[name];
  const forms = {
    /** @param {...any} parameters */
    [name](...parameters) {
      let last = parameters.length - 1;
      while (last > 0 && parameters[last] === undefined) last--;
      const callback = parameters[last];
      if (typeof callback !== "function") {
        operation(...parameters).next(); // A fault in another argument is told first. No call is made.
        refuseType(name === "opendir" ? "callback" : "cb", "function", last > 0 ? callback : undefined);
      }
      parameters.length = last;
      runAsync(operation(...parameters), (error, result) => {
        if (error) callback(error);
        else if (names) callback(null, result[names[0]], result[names[1]]);
        else if (result === undefined) callback(null);
        else callback(null, result);
      });
    },
    /** @param {...any} parameters */
    [`${name}Sync`](...parameters) {
      if (name === "read") checkReadSync(parameters);
      const result = runSync(operation(...parameters));
      return names ? result[names[0]] : result;
    },
  };
  if (names) defineHidden(forms[name], Symbol.for("typescope.promisify.resultNames"), names);
  return forms;
}

for (const [name, operation] of Object.entries({ ...operations, ...contents }))
  Object.assign(fs, formsOf(name, operation));
for (const name of ["cp", "mkdir", "opendir", "readdir", "rm", "rmdir"]) {
  const id = name === "cp" ? "internal/fs/copy" : "internal/fs/trees";
  Object.assign(
    fs,
    formsOf(name, (...parameters) => require(id)[name](...parameters)),
  );
}

const { access, close: closeThen, readFileSync: readFileInSteps } = fs;

/** @param {Error | null} error */
function throwIfError(error) {
  if (error) throw error;
}

/**
 * Tools look at so many files that these two skip the steps.
 * @param {"stat" | "lstat"} name
 * @param {unknown} given
 * @param {object} [options]
 * @returns {object | undefined}
 */
function statNow(name, given, options) {
  const path = toPath(given);
  return statsOrFailure(name, path, native[name](undefined, path), options);
}

Object.assign(fs, {
  Dirent,
  Stats,
  constants,
  _toUnixTimestamp: toSeconds,
  lchmod: undefined, // Linux has no such call.
  lchmodSync: undefined,
  /** @type {(path: unknown, options?: object) => object | undefined} */
  statSync: (path, options) => statNow("stat", path, options),
  /** @type {(path: unknown, options?: object) => object | undefined} */
  lstatSync: (path, options) => statNow("lstat", path, options),
  /** @type {(fd: number, callback?: Function) => void} */
  close: (fd, callback = throwIfError) => closeThen(fd, callback),

  // Programs call these two with `new` as well.
  createReadStream: function createReadStream(/** @type {unknown} */ path, /** @type {unknown} */ options) {
    return new fs.ReadStream(path, options);
  },
  createWriteStream: function createWriteStream(/** @type {unknown} */ path, /** @type {unknown} */ options) {
    return new fs.WriteStream(path, options);
  },

  /**
   * @param {unknown} path
   * @param {(exists: boolean) => void} callback
   */
  exists(path, callback) {
    validateFunction(callback, "cb");
    try {
      access(path, (/** @type {unknown} */ error) => callback(!error));
    } catch {
      callback(false); // Not even a path.
    }
  },

  /**
   * @param {unknown} path
   * @returns {boolean}
   */
  existsSync(path) {
    try {
      return native.access(undefined, toPath(path), constants.F_OK) === 0;
    } catch (/** @type {any} */ error) {
      if (error.code === "ERR_INVALID_ARG_TYPE")
        require("internal/deprecated_call").warnOnce(
          "DEP0187",
          "Passing invalid argument types to fs.existsSync is deprecated",
        );
      return false;
    }
  },

  /**
   * @param {unknown} file
   * @param {any} [options]
   * @returns {string | Uint8Array}
   */
  readFileSync(file, options) {
    // The commonest call needs no Buffer. If it fails, the long way finds the right error.
    const isPlain = typeof file === "string" && (options === "utf8" || options === "utf-8");
    const text = isPlain ? native.readText(file) : undefined;
    return typeof text === "string" ? text : readFileInSteps(file, options);
  },

  /**
   * @param {any} prefix
   * @param {string | object} [options]
   * @returns {object}
   */
  mkdtempDisposableSync(prefix, options) {
    const [path, removal] = runSync(require("internal/fs/trees").makeDisposable(prefix, options));
    const remove = () => runSync(removal());
    return { path, remove, [Symbol.dispose]: remove };
  },
});

const systemForms = formsOf("realpath", systemRealpath);
fs.realpath.native = systemForms.realpath;
fs.realpathSync.native = systemForms.realpathSync;
const { exists: existsThen } = fs;
defineHidden(fs.exists, Symbol.for("nodejs.util.promisify.custom"), function exists(/** @type {unknown} */ path) {
  return new Promise((resolve) => existsThen(path, resolve));
});

for (const name of ["F_OK", "R_OK", "W_OK", "X_OK"]) {
  Object.defineProperty(fs, name, {
    get() {
      require("internal/deprecated_call").warnOnce(
        "DEP0176",
        `fs.${name} is deprecated, use fs.constants.${name} instead`,
      );
      return constants[name];
    },
  });
}

defineLazy(fs, "promises", () => require("fs/promises"));
defineLazyExports(fs, "internal/fs/blob", ["openAsBlob"]);
defineLazyExports(fs, "internal/fs/dir", ["Dir"]);
defineLazyExports(fs, "internal/fs/glob", ["glob", "globSync"]);
defineLazyExports(fs, "internal/fs/poll", ["watchFile", "unwatchFile"]);
defineLazyExports(fs, "internal/fs/streams", ["ReadStream", "WriteStream", "FileReadStream", "FileWriteStream"]);
defineLazyExports(fs, "internal/fs/utf8_stream", ["Utf8Stream"]);
defineLazyExports(fs, "internal/fs/watch", ["watch"]);
