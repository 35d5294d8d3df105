// The stream classes of node:zlib, one for each format.
"use strict";

const native = require("native:zlib");
const { Buffer } = require("buffer");
const { Transform, finished } = /** @type {any} */ (require("stream"));
const { Codec, LEAST_STEP, inputOf } = require("internal/zlib/codec");
const { constants } = require("internal/zlib/constants");
const { FORMATS, ZLIB, codedError, ranged, readLevel, readStrategy } = require("internal/zlib/formats");
const { defineGetters } = require("internal/lazy");

const CODEC = Symbol("codec");
const RESUME = Symbol("resume");
const IS_BUSY = Symbol("isBusy");
const NOTHING = Buffer.alloc(0);

// A flush waits its turn among the writes as an empty chunk.
/** @type {WeakMap<Buffer, {kind: number, then?: () => void}>} */
const flushes = new WeakMap();

/**
 * Steps until `input` is used up, and waits whenever the reader falls behind.
 * @param {any} stream
 * @param {Buffer | undefined} input
 * @param {number} flush
 * @param {() => void} done A failure destroys the stream instead: programs take any call of it for success.
 */
function pump(stream, input, flush, done) {
  /** @type {Codec} */
  const codec = stream[CODEC];
  stream[IS_BUSY] = true;
  codec.stepLater(input, flush, LEAST_STEP, (error, output) => {
    stream[IS_BUSY] = false; // A listener for 'data' may reset it.
    if (stream.destroyed) return done();
    if (error) return stream.destroy(error);
    let hasRoom = true;
    for (let start = 0; start < output.length && !stream.destroyed; start += codec.chunkSize) {
      hasRoom = stream.push(output.subarray(start, start + codec.chunkSize));
    }
    if (stream.destroyed) return done();
    if (output.length === LEAST_STEP) {
      stream[RESUME] = () => pump(stream, undefined, flush, done);
      return hasRoom ? stream._read() : undefined;
    }
    try {
      codec.checkTrailingBytes();
    } catch (failure) {
      return stream.destroy(failure);
    }
    if (codec.unread > 0) stream.push(null);
    return done();
  });
}

/**
 * @param {any} stream
 * @param {{kind: number, then?: () => void}} flush
 * @param {Function} [callback]
 */
function queueFlush(stream, flush, callback) {
  if (stream.writableFinished) {
    if (callback) process.nextTick(callback);
  } else if (stream.writableEnded) {
    if (callback) stream.once("end", callback);
  } else {
    const marker = Buffer.alloc(0);
    flushes.set(marker, flush);
    stream.write(marker, callback);
  }
}

/** @type {ThisType<any> & Record<string, (...values: any[]) => unknown>} */
const METHODS = {
  _transform(chunk, encoding, callback) {
    const flush = flushes.get(chunk);
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    pump(this, chunk, flush?.kind ?? (isLast && chunk.length > 0 ? this[CODEC].finishFlush : this[CODEC].flush), () => {
      flush?.then?.();
      callback();
    });
  },

  _flush(callback) {
    pump(this, NOTHING, this[CODEC].finishFlush, callback);
  },

  _read(size) {
    const resume = this[RESUME];
    this[RESUME] = undefined;
    return resume ? resume() : Transform.prototype._read.call(this, size);
  },

  _destroy(error, callback) {
    this[CODEC].close();
    this._handle = null;
    callback(error);
  },

  // Packages such as pngjs and minizlib call this to work on a stream synchronously.
  _processChunk(chunk, flush, callback) {
    return callback ? pump(this, inputOf(chunk), flush, callback) : this[CODEC].run(inputOf(chunk), flush);
  },

  flush(kind, callback) {
    if (typeof kind === "function") [kind, callback] = [undefined, kind];
    const { full, most } = this[CODEC].format.family.flushes;
    queueFlush(this, { kind: ranged(kind, "kind", 0, most, full) }, callback);
  },

  reset() {
    if (!this[CODEC].handle) throw codedError("ERR_INTERNAL_ASSERTION", "zlib binding closed");
    if (this[IS_BUSY]) throw new Error("Cannot reset zlib stream while a write is in progress");
    this[CODEC].reset();
  },

  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },
};

/** @type {(this: any, level: unknown, strategy: unknown, callback?: Function) => void} */
function params(level, strategy, callback) {
  const wanted = [readLevel(level, "level"), readStrategy(strategy, "strategy")];
  if (wanted[0] === this._level && wanted[1] === this._strategy) return callback && process.nextTick(callback);
  const codec = this[CODEC];
  const then = () => {
    if (this.destroyed) return;
    if (codec.format.compresses && !native.changeLevel(codec.handle, ...wanted)) {
      this.destroy(codedError("Z_STREAM_ERROR", "Failed to set parameters"));
    }
    [codec.settings[1], codec.settings[3]] = wanted;
  };
  return queueFlush(this, { kind: constants.Z_SYNC_FLUSH, then }, callback);
}

function ZlibBase() {}
Object.setPrototypeOf(ZlibBase, Transform);
Object.setPrototypeOf(ZlibBase.prototype, Transform.prototype);
Object.assign(ZlibBase.prototype, METHODS);
defineGetters(ZlibBase.prototype, {
  bytesWritten: (self) => self[CODEC].bytesRead,
  _chunkSize: (self) => self[CODEC].chunkSize,
  _closed: (self) => !self._handle,
});

/**
 * They are functions, since old programs inherit from them with `call`.
 * @param {string} name
 * @returns {Function}
 */
function defineClass(name) {
  const format = FORMATS[name];
  let hasWarned = false;
  /** @type {(this: any, options?: any) => unknown} */
  const Class = function (options) {
    if (!(this instanceof Class)) {
      const message = `Instantiating ${name} without the 'new' keyword has been deprecated.`;
      if (!hasWarned) process.emitWarning(message, "DeprecationWarning", "DEP0184");
      hasWarned = true;
      return Reflect.construct(Class, [options]);
    }
    const self = /** @type {any} */ (this);
    const codec = new Codec(format, options);
    Transform.call(self, {
      ...options,
      flush: undefined,
      encoding: undefined,
      objectMode: false,
      writableObjectMode: false,
      decodeStrings: true,
    });
    self[CODEC] = codec;
    self[RESUME] = undefined;
    self[IS_BUSY] = false;
    self._handle = { close: () => codec.close() };
    return self;
  };
  Object.defineProperty(Class, "name", { value: name });
  Object.setPrototypeOf(Class, ZlibBase);
  Object.setPrototypeOf(Class.prototype, ZlibBase.prototype);
  if (format.family === ZLIB) {
    Class.prototype.params = params;
    defineGetters(Class.prototype, {
      _level: (self) => self[CODEC].settings[1],
      _strategy: (self) => self[CODEC].settings[3],
    });
  }
  return Class;
}

/** @type {Record<string, any>} */
const classes = Object.fromEntries(Object.keys(FORMATS).map((name) => [name, defineClass(name)]));

module.exports = { CODEC, ...classes };
