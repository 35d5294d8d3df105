// What both sides of a stream share: their options, construction, errors and destruction.
//
// A stream has `_readableState`, `_writableState` or both, with Node's field names, since packages read them.
// @ts-nocheck
"use strict";

const { nextTick } = require("internal/ticks");
const { defineHidden } = require("internal/lazy");

const CONSTRUCTION = Symbol("construction");
const defaultHighWaterMarks = { bytes: 16 * 1024, objects: 16 };

const MESSAGES = {
  ERR_MULTIPLE_CALLBACK: "Callback called multiple times",
  ERR_METHOD_NOT_IMPLEMENTED: "The %s method is not implemented",
  ERR_STREAM_ALREADY_FINISHED: "Cannot call %s after a stream was finished",
  ERR_STREAM_CANNOT_PIPE: "Cannot pipe, not readable",
  ERR_STREAM_DESTROYED: "Cannot call %s after a stream was destroyed",
  ERR_STREAM_NULL_VALUES: "May not write null values to stream",
  ERR_STREAM_PREMATURE_CLOSE: "Premature close",
  ERR_STREAM_PUSH_AFTER_EOF: "stream.push() after EOF",
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: "stream.unshift() after end event",
  ERR_STREAM_WRITE_AFTER_END: "write after end",
};

/**
 * @param {keyof MESSAGES} code
 * @param {string} [subject]
 * @returns {Error}
 */
function streamError(code, subject) {
  return require("internal/errors").codedError(
    code === "ERR_STREAM_NULL_VALUES" ? TypeError : Error,
    code,
    MESSAGES[code].replace("%s", subject),
  );
}

class SideState {
  /**
   * @param {Record<string, any>} options
   * @param {"readable" | "writable"} side
   * @param {boolean} isDuplex
   */
  constructor(options, side, isDuplex) {
    this.objectMode = Boolean(options.objectMode || (isDuplex && options[`${side}ObjectMode`]));
    const mark = options.highWaterMark ?? (isDuplex ? options[`${side}HighWaterMark`] : undefined);
    if (mark !== undefined && mark !== null && !(Number.isInteger(mark) && mark >= 0)) {
      require("internal/validate").refuseValue("options.highWaterMark", mark);
    }
    this.highWaterMark = mark ?? defaultHighWaterMarks[this.objectMode ? "objects" : "bytes"];
    this.defaultEncoding = options.defaultEncoding || "utf8";
    this.emitClose = options.emitClose !== false;
    this.autoDestroy = options.autoDestroy !== false;
    this.length = 0;
    this.sync = true; // Inside _read or _write, from where no event may be emitted.
    this.ended = false;
    this.constructed = true;
    this.destroyed = false;
    this.closed = false;
    this.closeEmitted = false;
    this.errored = null;
    this.errorEmitted = false;
  }
}

/**
 * @param {object} stream
 * @returns {SideState[]}
 */
function statesOf(stream) {
  return [stream._writableState, stream._readableState].filter(Boolean);
}

/**
 * @param {object} stream
 * @param {Partial<SideState>} fields
 */
function updateStates(stream, fields) {
  for (const state of statesOf(stream)) Object.assign(state, fields);
}

/**
 * @param {object} stream
 * @param {unknown} error
 */
function recordError(stream, error) {
  if (error) for (const state of statesOf(stream)) state.errored ||= error;
}

/**
 * @param {object} stream
 * @param {unknown} error
 */
function emitErrorOnce(stream, error) {
  if (statesOf(stream).some((state) => state.errorEmitted)) return;
  updateStates(stream, { errorEmitted: true });
  stream.emit("error", error);
}

/**
 * @param {object} stream
 * @param {unknown} error
 */
function emitErrorAndClose(stream, error) {
  if (error) emitErrorOnce(stream, error);
  updateStates(stream, { closeEmitted: true });
  if (statesOf(stream).some((state) => state.emitClose)) stream.emit("close");
}

/**
 * Calls one of the hooks that take a callback, which may also throw.
 * @param {(done: (error?: unknown) => void) => void} hook
 * @param {(error?: unknown) => void} then
 * @param {() => void} [onRepeat]
 */
function callHook(hook, then, onRepeat) {
  let called = false;
  const done = (error) => {
    if (called) return void onRepeat?.();
    called = true;
    then(error);
  };
  try {
    hook(done);
  } catch (error) {
    if (called) throw error;
    done(error);
  }
}

/**
 * @this {object}
 * @param {unknown} [error]
 * @param {(error?: unknown) => void} [callback]
 * @returns {object}
 */
function destroy(error, callback) {
  if (statesOf(this).some((state) => state.destroyed)) {
    if (typeof callback === "function") callback();
    return this;
  }
  recordError(this, error);
  updateStates(this, { destroyed: true });
  const onDestroyed = (failure) => {
    recordError(this, failure);
    updateStates(this, { closed: true });
    if (typeof callback === "function") callback(failure);
    nextTick(emitErrorAndClose, this, failure);
  };
  const tearDown = (failure) => callHook((done) => this._destroy(error || failure || null, done), onDestroyed);
  if (statesOf(this)[0]?.constructed === false) this[CONSTRUCTION].tearDown = tearDown;
  else tearDown();
  return this;
}

/**
 * @param {object} stream
 * @param {unknown} error
 * @param {boolean} [isSync] Whether to put off the event.
 */
function errorOrDestroy(stream, error, isSync) {
  const states = statesOf(stream);
  if (states.some((state) => state.destroyed)) return;
  if (states.some((state) => state.autoDestroy)) return void stream.destroy(error);
  recordError(stream, error);
  if (isSync) nextTick(emitErrorOnce, stream, error);
  else emitErrorOnce(stream, error);
}

/**
 * Destroys a stream once each side that it has is done.
 * @param {object} stream
 */
function destroyIfDone(stream) {
  const { _readableState: reading, _writableState: writing } = stream;
  const hasRead = !reading || (reading.autoDestroy && (reading.endEmitted || reading.readable === false));
  const hasWritten = !writing || (writing.autoDestroy && (writing.finished || writing.writable === false));
  if (hasRead && hasWritten) stream.destroy();
}

/**
 * Holds a side back until `_construct` is done.
 * @param {object} stream
 * @param {() => void} start
 */
function awaitConstruction(stream, start) {
  if (typeof stream._construct !== "function") return;
  updateStates(stream, { constructed: false });
  if (stream[CONSTRUCTION]) return void stream[CONSTRUCTION].starts.push(start);
  const construction = { starts: [start], tearDown: null };
  defineHidden(stream, CONSTRUCTION, construction);
  const onConstructed = (error) => {
    updateStates(stream, { constructed: true });
    if (construction.tearDown) construction.tearDown(error);
    else if (error) errorOrDestroy(stream, error, true);
    else for (const each of construction.starts) each();
  };
  const onRepeat = () => errorOrDestroy(stream, streamError("ERR_MULTIPLE_CALLBACK"));
  nextTick(
    callHook,
    (done) => stream._construct(done),
    (error) => nextTick(onConstructed, error),
    onRepeat,
  );
}

/**
 * Takes `read` for `_read` and so on, and the signal.
 * @param {object} stream
 * @param {Record<string, any>} options
 * @param {string[]} hooks
 */
function adoptOptions(stream, options, hooks) {
  for (const name of hooks) if (typeof options[name] === "function") stream[`_${name}`] = options[name];
  if (options.signal) require("internal/stream/finished").addAbortSignal(options.signal, stream);
}

/**
 * Lets a stream be used again, as a socket that reconnects is.
 * @this {object}
 */
function undestroy() {
  updateStates(this, {
    constructed: true,
    closed: false,
    closeEmitted: false,
    destroyed: false,
    errored: null,
    errorEmitted: false,
    ended: false,
  });
  if (this._readableState) Object.assign(this._readableState, { reading: false, endEmitted: false });
  if (this._writableState)
    Object.assign(this._writableState, { ending: false, finalCalled: false, prefinished: false, finished: false });
}

/**
 * Adds the members that both sides have, and getters that read the side's state.
 * @param {object} prototype
 * @param {string} stateKey
 * @param {Record<string, (state: any) => unknown>} getters
 * @param {Record<string, string>} setters The field of the state that each one sets.
 */
function defineSide(prototype, stateKey, getters, setters) {
  Object.assign(prototype, { _undestroy: undestroy, _destroy: (error, callback) => callback(error) });
  prototype[Symbol.for("nodejs.rejection")] = destroy;
  const common = {
    destroyed: (state) => state.destroyed,
    closed: (state) => state.closed,
    errored: (state) => state.errored,
  };
  for (const [name, read] of Object.entries({ ...common, ...getters })) {
    const field = name === "destroyed" ? name : setters[name];
    Object.defineProperty(prototype, name, {
      configurable: true,
      get() {
        return this[stateKey] ? read(this[stateKey]) : undefined;
      },
      set(value) {
        if (name === "destroyed") updateStates(this, { destroyed: value });
        else if (field && this[stateKey]) this[stateKey][field] = value;
      },
    });
  }
}

/**
 * Any view becomes a Buffer.
 * @param {unknown} chunk
 * @returns {Buffer | undefined} Undefined if it is no bytes.
 */
function asBuffer(chunk) {
  const { Buffer } = require("buffer");
  if (chunk instanceof Buffer) return chunk;
  return ArrayBuffer.isView(chunk) ? Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength) : undefined;
}

/**
 * @param {unknown} chunk
 * @returns {TypeError}
 */
function invalidChunk(chunk) {
  return require("internal/errors").invalidArgType("chunk", ["string", "Buffer", "TypedArray", "DataView"], chunk);
}

module.exports = {
  SideState,
  adoptOptions,
  asBuffer,
  awaitConstruction,
  callHook,
  defaultHighWaterMarks,
  defineSide,
  destroy,
  destroyIfDone,
  errorOrDestroy,
  invalidChunk,
  recordError,
  streamError,
};
