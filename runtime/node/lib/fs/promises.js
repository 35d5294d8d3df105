// node:fs/promises: the promise forms of the operations in internal/fs.
"use strict";

const { fs: constants } = require("native:constants");
const { contents, writingWholeFile } = require("internal/fs/contents");
const { FileHandle } = require("internal/fs/handle");
const { operations, systemRealpath } = require("internal/fs/operations");
const { runPromise } = require("internal/fs/steps");
const { makeDisposable, mkdir, opendir, readdir, rm, rmdir } = require("internal/fs/trees");

const { access, chmod, chown, copyFile, lchown, link, lstat, lutimes, mkdtemp, readlink, rename } = operations;
const { stat, statfs, symlink, truncate, unlink, utimes } = operations;

/** @type {Record<string, Function>} */
const ON_PATHS = {
  ...{ access, chmod, chown, copyFile, lchown, link, lstat, lutimes, mkdir, mkdtemp, opendir, readdir, readlink },
  ...{ rename, rm, rmdir, stat, statfs, symlink, truncate, unlink, utimes },
  cp: (/** @type {[unknown, unknown, object]} */ ...parameters) => require("internal/fs/copy").cp(...parameters),
  realpath: systemRealpath,
};

/** @type {Record<string, Function>} These take a FileHandle too. */
const ON_FILES = {
  appendFile: writingWholeFile("a", true),
  readFile: contents.readFile,
  writeFile: writingWholeFile("w", true),
};

/** @type {Record<string, unknown>} */
const promises = module.exports;
for (const [name, operation] of Object.entries({ ...ON_PATHS, ...ON_FILES })) {
  const takesHandle = name in ON_FILES;
  Object.assign(promises, {
    /**
     * @param {any} file
     * @param {...unknown} rest
     */
    async [name](file, ...rest) {
      if (takesHandle && file instanceof FileHandle) return Reflect.get(file, name).apply(file, rest);
      try {
        return await runPromise(operation(file, ...rest));
      } catch (/** @type {any} */ error) {
        if (error?.syscall) Error.captureStackTrace(error); // Only from here does it reach the function that waits.
        throw error;
      }
    },
  });
}

Object.assign(promises, {
  constants,
  /** @type {(path: string, flags?: string, mode?: number) => Promise<object>} */
  open: async (path, flags, mode) => new FileHandle(await runPromise(operations.open(path, flags, mode))),
  /** @type {(pattern: string, options?: object) => AsyncGenerator<unknown>} */
  glob: (pattern, options) => require("internal/fs/glob").iterate(pattern, options),
  /** @type {(path: unknown, options?: object) => AsyncGenerator<unknown>} */
  watch: (path, options) => require("internal/fs/watch").iterate(path, options),

  /** @returns {Promise<never>} Linux has no such call. */
  async lchmod() {
    throw require("internal/errors").codedError(
      Error,
      "ERR_METHOD_NOT_IMPLEMENTED",
      "The lchmod() method is not implemented",
    );
  },

  /**
   * @param {string} prefix
   * @param {string | object} [options]
   * @returns {Promise<object>}
   */
  async mkdtempDisposable(prefix, options) {
    const [path, removal] = await runPromise(makeDisposable(prefix, options));
    const remove = () => runPromise(removal());
    return { __proto__: null, path, remove, [Symbol.asyncDispose]: remove };
  },
});
