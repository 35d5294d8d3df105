// Standard input when it is a pipe, a socket or a terminal. While it is paused, it does not keep the program alive.
// @ts-nocheck
"use strict";

const native = require("native:tty");
const { Socket } = require("net");
const { errnoError } = require("internal/errors");

class InputStream extends Socket {
  /** @param {number} fd */
  constructor(fd) {
    // With no read-ahead, what the program does not ask for is left for the next reader.
    super({ fd, readable: true, writable: false, manualStart: true, highWaterMark: 0 });
    this.fd = fd;
    this.on("pause", () => this.unref()).on("resume", () => this.ref());
  }
}

class ReadStream extends InputStream {
  isRaw = false;
  isTTY = true;

  /** @param {number} fd */
  constructor(fd) {
    const status = native.openInput(fd);
    if (status < 0) throw errnoError(status, "uv_tty_init");
    super(fd);
  }

  /**
   * @param {boolean} isRaw
   * @returns {this}
   */
  setRawMode(isRaw) {
    const status = native.setRawMode(Boolean(isRaw));
    if (status < 0) this.emit("error", errnoError(status, "setRawMode"));
    else this.isRaw = Boolean(isRaw);
    return this;
  }
}

module.exports = { InputStream, ReadStream };
