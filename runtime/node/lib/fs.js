// node:fs: the Sync and callback forms of the operations in internal/fs.
// @ts-nocheck
"use strict";

const { readText } = require("native:fs");
const { fs: constants } = require("native:constants");
const operations = require("internal/fs/operations");
const { Dirent, Stats } = require("internal/fs/stats");
const { runAsync, runPromise, runSync } = require("internal/fs/steps");
const { defineHidden, defineLazy, defineLazyExports } = require("internal/lazy");
const { validateFunction } = require("internal/validate");

// These give an object. Its values are the callback's arguments, and the first is the Sync result.
const RESULT_NAMES = {
  read: ["bytesRead", "buffer"],
  readv: ["bytesRead", "buffers"],
  write: ["bytesWritten", "buffer"],
  writev: ["bytesWritten", "buffers"],
};

const fs = module.exports;

/**
 * @param {string} name
 * @param {(...parameters: unknown[]) => import("./internal/fs/steps").Steps} operation
 */
function addForms(name, operation) {
  const names = RESULT_NAMES[name];
  const syncName = `${name}Sync`;
  Object.assign(fs, {
    [syncName](...parameters) {
      const result = runSync(operation(...parameters));
      return names ? result[names[0]] : result;
    },
    [name](...parameters) {
      const callback = parameters.pop();
      validateFunction(callback, "cb");
      runAsync(operation(...parameters), (error, result) => {
        if (error) callback(error);
        else if (names) callback(null, result[names[0]], result[names[1]]);
        else if (result === undefined) callback(null);
        else callback(null, result);
      });
    },
  });
  if (names) defineHidden(fs[name], Symbol.for("typescope.promisify.resultNames"), names);
}

for (const name in operations) addForms(name, operations[name]);
for (const name of ["cp", "mkdir", "opendir", "readdir", "rm", "rmdir"]) {
  addForms(name, (...parameters) => require("internal/fs/trees")[name](...parameters));
}

const { close: closeThen, readFileSync: readFileInSteps } = fs;

/** @param {Error | null} error */
function throwIfError(error) {
  if (error) throw error;
}

Object.assign(fs, {
  Dirent,
  Stats,
  constants,
  _toUnixTimestamp: require("internal/fs/arguments").toSeconds,
  openAsBlob: (path, options) => require("internal/web/file_blob").openAsBlob(path, options),
  F_OK: constants.F_OK,
  R_OK: constants.R_OK,
  W_OK: constants.W_OK,
  X_OK: constants.X_OK,
  close: (fd, callback = throwIfError) => closeThen(fd, callback),
  createReadStream: (path, options) => new fs.ReadStream(path, options),
  createWriteStream: (path, options) => new fs.WriteStream(path, options),

  /**
   * @param {unknown} path
   * @param {(exists: boolean) => void} callback
   */
  exists(path, callback) {
    validateFunction(callback, "cb");
    runAsync(operations.exists(path), (_, exists) => callback(exists));
  },

  /**
   * @param {unknown} file
   * @param {string | object} [options]
   * @returns {string | Buffer}
   */
  readFileSync(file, options) {
    // The commonest call needs no Buffer. If it fails, the long way finds the right error.
    const text = typeof file === "string" && (options === "utf8" || options === "utf-8") ? readText(file) : undefined;
    return typeof text === "string" ? text : readFileInSteps(file, options);
  },
});
fs.realpath.native = fs.realpath;
fs.realpathSync.native = fs.realpathSync;
defineHidden(fs.exists, Symbol.for("nodejs.util.promisify.custom"), (path) => runPromise(operations.exists(path)));

defineLazy(fs, "promises", () => require("fs/promises"));
defineLazyExports(fs, "internal/fs/dir", ["Dir"]);
defineLazyExports(fs, "internal/fs/streams", ["ReadStream", "WriteStream"]);
defineLazyExports(fs, "internal/fs/watch", ["watch", "watchFile", "unwatchFile"]);
