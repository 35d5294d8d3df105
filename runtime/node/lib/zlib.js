// node:zlib: deflate and gzip. The work is done on the program's own thread.
// @ts-nocheck
"use strict";

const native = require("native:zlib");
const { Buffer, kMaxLength } = require("buffer");
const { setImmediate } = require("timers");
const { toBuffer } = require("internal/buffer/input");
const { failing } = require("internal/modules/unavailable");
const { Transform } = require("stream");
const { Codec, FORMATS, STATUSES, constants } = require("internal/zlib_codec");
const { validateFunction } = require("internal/validate");

const STATE = Symbol("state");
// On the empty chunk that carries a call of `flush` through the queue of writes.
const FLUSH_KIND = Symbol("flushKind");

/**
 * @constructor
 * @param {string} format
 * @param {Record<string, any>} options
 */
function Zlib(format, options) {
  const { flush = constants.Z_NO_FLUSH, finishFlush = constants.Z_FINISH, ...others } = options;
  Transform.call(this, { ...others, encoding: undefined, objectMode: false });
  // `resume` goes on with a chunk whose output is waiting for a reader.
  Object.defineProperty(this, STATE, {
    value: { codec: new Codec(format, options), flush, finishFlush, resume: null },
  });
  this._handle = this[STATE].codec;
}
Object.setPrototypeOf(Zlib.prototype, Transform.prototype);

/**
 * @param {Zlib} stream
 * @param {Iterator<Buffer>} pieces
 * @param {boolean} mayPause
 * @param {(error?: Error) => void} callback
 */
function pushPieces(stream, pieces, mayPause, callback) {
  while (!stream.destroyed) {
    let next;
    try {
      next = pieces.next();
    } catch (error) {
      return callback(error);
    }
    if (next.done) break;
    if (!stream.push(next.value) && mayPause)
      return void (stream[STATE].resume = () => pushPieces(stream, pieces, true, callback));
  }
  return callback();
}

Object.assign(Zlib.prototype, {
  /**
   * @param {Buffer} chunk
   * @param {string} _encoding
   * @param {Function} callback
   */
  _transform(chunk, _encoding, callback) {
    const { codec, flush } = this[STATE];
    // Later, as in Node: a caller may set up its listeners after writing.
    setImmediate(pushPieces, this, codec.process(chunk, chunk[FLUSH_KIND] ?? flush), true, callback);
  },

  /** @param {Function} callback */
  _flush(callback) {
    const { codec, finishFlush } = this[STATE];
    setImmediate(pushPieces, this, codec.process(Buffer.alloc(0), finishFlush), false, callback);
  },

  /** @returns {void} */
  _read() {
    const { resume } = this[STATE];
    this[STATE].resume = null;
    if (resume) resume();
    else Transform.prototype._read.call(this);
  },

  /**
   * @param {Error | null} error
   * @param {Function} callback
   */
  _destroy(error, callback) {
    this[STATE].codec.close();
    callback(error);
  },

  /**
   * @param {number | Function} [kind]
   * @param {Function} [callback]
   */
  flush(kind, callback = typeof kind === "function" ? kind : undefined) {
    const marker = Object.assign(Buffer.alloc(0), {
      [FLUSH_KIND]: typeof kind === "number" ? kind : constants.Z_FULL_FLUSH,
    });
    if (!this.writableEnded) this.write(marker, callback);
    else if (callback) require("stream").finished(this, { readable: false }, () => callback());
  },

  /** @returns {void} */
  reset() {
    this[STATE].codec.reset();
  },

  /** @param {Function} [callback] */
  close(callback) {
    if (callback) require("stream").finished(this, callback);
    this.destroy();
  },

  /**
   * Synchronous. npm's own tar reaches for this, and for `_handle`.
   * @param {Buffer} chunk
   * @param {number} flush
   * @returns {Buffer}
   */
  _processChunk(chunk, flush) {
    return Buffer.concat([...this[STATE].codec.process(chunk, flush)]);
  },

  ...failing("zlib", "params"),
});
Object.defineProperty(Zlib.prototype, "bytesWritten", {
  get() {
    return this[STATE].codec.bytesRead;
  },
});

/**
 * @param {string} format
 * @param {Buffer} input
 * @param {Record<string, any>} [options]
 * @returns {Buffer}
 */
function processWhole(format, input, options = {}) {
  const { finishFlush = constants.Z_FINISH, maxOutputLength = kMaxLength } = options;
  const codec = new Codec(format, options);
  const pieces = [];
  let size = 0;
  try {
    for (const piece of codec.process(input, finishFlush)) {
      pieces.push(piece);
      if ((size += piece.length) <= maxOutputLength) continue;
      throw require("internal/errors").codedError(
        RangeError,
        "ERR_BUFFER_TOO_LARGE",
        `Cannot create a Buffer larger than ${maxOutputLength} bytes`,
      );
    }
  } finally {
    codec.close();
  }
  return Buffer.concat(pieces);
}

/**
 * Adds the class and the functions of one format.
 * @param {string} format
 */
function addFormat(format) {
  const Class = function (options) {
    if (!(this instanceof Class)) return new Class(options);
    Zlib.call(this, format, options ?? {});
  };
  Object.setPrototypeOf(Object.defineProperty(Class, "name", { value: format }).prototype, Zlib.prototype);
  const name = format[0].toLowerCase() + format.slice(1);
  Object.assign(exports, {
    [format]: Class,
    [`create${format}`]: (options) => new Class(options),
    [`${name}Sync`]: (data, options) => processWhole(format, toBuffer(data, "buffer"), options ?? undefined),
    [name](data, options, callback = options) {
      validateFunction(callback, "callback");
      const input = toBuffer(data, "buffer");
      setImmediate(() => {
        let output;
        try {
          output = processWhole(format, input, (options !== callback && options) || undefined);
        } catch (error) {
          return callback(error);
        }
        return callback(null, output);
      });
    },
  });
}

Object.keys(FORMATS).forEach(addFormat);
// Brotli is left out altogether, since packages look for it before they offer it.
Object.assign(exports, constants, {
  constants,
  codes: STATUSES,
  crc32: (data, initial = 0) => native.crc32(toBuffer(data, "data"), initial),
});
