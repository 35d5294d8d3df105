// node:readline/promises.
"use strict";

const readline = require("readline");
const { nextTick } = require("internal/ticks");
const { refuseType, validateBoolean, validateInteger } = require("internal/validate");

class Interface extends readline.Interface {}
Interface.prototype.question = readline.Interface.prototype.question[Symbol.for("nodejs.util.promisify.custom")];

// Gathers movements of the cursor, to be written together.
class Readline {
  #stream;
  #pending = "";
  #sink;

  /**
   * @param {any} stream
   * @param {{autoCommit?: boolean}} [options]
   */
  constructor(stream, options = undefined) {
    if (!require("stream").isWritable(stream)) refuseType("stream", "Writable", stream);
    const autoCommit = options?.autoCommit ?? false;
    validateBoolean(autoCommit, "options.autoCommit");
    this.#stream = stream;
    /** @param {string} code */
    const write = (code) => (autoCommit ? nextTick(() => stream.write(code)) : (this.#pending += code));
    this.#sink = { write };
  }

  /**
   * @param {number} x
   * @param {number} [y]
   * @returns {this}
   */
  cursorTo(x, y = undefined) {
    validateInteger(x, "x");
    if (y !== undefined && y !== null) validateInteger(y, "y");
    readline.cursorTo(this.#sink, x, y);
    return this;
  }

  /**
   * @param {number} dx
   * @param {number} dy
   * @returns {this}
   */
  moveCursor(dx, dy) {
    if (!dx && !dy) return this;
    validateInteger(dx, "dx");
    validateInteger(dy, "dy");
    readline.moveCursor(this.#sink, dx, dy);
    return this;
  }

  /**
   * @param {-1 | 0 | 1} direction
   * @returns {this}
   */
  clearLine(direction) {
    validateInteger(direction, "dir", -1, 1);
    readline.clearLine(this.#sink, direction);
    return this;
  }

  /** @returns {this} */
  clearScreenDown() {
    readline.clearScreenDown(this.#sink);
    return this;
  }

  /** @returns {Promise<unknown>} */
  commit() {
    const codes = this.#pending;
    this.#pending = "";
    return new Promise((resolve) => this.#stream.write(codes, resolve));
  }

  /** @returns {this} */
  rollback() {
    this.#pending = "";
    return this;
  }
}

module.exports = {
  Interface,
  Readline,
  createInterface: (/** @type {unknown[]} */ ...parameters) => Reflect.construct(Interface, parameters),
};
