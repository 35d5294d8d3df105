// What Node 24 has changed in writing since the Node 18 that readable-stream follows.
"use strict";

const Duplex = require("internal/packages/readable-stream/duplex");
const Readable = require("internal/packages/readable-stream/readable");
const Transform = require("internal/packages/readable-stream/transform");
const Writable = require("internal/packages/readable-stream/writable");
const { Buffer } = require("buffer");
const { AbortError, unknownEncoding } = require("internal/errors");
const { nextTick } = require("internal/ticks");
const finished = require("internal/stream/finished");

const { write, end, destroy } = Writable.prototype;
const { pipe } = Readable.prototype;
const transformChunk = Transform.prototype._write;

const ENCODING = Symbol("defaultEncoding");
const LAST_CALLBACK = Symbol("lastCallback");

// A default encoding is checked when it is given, and a stream of objects has none.
for (const { prototype } of [Readable.ReadableState, Writable.WritableState]) {
  Object.defineProperty(prototype, "defaultEncoding", {
    get() {
      return this.objectMode ? undefined : this[ENCODING];
    },
    set(encoding) {
      if (encoding !== "utf8" && !Buffer.isEncoding(encoding)) throw unknownEncoding(encoding);
      this[ENCODING] = encoding;
    },
  });
}

/**
 * Success is reported as null. Writes in a row with one callback get one wrapper, since they then share a tick.
 * @param {any} state
 * @param {any} callback Anything but a function is given back.
 * @returns {any}
 */
function reportingNull(state, callback) {
  if (typeof callback !== "function") return callback;
  if (state[LAST_CALLBACK]?.callback !== callback) {
    state[LAST_CALLBACK] = { callback, wrapper: (/** @type {unknown} */ error) => callback(error ?? null) };
  }
  return state[LAST_CALLBACK].wrapper;
}

/**
 * Just after _construct, earlier chunks still wait for a tick, and a new one must not pass them.
 * @param {any} stream
 */
function writeEarlierChunks(stream) {
  const state = stream._writableState;
  if (state.length === 0 || !state.constructed || state.writing || state.corked) return;
  state.corked = 1;
  Writable.prototype.uncork.call(stream);
}

const methods = {
  destroy,

  /**
   * A chunk that the stream takes at once does not count against the high-water mark.
   * @this {any}
   * @param {unknown} chunk
   * @param {unknown} [encoding]
   * @param {unknown} [callback]
   * @returns {boolean}
   */
  write(chunk, encoding, callback) {
    const state = this._writableState;
    writeEarlierChunks(this);
    const { needDrain } = state;
    if (write.call(this, chunk, reportingNull(state, encoding), reportingNull(state, callback))) return true;
    if (state.length > 0 || state.errored || state.destroyed || state.ending) return false;
    state.needDrain = needDrain;
    return true;
  },

  /**
   * @this {any}
   * @param {unknown} [chunk]
   * @param {unknown} [encoding]
   * @param {unknown} [callback]
   * @returns {any}
   */
  end(chunk, encoding, callback) {
    const state = this._writableState;
    writeEarlierChunks(this);
    return end.call(this, reportingNull(state, chunk), reportingNull(state, encoding), reportingNull(state, callback));
  },
};
Object.assign(Writable.prototype, methods);
Object.assign(Duplex.prototype, methods);

/**
 * A Transform whose output has ended takes its next chunk a tick later, so that its source can learn of the end.
 * @this {any}
 * @param {unknown} chunk
 * @param {string} encoding
 * @param {(error?: unknown) => void} callback
 */
Transform.prototype._write = function (chunk, encoding, callback) {
  /** @param {unknown} error */
  const done = (error) => (!error && this._readableState.ended ? nextTick(callback) : callback(error));
  transformChunk.call(this, chunk, encoding, done);
};

/**
 * @this {any}
 * @returns {Promise<void>}
 */
Writable.prototype[Symbol.asyncDispose] = async function () {
  if (!this.destroyed) this.destroy(this.writableFinished ? null : new AbortError());
  const error = await new Promise((resolve) => finished(this, resolve));
  if (error && error.name !== "AbortError") throw error;
};

/**
 * What the destination's `write` throws destroys the destination, and does not escape from the source.
 * @this {any}
 * @param {any} destination
 * @param {object} [options]
 * @returns {any}
 */
Readable.prototype.pipe = function (destination, options) {
  const position = this.listenerCount("data");
  pipe.call(this, destination, options);
  const forward = this.rawListeners("data")[position];
  if (!forward) return destination;

  /** @param {unknown} chunk */
  const guarded = (chunk) => {
    try {
      forward(chunk);
    } catch (error) {
      if (typeof destination.destroy !== "function") throw error;
      destination.destroy(error);
    }
  };
  // As with the wrapper that `once` makes, removing the package's listener removes this one.
  guarded.listener = forward;
  if (Array.isArray(this._events.data)) this._events.data[position] = guarded;
  else this._events.data = guarded;
  return destination;
};
