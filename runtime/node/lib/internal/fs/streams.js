// fs.ReadStream and fs.WriteStream. They call node:fs through `options.fs`, which a program may replace.
"use strict";

const fs = require("fs");
const { Buffer } = require("buffer");
const { Readable, Writable, finished } = /** @type {any} */ (require("stream"));
const { codedError } = require("internal/errors");
const { toDescriptor, toOptions, toPath } = require("internal/fs/arguments");
const { nextTick } = require("internal/ticks");
const { refuseRange, refuseType, validateBoolean, validateFunction, validateInteger } = require("internal/validate");

/** @typedef {(error?: any) => void} Done */

const FILE = Symbol("file");
const READ_SIZE = 64 * 1024;
const MOST_FRUITLESS_WRITES = 5;

/**
 * A FileHandle's methods in the form of node:fs. The handle stays open for as long as the stream lives.
 * @param {any} stream
 * @param {any} handle
 * @returns {object}
 */
function callsOnHandle(stream, handle) {
  const release = require("internal/fs/handle").FileHandle.hold(handle);
  const closeStream = () => stream.close();
  handle.once("close", closeStream);
  /** @type {(name: string, countName?: string) => Function} */
  const adapt =
    (name, countName = "") =>
    (/** @type {number} */ fd, /** @type {any[]} */ ...rest) => {
      const callback = rest.pop();
      handle[name](...rest).then(
        (/** @type {any} */ result) => nextTick(callback, null, result?.[countName]),
        (/** @type {Error} */ error) => nextTick(callback, error),
      );
    };
  return {
    read: adapt("read", "bytesRead"),
    write: adapt("write", "bytesWritten"),
    writev: adapt("writev", "bytesWritten"),
    fsync: adapt("sync"),
    close(/** @type {number} */ fd, /** @type {Done} */ callback) {
      handle.off("close", closeStream);
      release();
      adapt("close")(fd, callback);
    },
  };
}

/**
 * @param {any} stream
 * @param {unknown} path
 * @param {any} given
 * @param {string} flags
 * @returns {Record<string, any>} The options, for the base class too.
 */
function setUp(stream, path, given, flags) {
  /** @type {Record<string, any>} */
  const options = {};
  const inheriting = toOptions(given);
  for (const key in inheriting) options[key] = inheriting[key];
  if (options.start !== undefined) validateInteger(options.start, "start", 0);
  options.autoDestroy = options.autoClose === undefined || Boolean(options.autoClose);

  // `afterCall` is what must wait for the read or write in progress, and is null while there is none.
  const file = { calls: options.fs || fs, afterCall: null, flush: false };
  const { fd = null } = options;
  if (fd === null) {
    validateFunction(file.calls.open, "options.fs.open");
    const text = toPath(path);
    Object.assign(stream, {
      fd,
      path: ArrayBuffer.isView(path) ? path : text,
      flags: options.flags ?? flags,
      mode: options.mode ?? 0o666,
    });
  } else if (typeof fd === "number") {
    stream.fd = toDescriptor(fd);
  } else {
    if (!(fd instanceof require("internal/fs/handle").FileHandle))
      refuseType("options.fd", ["number", "FileHandle"], fd);
    if (options.fs)
      throw codedError(Error, "ERR_METHOD_NOT_IMPLEMENTED", "The FileHandle with fs method is not implemented");
    stream.fd = fd.fd;
    file.calls = callsOnHandle(stream, fd);
  }
  if (options.autoDestroy) validateFunction(file.calls.close, "options.fs.close");
  Object.defineProperty(stream, FILE, { value: file, configurable: true });
  stream.start = stream.pos = options.start;
  return options;
}

/**
 * Runs a read or a write at the stream's position, and keeps the descriptor open until it is over.
 * @param {any} stream
 * @param {string} name
 * @param {unknown[]} what The arguments between the descriptor and the position.
 * @param {(error: any, count: number) => void} callback
 */
function transfer(stream, name, what, callback) {
  const file = stream[FILE];
  file.afterCall = [];
  file.calls[name](stream.fd, ...what, stream.pos, (/** @type {any} */ error, /** @type {number} */ count) => {
    const waiting = file.afterCall;
    file.afterCall = null;
    if (!error && stream.pos !== undefined) stream.pos += count;
    callback(error, count);
    for (const action of waiting) action(error);
  });
}

/**
 * graceful-fs and others replace `open`, and tell how it went only by an event.
 * @param {any} stream
 * @param {Done} callback
 */
function openByOwnMethod(stream, callback) {
  const { emit } = stream;
  stream.emit = (/** @type {string} */ event, /** @type {unknown[]} */ ...rest) => {
    if (event === "open" || event === "error") {
      stream.emit = emit;
      callback(event === "error" ? rest[0] : undefined);
    }
    return event === "error" || emit.call(stream, event, ...rest);
  };
  stream.open();
}

/**
 * @param {any} stream
 * @param {any} error
 * @param {Done} callback
 */
function closeFile(stream, error, callback) {
  const file = stream[FILE];
  if (file.afterCall !== null)
    return void file.afterCall.push((/** @type {any} */ failure) => closeFile(stream, error || failure, callback));
  if (stream.fd === null) return void callback(error);
  /** @type {Done} */
  const close = (flushFailure) => {
    file.calls.close(stream.fd, (/** @type {any} */ failure) => callback(failure || flushFailure || error));
    stream.fd = null;
  };
  return file.flush ? file.calls.fsync(stream.fd, close) : close();
}

/**
 * @this {any}
 * @param {unknown} path
 * @param {string | object} [given]
 * @returns {any}
 */
function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return Reflect.construct(ReadStream, [path, given]);
  const stream = /** @type {any} */ (this);
  const options = setUp(stream, path, given, "r");
  validateFunction(stream[FILE].calls.read, "options.fs.read");
  stream.end = options.end === undefined ? Infinity : options.end;
  if (stream.end !== Infinity) validateInteger(stream.end, "end", 0);
  if (stream.start > stream.end) refuseRange("start", `<= "end" (here: ${stream.end})`, stream.start);
  stream.bytesRead = 0;
  return Readable.call(stream, { ...options, highWaterMark: options.highWaterMark ?? READ_SIZE });
}

/**
 * @this {any}
 * @param {unknown} path
 * @param {string | object} [given]
 * @returns {any}
 */
function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return Reflect.construct(WriteStream, [path, given]);
  const stream = /** @type {any} */ (this);
  const options = setUp(stream, path, given, "w");
  const file = stream[FILE];
  if (file.calls.write || !file.calls.writev) validateFunction(file.calls.write, "options.fs.write");
  if (file.calls.writev) validateFunction(file.calls.writev, "options.fs.writev");
  file.flush = options.flush ?? false;
  validateBoolean(file.flush, "options.flush");
  if (file.flush) validateFunction(file.calls.fsync, "options.fs.fsync");
  stream.bytesWritten = 0;
  Writable.call(stream, { ...options, decodeStrings: true });
  return options.encoding ? stream.setDefaultEncoding(options.encoding) : stream;
}

for (const [FileStream, Base] of [
  [ReadStream, Readable],
  [WriteStream, Writable],
]) {
  Object.setPrototypeOf(FileStream, Base);
  Object.setPrototypeOf(FileStream.prototype, Base.prototype);
  const open = () =>
    require("internal/deprecated_call").warnOnce("DEP0135", `${FileStream.name}.prototype.open() is deprecated`);
  /** @param {any} stream */
  const stateOf = (stream) => {
    if (!(stream instanceof FileStream))
      throw codedError(TypeError, "ERR_INVALID_THIS", `Value of "this" must be of type ${FileStream.name}`);
    return stream._readableState ?? stream._writableState;
  };
  /** @type {ThisType<any> & object} */
  const methods = {
    open,
    /** @param {Done} callback */
    _construct(callback) {
      if (typeof this.fd === "number") return void callback();
      if (this.open !== open) return openByOwnMethod(this, callback);
      return this[FILE].calls.open(
        this.path,
        this.flags,
        this.mode,
        (/** @type {any} */ error, /** @type {number} */ fd) => {
          if (error) return void callback(error);
          this.fd = fd;
          callback();
          this.emit("open", fd);
          return this.emit("ready");
        },
      );
    },
    /**
     * @param {any} error
     * @param {Done} callback
     */
    _destroy(error, callback) {
      closeFile(this, error, callback);
    },
  };
  Object.assign(FileStream.prototype, methods);
  require("internal/lazy").defineGetters(FileStream.prototype, {
    pending: (/** @type {any} */ stream) => stream.fd === null,
  });
  Object.defineProperty(FileStream.prototype, "autoClose", {
    configurable: true,
    get() {
      return stateOf(this).autoDestroy;
    },
    set(value) {
      if (stateOf(this)) stateOf(this).autoDestroy = value;
    },
  });
}

/**
 * Goes on after a short write, and for a while after one that the system could not take at all.
 * @param {any} stream
 * @param {any[]} buffers
 * @param {Done} callback
 * @param {number} fruitless How many writes in a row have made no headway.
 */
function writeAll(stream, buffers, callback, fruitless) {
  const { write, writev } = stream[FILE].calls;
  const isVectored = !write || (writev && buffers.length > 1);
  const size = buffers.reduce((sum, bytes) => sum + bytes.length, 0);
  const joined = () => (buffers.length === 1 ? buffers[0] : Buffer.concat(buffers));
  transfer(stream, isVectored ? "writev" : "write", isVectored ? [buffers] : [joined(), 0, size], (error, given) => {
    if (error && error.code !== "EAGAIN") return callback(error);
    const count = error ? 0 : given;
    stream.bytesWritten += count;
    if (stream.destroyed)
      return callback(codedError(Error, "ERR_STREAM_DESTROYED", "Cannot call write after a stream was destroyed"));
    if (count === size) return callback();
    if (count === 0 && fruitless === MOST_FRUITLESS_WRITES)
      return callback(error ?? codedError(Error, "ERR_SYSTEM_ERROR", "write failed"));
    return writeAll(stream, [joined().subarray(count)], callback, count === 0 ? fruitless + 1 : 0);
  });
}

/** @type {ThisType<any> & object} */
const reading = {
  /** @param {number} size */
  _read(size) {
    const wanted = Math.min(size, this.end - (this.pos ?? this.bytesRead) + 1);
    if (wanted <= 0) return void this.push(null);
    const bytes = Buffer.allocUnsafeSlow(wanted);
    return transfer(this, "read", [bytes, 0, wanted], (error, count) => {
      if (this.destroyed) return undefined;
      if (error) return require("internal/packages/readable-stream/destroy").errorOrDestroy(this, error);
      this.bytesRead += count;
      // A short chunk is copied, or it would keep the whole buffer alive.
      return this.push(count === 0 ? null : count === wanted ? bytes : Buffer.from(bytes.buffer.slice(0, count)));
    });
  },

  /** @param {Function} [callback] */
  close(callback) {
    if (typeof callback === "function") finished(this, callback);
    this.destroy();
  },
};
Object.assign(ReadStream.prototype, reading);

/** @type {ThisType<any> & object} */
const writing = {
  destroySoon: Writable.prototype.end,

  /**
   * @param {Uint8Array} bytes
   * @param {string} encoding
   * @param {Done} callback
   */
  _write(bytes, encoding, callback) {
    writeAll(this, [bytes], callback, 0);
  },

  /**
   * @param {{chunk: Uint8Array}[]} chunks
   * @param {Done} callback
   */
  _writev(chunks, callback) {
    writeAll(
      this,
      chunks.map(({ chunk }) => chunk),
      callback,
      0,
    );
  },

  /** @param {Function} [callback] */
  close(callback) {
    if (callback && this.closed) return void nextTick(callback);
    if (callback) this.once("close", callback);
    if (this.writableFinished) return void this.destroy();
    if (!this.autoClose) this.once("finish", () => this.destroy());
    return void this.end();
  },
};
Object.assign(WriteStream.prototype, writing);

module.exports = { FileReadStream: ReadStream, FileWriteStream: WriteStream, ReadStream, WriteStream };
