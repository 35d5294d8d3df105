// fs.Dir: hands out a folder's entries one by one. They are all read when it is opened.
"use strict";

const { codedError, missingArguments } = require("internal/errors");
const { nextTick } = require("internal/ticks");
const { validateFunction } = require("internal/validate");

class Dir {
  /** @type {object[] | null} */
  #unread;
  #path;
  #waiting = 0; // Asynchronous calls that have not been answered.

  /**
   * @param {object[]} entries
   * @param {string | Uint8Array} path
   */
  constructor(entries, path) {
    if (!entries) throw missingArguments("handle");
    this.#path = path;
    this.#unread = entries.reverse();
  }

  /** @returns {string | Uint8Array} */
  get path() {
    if (!(#path in this)) throw codedError(TypeError, "ERR_INVALID_THIS", 'Value of "this" must be of type Dir');
    return this.#path;
  }

  /** @returns {object | null} */
  #next() {
    if (this.#unread === null) throw codedError(Error, "ERR_DIR_CLOSED", "Directory handle was closed");
    return this.#unread.pop() ?? null;
  }

  /** @returns {void} */
  #close() {
    this.#next(); // Throws if it is closed.
    this.#unread = null;
  }

  /** @returns {void} */
  #refuseIfWaiting() {
    const message = "Cannot do synchronous work on directory handle with concurrent asynchronous operations";
    if (this.#waiting > 0 && this.#unread) throw codedError(Error, "ERR_DIR_CONCURRENT_OPERATION", message);
  }

  /**
   * @param {() => unknown} action
   * @param {Function} [callback]
   * @returns {Promise<any> | undefined}
   */
  #later(action, callback) {
    if (callback !== undefined) validateFunction(callback, "callback");
    this.#waiting++;
    const outcome = new Promise((resolve) => resolve(action())).finally(() => this.#waiting--);
    if (callback === undefined) return outcome;
    outcome.then(
      (value) => nextTick(callback, null, value),
      (error) => nextTick(callback, error),
    );
    return undefined;
  }

  /** @returns {object | null} */
  readSync() {
    this.#refuseIfWaiting();
    return this.#next();
  }

  /** @returns {void} */
  closeSync() {
    this.#refuseIfWaiting();
    this.#close();
  }

  /**
   * @param {Function} [callback]
   * @returns {Promise<object | null> | undefined}
   */
  read(callback) {
    return this.#later(() => this.#next(), callback);
  }

  /**
   * @param {Function} [callback]
   * @returns {Promise<void> | undefined}
   */
  close(callback) {
    return this.#later(() => this.#close(), callback);
  }

  /** @returns {AsyncGenerator<object>} */
  async *entries() {
    try {
      for (let entry = this.#next(); entry !== null; entry = this.#next()) yield entry;
    } finally {
      this.#unread = null;
    }
  }

  /** @returns {AsyncGenerator<object>} */
  [Symbol.asyncIterator]() {
    return this.entries();
  }

  /** @returns {void} */
  [Symbol.dispose]() {
    if (this.#unread) this.closeSync();
  }

  /** @returns {Promise<void>} */
  async [Symbol.asyncDispose]() {
    if (this.#unread) await this.close();
  }
}

exports.Dir = Dir;
