// stream.Duplex, and the two kinds whose output comes from their input: Transform and PassThrough.
// @ts-nocheck
"use strict";

const Stream = require("internal/stream/legacy");
const Readable = require("internal/stream/readable");
const Writable = require("internal/stream/writable");
const { streamError } = require("internal/stream/lifecycle");
const { defineLazy } = require("internal/lazy");

const HELD_CALLBACK = Symbol("heldCallback");

/**
 * @param {Function} child
 * @param {Function} parent
 */
function inherit(child, parent) {
  Object.setPrototypeOf(child.prototype, parent.prototype);
  Object.setPrototypeOf(child, parent);
}

/**
 * @constructor
 * @param {Record<string, any>} [options]
 */
function Duplex(options) {
  if (!(this instanceof Duplex)) return new Duplex(options);
  options ??= {};
  Stream.call(this, options);
  Readable.initialize(this, options, true);
  Writable.initialize(this, { ...options, signal: undefined }, true);
  this.allowHalfOpen = options.allowHalfOpen !== false;
  if (options.readable === false)
    Object.assign(this._readableState, { readable: false, ended: true, endEmitted: true });
  if (options.writable === false)
    Object.assign(this._writableState, { writable: false, ending: true, ended: true, finished: true });
}
inherit(Duplex, Readable);
for (const [key, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(Writable.prototype))) {
  if (key === "destroy" || !(key in Duplex.prototype)) Object.defineProperty(Duplex.prototype, key, descriptor);
}
defineLazy(Duplex, "from", () => require("internal/stream/compose").toDuplex);

/**
 * @constructor
 * @param {Record<string, any>} [options]
 */
function Transform(options) {
  if (!(this instanceof Transform)) return new Transform(options);
  Duplex.call(this, options);
  this._readableState.sync = false; // Output comes from writes, not from inside _read.
  this[HELD_CALLBACK] = null;
  if (typeof options?.transform === "function") this._transform = options.transform;
  if (typeof options?.flush === "function") this._flush = options.flush;
  // A subclass with a `_final` of its own must still flush and end.
  this.on(
    "prefinish",
    () =>
      this._final !== Transform.prototype._final &&
      Transform.prototype._final.call(this, (error) => error && this.destroy(error)),
  );
}
inherit(Transform, Duplex);

Object.assign(Transform.prototype, {
  /** @returns {never} */
  _transform() {
    throw streamError("ERR_METHOD_NOT_IMPLEMENTED", "_transform()");
  },

  /**
   * @param {unknown} chunk
   * @param {string} encoding
   * @param {Function} callback
   */
  _write(chunk, encoding, callback) {
    const output = this._readableState;
    const before = output.length;
    this._transform(chunk, encoding, (error, result) => {
      if (error) return void callback(error);
      if (result !== undefined && result !== null) this.push(result);
      // While the output is full, the next write waits for a read.
      if (this._writableState.ended || output.length === before || output.length < output.highWaterMark) callback();
      else this[HELD_CALLBACK] = callback;
    });
  },

  /** @returns {void} */
  _read() {
    const callback = this[HELD_CALLBACK];
    this[HELD_CALLBACK] = null;
    callback?.();
  },

  /** @param {(error?: unknown) => void} callback */
  _final(callback) {
    const onFlushed = (error, result) => {
      if (error) return void callback(error);
      if (result !== undefined && result !== null) this.push(result);
      this.push(null);
      callback();
    };
    if (typeof this._flush === "function" && !this.destroyed) this._flush(onFlushed);
    else onFlushed();
  },
});

/**
 * @constructor
 * @param {Record<string, any>} [options]
 */
function PassThrough(options) {
  if (!(this instanceof PassThrough)) return new PassThrough(options);
  Transform.call(this, options);
}
inherit(PassThrough, Transform);

/**
 * @param {unknown} chunk
 * @param {string} _encoding
 * @param {Function} callback
 */
PassThrough.prototype._transform = (chunk, _encoding, callback) => callback(null, chunk);

module.exports = { Duplex, PassThrough, Transform };
