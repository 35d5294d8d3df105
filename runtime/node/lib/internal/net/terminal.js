// tty.ReadStream and tty.WriteStream: sockets on a terminal.
"use strict";

const native = require("native:tty");
const process = require("process");
const { codedError, errnoError } = require("internal/errors");
const { StreamHandle } = require("internal/net/handles");
const { Socket } = require("internal/net/socket");
const OutputStream = require("internal/process/output_stream");
const getColorDepth = require("internal/util/color_depth");
const { validateInteger } = require("internal/validate");

class TTY extends StreamHandle {
  /** @param {number} fd */
  constructor(fd) {
    super((/** @type {Function} */ onEvent) => {
      const opened = native.open(fd, onEvent);
      if (typeof opened !== "number") return opened;
      const [code, description] = require("native:process").describeError(opened);
      const message = `TTY initialization failed: uv_tty_init returned ${code} (${description})`;
      throw Object.assign(codedError(Error, "ERR_TTY_INIT_FAILED", message), { errno: opened, syscall: "uv_tty_init" });
    });
  }

  /** @param {boolean} isRaw */
  setRawMode(isRaw) {
    return native.setRawMode(this.native, isRaw);
  }

  /** @param {() => void} [callback] */
  close(callback) {
    this.setRawMode(false); // At exit there would be no descriptor to do it with.
    super.close(callback);
  }
}

/** @param {any} fd */
function validateDescriptor(fd) {
  if (fd >> 0 === fd && fd >= 0) return;
  throw codedError(RangeError, "ERR_INVALID_FD", `"fd" must be a positive integer: ${fd}`);
}

/**
 * @constructor
 * @this {any}
 * @param {number} fd
 * @param {object} [options]
 */
function ReadStream(fd, options) {
  if (!(this instanceof ReadStream)) return new /** @type {any} */ (ReadStream)(fd, options);
  validateDescriptor(fd);
  // With no read-ahead, what the program does not ask for is left for the next reader.
  Socket.call(this, { readableHighWaterMark: 0, handle: new TTY(fd), manualStart: true, ...options });
  Object.assign(this, { isRaw: false, isTTY: true });
}

/**
 * @this {any}
 * @param {unknown} isRaw
 */
ReadStream.prototype.setRawMode = function setRawMode(isRaw) {
  const status = this._handle?.setRawMode(Boolean(isRaw));
  if (status < 0) this.emit("error", errnoError(status, "setRawMode"));
  else this.isRaw = Boolean(isRaw);
  return this;
};

/**
 * It writes to the descriptor at once, so it needs no handle.
 * @constructor
 * @this {any}
 * @param {number} fd
 */
function WriteStream(fd) {
  if (!(this instanceof WriteStream)) return new /** @type {any} */ (WriteStream)(fd);
  validateDescriptor(fd);
  Socket.call(this, { readable: false });
  const [columns, rows] = native.windowSize(fd) ?? [];
  const stream = Object.assign(/** @type {any} */ (this), { fd, columns, rows, _isStdio: fd <= 2 });
  if (fd <= 2) process.on("SIGWINCH", () => stream._refreshSize());
}

/** @type {ThisType<any> & Record<string, unknown>} */
const outputMembers = {
  isTTY: true,
  getColorDepth,
  _write: OutputStream.prototype._write,
  _writev: null,

  /**
   * @param {Error | null} error
   * @param {Function} callback
   */
  _destroy(error, callback) {
    (this._isStdio ? OutputStream : Socket).prototype._destroy.call(this, error, callback);
  },

  _refreshSize() {
    const [columns = this.columns, rows = this.rows] = native.windowSize(this.fd) ?? [];
    if (columns === this.columns && rows === this.rows) return;
    Object.assign(this, { columns, rows }).emit("resize");
  },

  getWindowSize() {
    return [this.columns, this.rows];
  },

  /**
   * @param {any} [count] Or the environment.
   * @param {Record<string, string>} [env]
   */
  hasColors(count, env) {
    if (env === undefined && (count === undefined || (typeof count === "object" && count !== null))) {
      return 16 <= 2 ** getColorDepth(count);
    }
    validateInteger(count, "count", 2);
    return count <= 2 ** getColorDepth(env);
  },
};
for (const name of ["cursorTo", "moveCursor", "clearLine", "clearScreenDown"]) {
  outputMembers[name] = function (/** @type {unknown[]} */ ...parameters) {
    return /** @type {any} */ (require("readline"))[name](this, ...parameters);
  };
}

for (const Stream of [ReadStream, WriteStream]) {
  Object.setPrototypeOf(Stream.prototype, Socket.prototype);
  Object.setPrototypeOf(Stream, Socket);
}
Object.assign(WriteStream.prototype, outputMembers);

module.exports = { ReadStream, WriteStream };
