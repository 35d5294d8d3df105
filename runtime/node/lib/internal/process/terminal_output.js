// tty.WriteStream.
// @ts-nocheck
"use strict";

const native = require("native:tty");
const OutputStream = require("internal/process/output_stream");
const getColorDepth = require("internal/util/color_depth");

class WriteStream extends OutputStream {
  /** @param {number} fd */
  constructor(fd) {
    super(fd);
    [this.columns, this.rows] = native.windowSize(fd);
    require("process").on("SIGWINCH", () => {
      [this.columns, this.rows] = native.windowSize(fd);
      this.emit("resize");
    });
  }

  /** @returns {[number, number]} */
  getWindowSize() {
    return [this.columns, this.rows];
  }

  /**
   * @param {number | object} [count] Or the environment.
   * @param {object} [env]
   * @returns {boolean}
   */
  hasColors(count, env) {
    return typeof count === "number" ? count <= 2 ** getColorDepth(env) : 16 <= 2 ** getColorDepth(count);
  }
}

Object.assign(WriteStream.prototype, { isTTY: true, getColorDepth });
for (const name of ["cursorTo", "moveCursor", "clearLine", "clearScreenDown"]) {
  WriteStream.prototype[name] = function (...parameters) {
    return require("internal/readline/cursor")[name](this, ...parameters);
  };
}

exports.WriteStream = WriteStream;
