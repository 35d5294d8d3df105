// stream.Readable: asks `_read` for chunks while its queue has room, and hands them out by 'data' or by `read`.
// @ts-nocheck
"use strict";

const { Buffer } = require("buffer");
const Stream = require("internal/stream/legacy");
const lifecycle = require("internal/stream/lifecycle");
const { defineLazyExports } = require("internal/lazy");
const { nextTick } = require("internal/ticks");

const { errorOrDestroy, streamError } = lifecycle;
const LARGEST_HIGH_WATER_MARK = 2 ** 30;

class ReadableState extends lifecycle.SideState {
  /**
   * @param {Record<string, any>} options
   * @param {boolean} isDuplex
   */
  constructor(options, isDuplex) {
    super(options, "readable", isDuplex);
    this.readable = undefined; // False in a Duplex that has no readable side.
    this.buffer = [];
    this.pipes = [];
    this.flowing = null; // Null until a consumer appears.
    this.paused = null; // What the program last asked for, whatever 'readable' listeners force.
    this.reading = false;
    this.readingMore = false;
    this.needReadable = false;
    this.emittedReadable = false;
    this.readableListening = false;
    this.resumeScheduled = false;
    this.dataEmitted = false;
    this.endEmitted = false;
    this.decoder = null;
    this.encoding = null;
    if (options.encoding) this.decodeAs(options.encoding);
  }

  /** @param {string} encoding */
  decodeAs(encoding) {
    this.decoder = new (require("string_decoder").StringDecoder)(encoding);
    this.encoding = this.decoder.encoding;
    const text = this.buffer.map((chunk) => this.decoder.write(chunk)).join("");
    this.buffer = text === "" ? [] : [text];
    this.length = text.length;
  }

  /**
   * How much a `read(size)` may have now.
   * @param {number} size NaN for whatever there is.
   * @returns {number}
   */
  available(size) {
    if (size <= 0 || this.length === 0) return 0;
    if (this.objectMode) return 1;
    if (Number.isNaN(size)) return this.flowing ? this.buffer[0].length : this.length;
    if (size <= this.length) return size;
    return this.ended ? this.length : 0;
  }

  /**
   * @param {number} size At most `length`.
   * @returns {unknown}
   */
  take(size) {
    this.length -= size;
    if (this.objectMode || this.buffer[0].length === size) return this.buffer.shift();
    const pieces = [];
    for (let missing = size; missing > 0; missing -= pieces.at(-1).length) {
      const chunk = this.buffer[0];
      pieces.push(chunk.length <= missing ? this.buffer.shift() : chunk.slice(0, missing));
      if (chunk.length > missing) this.buffer[0] = chunk.slice(missing);
    }
    if (pieces.length === 1) return pieces[0];
    return this.decoder ? pieces.join("") : Buffer.concat(pieces, size);
  }
}

/**
 * @constructor
 * @param {Record<string, any>} [options]
 */
function Readable(options) {
  if (!(this instanceof Readable)) return new Readable(options);
  Stream.call(this, options);
  Readable.initialize(this, options ?? {}, typeof this._write === "function");
}
Object.setPrototypeOf(Readable.prototype, Stream.prototype);
Object.setPrototypeOf(Readable, Stream);
Readable.ReadableState = ReadableState;

/**
 * @param {object} stream
 * @param {Record<string, any>} options
 * @param {boolean} isDuplex
 */
Readable.initialize = (stream, options, isDuplex) => {
  const state = (stream._readableState = new ReadableState(options, isDuplex));
  lifecycle.adoptOptions(stream, options, ["read", "destroy", "construct"]);
  lifecycle.awaitConstruction(stream, () => state.needReadable && fillSoon(stream, state));
};

/**
 * @param {Readable} stream
 * @param {ReadableState} state
 */
function fill(stream, state) {
  while (
    !state.ended &&
    !state.reading &&
    (state.length < state.highWaterMark || (state.flowing && state.length === 0))
  ) {
    const before = state.length;
    stream.read(0);
    if (state.length === before) break;
  }
  state.readingMore = false;
}

/**
 * @param {Readable} stream
 * @param {ReadableState} state
 */
function fillSoon(stream, state) {
  if (state.readingMore || !state.constructed) return;
  state.readingMore = true;
  nextTick(fill, stream, state);
}

/**
 * @param {Readable} stream
 * @param {ReadableState} state
 */
function flow(stream, state) {
  while (state.flowing && stream.read() !== null) continue;
}

/**
 * @param {Readable} stream
 * @param {ReadableState} state
 */
function announce(stream, state) {
  if (!state.destroyed && !state.errored && (state.length > 0 || state.ended)) {
    stream.emit("readable");
    state.emittedReadable = false;
  }
  state.needReadable = !state.flowing && !state.ended && state.length <= state.highWaterMark;
  flow(stream, state);
}

/**
 * @param {Readable} stream
 * @param {ReadableState} state
 */
function announceSoon(stream, state) {
  state.needReadable = false;
  if (state.emittedReadable) return;
  state.emittedReadable = true;
  nextTick(announce, stream, state);
}

/**
 * @param {Readable} stream
 * @param {ReadableState} state
 */
function emitEnd(stream, state) {
  if (state.errored || state.closeEmitted || state.endEmitted || state.length > 0) return;
  state.endEmitted = true;
  stream.emit("end");
  if (stream.allowHalfOpen === false && stream.writable) nextTick(() => stream.writable && stream.end());
  else lifecycle.destroyIfDone(stream);
}

/**
 * @param {Readable} stream
 * @param {ReadableState} state
 */
function pushEnd(stream, state) {
  state.reading = false;
  if (state.ended) return;
  const rest = state.decoder?.end();
  if (rest) {
    state.buffer.push(rest);
    state.length += state.objectMode ? 1 : rest.length;
  }
  state.ended = true;
  if (state.sync) return announceSoon(stream, state);
  state.needReadable = false;
  state.emittedReadable = true;
  announce(stream, state);
}

/**
 * @param {Readable} stream
 * @param {ReadableState} state
 * @param {any} chunk
 * @param {boolean} atFront
 */
function enqueue(stream, state, chunk, atFront) {
  if (!state.objectMode && !(chunk?.length > 0)) {
    // Nothing came, but the source may be asked again.
  } else if (state.flowing && state.length === 0 && !state.sync && stream.listenerCount("data") > 0) {
    state.dataEmitted = true;
    stream.emit("data", chunk);
  } else {
    state.length += state.objectMode ? 1 : chunk.length;
    if (atFront) state.buffer.unshift(chunk);
    else state.buffer.push(chunk);
    if (state.needReadable) announceSoon(stream, state);
  }
  fillSoon(stream, state);
}

/**
 * @param {Readable} stream
 * @param {any} chunk
 * @param {string | undefined} encoding
 * @param {boolean} atFront
 * @returns {boolean} Whether there is room for more.
 */
function add(stream, chunk, encoding, atFront) {
  const state = stream._readableState;
  if (chunk === null) return pushEnd(stream, state), false;
  let error;
  let isDecoded = state.objectMode && !state.decoder;
  if (state.objectMode || chunk === undefined) {
    isDecoded ||= chunk === undefined;
  } else if (typeof chunk === "string") {
    isDecoded = (encoding || state.defaultEncoding) === state.encoding;
    if (!isDecoded) chunk = Buffer.from(chunk, encoding || state.defaultEncoding);
  } else if (ArrayBuffer.isView(chunk)) {
    chunk = lifecycle.asBuffer(chunk);
  } else {
    error = lifecycle.invalidChunk(chunk);
  }
  if (atFront && state.endEmitted) error ??= streamError("ERR_STREAM_UNSHIFT_AFTER_END_EVENT");
  if (!atFront && state.ended && (state.objectMode || chunk?.length > 0))
    error ??= streamError("ERR_STREAM_PUSH_AFTER_EOF");
  if (error) errorOrDestroy(stream, error);
  if (error || state.destroyed || state.errored) return false;

  if (!atFront) state.reading = false;
  if (state.decoder && !isDecoded) chunk = atFront ? chunk.toString(state.encoding) : state.decoder.write(chunk);
  enqueue(stream, state, chunk, atFront);
  return !state.ended && (state.length < state.highWaterMark || state.length === 0);
}

/**
 * @param {Readable} stream
 * @param {ReadableState} state
 */
function askSource(stream, state) {
  state.reading = state.sync = true;
  if (state.length === 0) state.needReadable = true;
  try {
    stream._read(state.highWaterMark);
  } catch (error) {
    errorOrDestroy(stream, error);
  }
  state.sync = false;
}

/**
 * @param {Readable} stream
 * @param {ReadableState} state
 */
function startFlowing(stream, state) {
  if (!state.reading) stream.read(0);
  state.resumeScheduled = false;
  stream.emit("resume");
  flow(stream, state);
  if (state.flowing && !state.reading) stream.read(0);
}

/**
 * After a 'readable' listener has gone: those that remain decide whether data flows.
 * @param {Readable} stream
 */
function reconsiderFlow(stream) {
  const state = stream._readableState;
  state.readableListening = stream.listenerCount("readable") > 0;
  if (state.resumeScheduled && state.paused === false) state.flowing = true;
  else if (stream.listenerCount("data") > 0) stream.resume();
  else if (!state.readableListening) state.flowing = null;
}

Object.assign(Readable.prototype, {
  destroy: lifecycle.destroy,

  /**
   * @param {unknown} chunk Null ends the stream.
   * @param {string} [encoding]
   * @returns {boolean}
   */
  push(chunk, encoding) {
    return add(this, chunk, encoding, false);
  },

  /**
   * @param {unknown} chunk
   * @param {string} [encoding]
   * @returns {boolean}
   */
  unshift(chunk, encoding) {
    return add(this, chunk, encoding, true);
  },

  /**
   * @param {number} [wanted]
   * @returns {unknown} Null if there is not that much yet.
   */
  read(wanted) {
    const state = this._readableState;
    const size = wanted === undefined ? NaN : Math.trunc(wanted);
    if (size > LARGEST_HIGH_WATER_MARK) require("internal/validate").refuseRange("size", "<= 1GiB", size);
    if (size > state.highWaterMark) state.highWaterMark = 2 ** Math.ceil(Math.log2(size));
    if (size !== 0) state.emittedReadable = false;

    const isFull = state.length > 0 && state.length >= state.highWaterMark;
    if (size === 0 && state.needReadable && state.length > 0 && (isFull || state.ended))
      return announceSoon(this, state), null;
    const mayAsk = !state.ended && !state.reading && !state.destroyed && !state.errored && state.constructed;
    if (
      mayAsk &&
      (state.needReadable || state.length === 0 || state.length - state.available(size) < state.highWaterMark)
    )
      askSource(this, state);

    const count = state.available(size);
    const chunk = count > 0 ? state.take(count) : null;
    if (chunk === null) state.needReadable = state.length <= state.highWaterMark;
    if (state.length === 0 && !state.ended) state.needReadable = true;
    if (state.length === 0 && state.ended && !state.endEmitted) nextTick(emitEnd, this, state);
    if (chunk !== null && !state.errorEmitted && !state.closeEmitted) {
      state.dataEmitted = true;
      this.emit("data", chunk);
    }
    return chunk;
  },

  /** @returns {never} */
  _read() {
    throw streamError("ERR_METHOD_NOT_IMPLEMENTED", "_read()");
  },

  /**
   * @param {string} encoding
   * @returns {this}
   */
  setEncoding(encoding) {
    this._readableState.decodeAs(encoding);
    return this;
  },

  /** @returns {boolean} */
  isPaused() {
    return this._readableState.paused === true || this._readableState.flowing === false;
  },

  /** @returns {this} */
  pause() {
    const state = this._readableState;
    const wasPaused = state.flowing === false;
    state.flowing = false;
    state.paused = true;
    if (!wasPaused) this.emit("pause");
    return this;
  },

  /** @returns {this} */
  resume() {
    const state = this._readableState;
    if (!state.flowing && !state.resumeScheduled) {
      state.resumeScheduled = true;
      nextTick(startFlowing, this, state);
    }
    state.flowing ||= !state.readableListening;
    state.paused = false;
    return this;
  },

  /**
   * @param {string | symbol} event
   * @param {Function} listener
   * @returns {this}
   */
  on(event, listener) {
    Stream.prototype.on.call(this, event, listener);
    const state = this._readableState;
    if (event === "data") {
      state.readableListening = this.listenerCount("readable") > 0;
      if (state.flowing !== false) this.resume();
    } else if (event === "readable" && !state.endEmitted && !state.readableListening) {
      Object.assign(state, { readableListening: true, needReadable: true, flowing: false, emittedReadable: false });
      if (state.length > 0) announceSoon(this, state);
      else if (!state.reading) nextTick(() => this.read(0));
    }
    return this;
  },

  /**
   * @param {string | symbol} event
   * @param {Function} listener
   * @returns {this}
   */
  removeListener(event, listener) {
    Stream.prototype.removeListener.call(this, event, listener);
    if (event === "readable") nextTick(reconsiderFlow, this);
    return this;
  },

  /**
   * Reads from a stream of the oldest kind.
   * @param {object} source
   * @returns {this}
   */
  wrap(source) {
    source.on("data", (chunk) => this.push(chunk) || source.pause?.());
    source.on("end", () => this.push(null));
    source.on("error", (error) => errorOrDestroy(this, error));
    source.on("close", () => this._readableState.ended || this.destroy());
    this._read = () => source.resume?.();
    return this;
  },
});
Readable.prototype.addListener = Readable.prototype.on;
Readable.prototype.off = Readable.prototype.removeListener;

lifecycle.defineSide(
  Readable.prototype,
  "_readableState",
  {
    readable: (state) => state.readable !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted,
    readableDidRead: (state) => state.dataEmitted,
    readableAborted: (state) =>
      state.readable !== false && Boolean(state.destroyed || state.errored) && !state.endEmitted,
    readableHighWaterMark: (state) => state.highWaterMark,
    readableBuffer: (state) => state.buffer,
    readableFlowing: (state) => state.flowing,
    readableLength: (state) => state.length,
    readableObjectMode: (state) => state.objectMode,
    readableEncoding: (state) => state.encoding,
    readableEnded: (state) => state.endEmitted,
  },
  { readable: "readable", readableFlowing: "flowing" },
);

Object.assign(Readable.prototype, require("internal/stream/pipe"));
defineLazyExports(Readable, "internal/stream/iteration", ["from"]);
defineLazyExports(
  Readable.prototype,
  "internal/stream/iteration",
  [Symbol.asyncIterator, Symbol.asyncDispose, "iterator"],
  false,
);
defineLazyExports(
  Readable.prototype,
  "internal/stream/operators",
  ["map", "filter", "flatMap", "drop", "take", "compose", "forEach", "toArray", "some", "every", "find", "reduce"],
  false,
);

module.exports = Readable;
