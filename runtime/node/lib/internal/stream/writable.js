// stream.Writable: hands chunks to `_write` one at a time, and queues the rest.
// @ts-nocheck
"use strict";

const Stream = require("internal/stream/legacy");
const lifecycle = require("internal/stream/lifecycle");
const { nextTick } = require("internal/ticks");

const { errorOrDestroy, streamError } = lifecycle;

/** @returns {void} */
function ignore() {}

class WritableState extends lifecycle.SideState {
  /**
   * @param {Record<string, any>} options
   * @param {Writable} stream
   * @param {boolean} isDuplex
   */
  constructor(options, stream, isDuplex) {
    super(options, "writable", isDuplex);
    this.decodeStrings = options.decodeStrings !== false;
    this.writable = undefined; // False in a Duplex that has no writable side.
    this.buffered = [];
    this.bufferedIndex = 0;
    this.corked = 0;
    this.writing = false;
    this.bufferProcessing = false;
    this.needDrain = false;
    this.ending = false;
    this.finalCalled = false;
    this.prefinished = false;
    this.finished = false;
    this.pendingcb = 0; // Callbacks of writes, and of `_final`, that are still to be called.
    this.writecb = null;
    this.writelen = 0;
    this.endCallbacks = [];
    this.onwrite = (error) => onWritten(stream, this, error);
  }

  /** @returns {{chunk: unknown, encoding: string, callback: Function}[]} */
  getBuffer() {
    return this.buffered.slice(this.bufferedIndex);
  }

  /** @returns {number} */
  get bufferedRequestCount() {
    return this.buffered.length - this.bufferedIndex;
  }
}

/**
 * @constructor
 * @param {Record<string, any>} [options]
 */
function Writable(options) {
  if (!isInstance.call(Writable, this) && !(this instanceof Stream)) return new Writable(options);
  Stream.call(this, options);
  Writable.initialize(this, options ?? {}, this._readableState !== undefined);
}
Object.setPrototypeOf(Writable.prototype, Stream.prototype);
Object.setPrototypeOf(Writable, Stream);
Writable.WritableState = WritableState;

/**
 * @param {object} stream
 * @param {Record<string, any>} options
 * @param {boolean} isDuplex
 */
Writable.initialize = (stream, options, isDuplex) => {
  const state = (stream._writableState = new WritableState(options, stream, isDuplex));
  lifecycle.adoptOptions(stream, options, ["write", "writev", "final", "destroy", "construct"]);
  lifecycle.awaitConstruction(stream, () => {
    flush(stream, state);
    finishIfDone(stream, state);
  });
};

// A Duplex inherits from Readable, yet is a Writable too.
const isInstance = Function.prototype[Symbol.hasInstance];
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(object) {
    return isInstance.call(this, object) || (this === Writable && object?._writableState instanceof WritableState);
  },
});

/**
 * @param {WritableState} state
 * @param {number} length
 * @param {Function} callback
 * @param {() => void} write
 */
function startWrite(state, length, callback, write) {
  state.writelen = length;
  state.writecb = callback;
  state.writing = state.sync = true;
  write();
  state.sync = false;
}

/**
 * @param {WritableState} state
 * @param {unknown} chunk
 * @returns {number}
 */
function lengthOf(state, chunk) {
  return state.objectMode ? 1 : chunk.length;
}

/**
 * Passes queued chunks on, for as long as they are taken at once.
 * @param {Writable} stream
 * @param {WritableState} state
 */
function flush(stream, state) {
  if (state.corked > 0 || state.bufferProcessing || state.destroyed || !state.constructed) return;
  state.bufferProcessing = true;
  while (!state.writing && !state.errored && state.bufferedRequestCount > 0) {
    if (state.bufferedRequestCount > 1 && stream._writev) {
      const chunks = state.buffered.splice(0).slice(state.bufferedIndex);
      chunks.allBuffers = chunks.every(({ encoding }) => encoding === "buffer");
      state.bufferedIndex = 0;
      state.pendingcb -= chunks.length - 1;
      const callbacks = chunks.map(({ callback }) => callback);
      startWrite(
        state,
        state.length,
        (error) => callbacks.forEach((callback) => callback(error)),
        () => stream._writev(chunks, state.onwrite),
      );
    } else {
      const { chunk, encoding, callback } = state.buffered[state.bufferedIndex++];
      if (state.bufferedIndex * 2 >= state.buffered.length) {
        state.buffered.splice(0, state.bufferedIndex);
        state.bufferedIndex = 0;
      }
      startWrite(state, lengthOf(state, chunk), callback, () => stream._write(chunk, encoding, state.onwrite));
    }
  }
  state.bufferProcessing = false;
}

/**
 * Tells those who wait that their turn will never come.
 * @param {WritableState} state
 */
function failWaiting(state) {
  if (state.writing) return;
  const waiting = state.buffered.splice(0).slice(state.bufferedIndex);
  state.bufferedIndex = 0;
  for (const { chunk, callback } of waiting) {
    state.length -= lengthOf(state, chunk);
    callback(state.errored ?? streamError("ERR_STREAM_DESTROYED", "write"));
  }
  for (const callback of state.endCallbacks.splice(0))
    callback(state.errored ?? streamError("ERR_STREAM_DESTROYED", "end"));
}

/**
 * @param {Writable} stream
 * @param {WritableState} state
 * @param {Function} callback
 * @param {unknown} error
 */
function afterWrite(stream, state, callback, error) {
  if (!error && state.needDrain && state.length === 0 && !state.ending && !state.destroyed) {
    state.needDrain = false;
    stream.emit("drain");
  }
  state.pendingcb--;
  callback(error ?? null);
  if (error || state.destroyed) failWaiting(state);
  if (error) errorOrDestroy(stream, error);
  else finishIfDone(stream, state);
}

/**
 * @param {Writable} stream
 * @param {WritableState} state
 * @param {unknown} error
 */
function onWritten(stream, state, error) {
  const { sync, writecb: callback } = state;
  if (callback === null) return errorOrDestroy(stream, streamError("ERR_MULTIPLE_CALLBACK"));
  state.writing = false;
  state.writecb = null;
  state.length -= state.writelen;
  if (error) lifecycle.recordError(stream, error);
  else if (state.bufferedRequestCount > 0) flush(stream, state);
  if (!sync) afterWrite(stream, state, callback, error || null);
  else if (error || callback !== ignore || state.needDrain || state.ending || state.destroyed)
    nextTick(afterWrite, stream, state, callback, error || null);
  else state.pendingcb--; // Nobody is waiting, so a million quick writes queue no million ticks.
}

/**
 * @param {Writable} stream
 * @param {any} chunk
 * @param {string | undefined} encoding
 * @param {Function} callback
 * @returns {boolean | Error}
 */
function accept(stream, chunk, encoding, callback) {
  const state = stream._writableState;
  if (chunk === null) throw streamError("ERR_STREAM_NULL_VALUES");
  if (!state.objectMode) {
    encoding = encoding || state.defaultEncoding;
    if (encoding !== "utf8" && encoding !== "buffer") require("internal/buffer/encodings").encodingNumber(encoding);
    if (typeof chunk !== "string" || state.decodeStrings) {
      const bytes =
        typeof chunk === "string" ? require("buffer").Buffer.from(chunk, encoding) : lifecycle.asBuffer(chunk);
      if (bytes === undefined) throw lifecycle.invalidChunk(chunk);
      [chunk, encoding] = [bytes, "buffer"];
    }
  }
  if (state.ending || state.destroyed) {
    const error = state.ending
      ? streamError("ERR_STREAM_WRITE_AFTER_END")
      : streamError("ERR_STREAM_DESTROYED", "write");
    nextTick(callback, error);
    errorOrDestroy(stream, error, true);
    return error;
  }

  state.pendingcb++;
  state.length += lengthOf(state, chunk);
  const hasRoom = state.length < state.highWaterMark;
  if (!hasRoom) state.needDrain = true;
  if (state.writing || state.corked > 0 || state.errored || !state.constructed)
    state.buffered.push({ chunk, encoding, callback });
  else startWrite(state, lengthOf(state, chunk), callback, () => stream._write(chunk, encoding, state.onwrite));
  return hasRoom && !state.errored && !state.destroyed;
}

/**
 * @param {WritableState} state
 * @returns {boolean}
 */
function isDrainedToEnd(state) {
  const isIdle = state.length === 0 && state.bufferedRequestCount === 0 && !state.writing && state.constructed;
  return state.ending && isIdle && !state.finished && !state.destroyed && !state.errored;
}

/**
 * @param {Writable} stream
 * @param {WritableState} state
 */
function finish(stream, state) {
  state.pendingcb--;
  if (!isDrainedToEnd(state)) return;
  state.finished = true;
  for (const callback of state.endCallbacks.splice(0)) callback(null);
  stream.emit("finish");
  lifecycle.destroyIfDone(stream);
}

/**
 * Runs `_final`, then emits 'prefinish'.
 * @param {Writable} stream
 * @param {WritableState} state
 */
function prefinish(stream, state) {
  state.finalCalled = true;
  const announce = () => {
    state.prefinished = true;
    stream.emit("prefinish");
  };
  if (typeof stream._final !== "function") return announce();
  const onFinal = (error) => {
    if (error) {
      for (const callback of state.endCallbacks.splice(0)) callback(error);
      errorOrDestroy(stream, error, state.sync);
    } else if (isDrainedToEnd(state)) {
      announce();
      nextTick(finish, stream, state);
    }
  };
  state.pendingcb++;
  state.sync = true;
  lifecycle.callHook(
    (done) => stream._final(done),
    onFinal,
    () => errorOrDestroy(stream, streamError("ERR_MULTIPLE_CALLBACK")),
  );
  state.sync = false;
}

/**
 * @param {Writable} stream
 * @param {WritableState} state
 * @param {boolean} [isSync] Whether to put off the event.
 */
function finishIfDone(stream, state, isSync) {
  if (!isDrainedToEnd(state)) return;
  if (!state.finalCalled) prefinish(stream, state);
  if (state.pendingcb > 0) return;
  state.pendingcb++;
  if (isSync) nextTick(finish, stream, state);
  else finish(stream, state);
}

Object.assign(Writable.prototype, {
  _writev: null,

  /** @returns {void} */
  pipe() {
    errorOrDestroy(this, streamError("ERR_STREAM_CANNOT_PIPE"));
  },

  /**
   * @param {unknown} chunk
   * @param {string | Function} [encoding]
   * @param {Function} [callback]
   * @returns {boolean} Whether there is room for more.
   */
  write(chunk, encoding, callback) {
    if (typeof encoding === "function") return accept(this, chunk, undefined, encoding) === true;
    return accept(this, chunk, encoding, typeof callback === "function" ? callback : ignore) === true;
  },

  /** @returns {void} */
  cork() {
    this._writableState.corked++;
  },

  /** @returns {void} */
  uncork() {
    const state = this._writableState;
    if (state.corked > 0 && --state.corked === 0) flush(this, state);
  },

  /**
   * @param {string} encoding
   * @returns {this}
   */
  setDefaultEncoding(encoding) {
    require("internal/buffer/encodings").encodingNumber(encoding);
    this._writableState.defaultEncoding = encoding.toLowerCase();
    return this;
  },

  /**
   * @param {unknown} chunk
   * @param {string} encoding
   * @param {Function} callback
   */
  _write(chunk, encoding, callback) {
    if (!this._writev) throw streamError("ERR_METHOD_NOT_IMPLEMENTED", "_write()");
    this._writev([{ chunk, encoding }], callback);
  },

  /**
   * @param {...any} parameters A chunk, its encoding and a callback, each optional.
   * @returns {this}
   */
  end(...parameters) {
    const state = this._writableState;
    const position = parameters.findIndex((parameter) => typeof parameter === "function");
    const callback = position < 0 ? undefined : parameters.splice(position)[0];
    const [chunk, encoding] = parameters;
    const outcome = chunk === undefined || chunk === null ? true : accept(this, chunk, encoding, ignore);
    let error = typeof outcome === "boolean" ? undefined : outcome;
    if (state.corked > 0) {
      state.corked = 1;
      this.uncork();
    }
    if (!error && !state.errored && !state.ending) {
      state.ending = true;
      finishIfDone(this, state, true);
      state.ended = true;
    } else if (callback && state.finished) {
      error ??= streamError("ERR_STREAM_ALREADY_FINISHED", "end");
    }
    if (callback && state.destroyed) error ??= state.errored ?? streamError("ERR_STREAM_DESTROYED", "end");
    if (callback && error) nextTick(callback, error);
    else if (callback) state.endCallbacks.push(callback);
    return this;
  },

  /**
   * @param {unknown} [error]
   * @param {Function} [callback]
   * @returns {this}
   */
  destroy(error, callback) {
    const state = this._writableState;
    if (state && !state.destroyed && state.bufferedRequestCount + state.endCallbacks.length > 0)
      nextTick(failWaiting, state);
    return lifecycle.destroy.call(this, error, callback);
  },
});

lifecycle.defineSide(
  Writable.prototype,
  "_writableState",
  {
    writable: (state) =>
      state.writable !== false && !state.destroyed && !state.errored && !state.ending && !state.ended,
    writableFinished: (state) => state.finished,
    writableObjectMode: (state) => state.objectMode,
    writableBuffer: (state) => state.getBuffer(),
    writableEnded: (state) => state.ending,
    writableNeedDrain: (state) => state.needDrain && !state.destroyed && !state.ending,
    writableHighWaterMark: (state) => state.highWaterMark,
    writableCorked: (state) => state.corked,
    writableLength: (state) => state.length,
    writableAborted: (state) =>
      state.writable !== false && Boolean(state.destroyed || state.errored) && !state.finished,
  },
  { writable: "writable" },
);

module.exports = Writable;
