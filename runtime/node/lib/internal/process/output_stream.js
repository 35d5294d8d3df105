// A stream that writes to a descriptor at once: process.stdout and process.stderr.
// @ts-nocheck
"use strict";

const { endOutput, handleType, writeAll } = require("native:process");
const { Writable } = require("stream");

/**
 * @constructor
 * @param {number} fd
 */
function OutputStream(fd) {
  Writable.call(this, { decodeStrings: false });
  this.fd = fd;
  this._isStdio = true;
  // In Node it is then a socket. Programs exit at once if this is zero, and otherwise wait for a write to end.
  if (handleType(fd) !== "file") Object.defineProperty(this, "bufferSize", { get: () => this.writableLength });
}
Object.setPrototypeOf(OutputStream.prototype, Writable.prototype);
Object.setPrototypeOf(OutputStream, Writable);

/**
 * @param {string | Uint8Array} chunk
 * @param {string} encoding
 * @param {(error?: Error) => void} callback
 */
OutputStream.prototype._write = function _write(chunk, encoding, callback) {
  const needsEncoding = typeof chunk === "string" && encoding !== "utf8";
  const status = writeAll(this.fd, needsEncoding ? require("buffer").Buffer.from(chunk, encoding) : chunk);
  callback(status < 0 ? require("internal/errors").errnoError(status, "write") : undefined);
};

/**
 * The descriptor is never closed, so the stream can be used again.
 * @param {Error | null} error
 * @param {Function} callback
 */
OutputStream.prototype._destroy = function _destroy(error, callback) {
  callback(error);
  this._undestroy();
};

/** @param {() => void} callback */
OutputStream.prototype._final = function _final(callback) {
  endOutput(this.fd);
  callback();
};

// Every write is done at once, so the stream never keeps the program alive.
OutputStream.prototype.ref = OutputStream.prototype.unref = function () {
  return this;
};

OutputStream.prototype.destroySoon = OutputStream.prototype.destroy;

module.exports = OutputStream;
