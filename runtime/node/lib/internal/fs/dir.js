// fs.Dir: hands out a folder's entries one by one. They are all read when it is opened.
// @ts-nocheck
"use strict";

const { nextTick } = require("internal/ticks");

/**
 * @param {() => unknown} action
 * @param {Function} [callback]
 * @returns {Promise<unknown> | undefined}
 */
function later(action, callback) {
  const outcome = new Promise((resolve) => resolve(action()));
  if (callback === undefined) return outcome;
  outcome.then(
    (value) => nextTick(callback, null, value),
    (error) => nextTick(callback, error),
  );
  return undefined;
}

class Dir {
  #unread;

  /**
   * @param {string} path
   * @param {object[]} entries
   */
  constructor(path, entries) {
    this.path = path;
    this.#unread = entries.reverse();
  }

  /** @returns {object | null} */
  readSync() {
    if (this.#unread === null)
      throw require("internal/errors").codedError(Error, "ERR_DIR_CLOSED", "Directory handle was closed");
    return this.#unread.pop() ?? null;
  }

  /** @returns {void} */
  closeSync() {
    this.readSync(); // Throws if it is closed.
    this.#unread = null;
  }

  /**
   * @param {Function} [callback]
   * @returns {Promise<object | null> | undefined}
   */
  read(callback) {
    return later(() => this.readSync(), callback);
  }

  /**
   * @param {Function} [callback]
   * @returns {Promise<void> | undefined}
   */
  close(callback) {
    return later(() => this.closeSync(), callback);
  }

  /** @returns {AsyncGenerator<object>} */
  async *[Symbol.asyncIterator]() {
    try {
      for (let entry = this.readSync(); entry !== null; entry = this.readSync()) yield entry;
    } finally {
      this.closeSync();
    }
  }
}

exports.Dir = Dir;
