// fs.ReadStream and fs.WriteStream. They call node:fs through `options.fs`, which a program may replace.
// @ts-nocheck
"use strict";

const fs = require("fs");
const { Buffer } = require("buffer");
const { Readable, Writable, finished } = require("stream");
const { toOptions, toPath } = require("internal/fs/arguments");
const { refuseRange, validateInteger } = require("internal/validate");

const FILE = Symbol("file");
const READ_SIZE = 64 * 1024;

/**
 * @param {object} stream
 * @param {unknown} path
 * @param {Record<string, any>} options
 * @param {string} flags
 */
function setUp(stream, path, options, flags) {
  const handle = typeof options.fd === "object" ? options.fd : null;
  // `afterCall` is what must wait for the read or write in progress, and is null while there is none.
  Object.defineProperty(stream, FILE, { value: { calls: options.fs ?? fs, handle, afterCall: null } });
  stream.fd = handle?.fd ?? options.fd ?? null;
  if (stream.fd === null)
    Object.assign(stream, { path: toPath(path), flags: options.flags ?? flags, mode: options.mode ?? 0o666 });
  if (options.start !== undefined) validateInteger(options.start, "start", 0);
  stream.start = stream.pos = options.start;
}

/**
 * Runs a read or a write, and keeps the descriptor open until it is over.
 * @param {object} stream
 * @param {string} name
 * @param {Buffer} bytes
 * @param {(error: Error | null, count: number) => void} callback
 */
function transfer(stream, name, bytes, callback) {
  const file = stream[FILE];
  file.afterCall = [];
  file.calls[name](stream.fd, bytes, 0, bytes.length, stream.pos, (error, count) => {
    const waiting = file.afterCall;
    file.afterCall = null;
    if (!error && stream.pos !== undefined) stream.pos += count;
    callback(error, count);
    for (const action of waiting) action();
  });
}

const SHARED = {
  /** @param {(error?: Error) => void} callback */
  _construct(callback) {
    if (typeof this.fd === "number") return void callback();
    this[FILE].calls.open(this.path, this.flags, this.mode, (error, fd) => {
      callback(error);
      if (error) return;
      this.fd = fd;
      this.emit("open", fd);
      this.emit("ready");
    });
  },

  /**
   * @param {Error | null} error
   * @param {(error?: Error) => void} callback
   */
  _destroy(error, callback) {
    const { calls, handle, afterCall } = this[FILE];
    if (afterCall !== null) return void afterCall.push(() => SHARED._destroy.call(this, error, callback));
    const { fd } = this;
    this.fd = null;
    if (fd === null) callback(error);
    else if (handle) handle.close().then(() => callback(error), callback);
    else calls.close(fd, (failure) => callback(failure || error));
  },
};

/**
 * @constructor
 * @param {unknown} path
 * @param {string | object} [given]
 */
function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, given);
  const options = toOptions(given);
  setUp(this, path, options, "r");
  this.end = options.end ?? Infinity;
  if (this.end !== Infinity) validateInteger(this.end, "end", 0);
  if (this.start > this.end) refuseRange("start", `<= "end" (here: ${this.end})`, this.start);
  this.bytesRead = 0;
  Readable.call(this, {
    ...options,
    highWaterMark: options.highWaterMark ?? READ_SIZE,
    autoDestroy: options.autoClose ?? true,
  });
}

/**
 * @constructor
 * @param {unknown} path
 * @param {string | object} [given]
 */
function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, given);
  const options = toOptions(given);
  setUp(this, path, options, "w");
  this.bytesWritten = 0;
  Writable.call(this, {
    ...options,
    decodeStrings: true,
    defaultEncoding: options.encoding,
    autoDestroy: options.autoClose ?? true,
  });
}

for (const [FileStream, Base] of [
  [ReadStream, Readable],
  [WriteStream, Writable],
]) {
  Object.setPrototypeOf(FileStream, Base);
  Object.setPrototypeOf(FileStream.prototype, Base.prototype);
  Object.assign(FileStream.prototype, SHARED);
  require("internal/lazy").defineGetters(FileStream.prototype, {
    pending: (stream) => stream.fd === null,
    autoClose: (stream) => (stream._readableState ?? stream._writableState)?.autoDestroy,
  });
}

Object.assign(ReadStream.prototype, {
  /** @param {number} size */
  _read(size) {
    const wanted = Math.min(size, this.end - (this.pos ?? this.bytesRead) + 1);
    if (wanted <= 0) return void this.push(null);
    const bytes = Buffer.allocUnsafe(wanted);
    transfer(this, "read", bytes, (error, count) => {
      if (error) return void this.destroy(error);
      this.bytesRead += count;
      this.push(count === 0 ? null : bytes.subarray(0, count));
    });
  },

  /** @param {Function} [callback] */
  close(callback) {
    if (typeof callback === "function") finished(this, callback);
    this.destroy();
  },
});

Object.assign(WriteStream.prototype, {
  destroySoon: Writable.prototype.end,

  /**
   * @param {Buffer} bytes
   * @param {string} encoding
   * @param {(error?: Error) => void} callback
   */
  _write(bytes, encoding, callback) {
    transfer(this, "write", bytes, (error, count) => {
      if (!error) this.bytesWritten += count;
      if (error || count === bytes.length || this.destroyed) callback(error);
      else WriteStream.prototype._write.call(this, bytes.subarray(count), encoding, callback);
    });
  },

  /**
   * @param {{chunk: Buffer}[]} chunks
   * @param {(error?: Error) => void} callback
   */
  _writev(chunks, callback) {
    this._write(Buffer.concat(chunks.map(({ chunk }) => chunk)), "buffer", callback);
  },

  /** @param {Function} [callback] */
  close(callback) {
    if (callback && this.closed) require("process").nextTick(callback);
    else if (callback) this.once("close", callback);
    if (!this.autoClose) this.once("finish", () => this.destroy());
    this.end();
  },
});

module.exports = { ReadStream, WriteStream };
