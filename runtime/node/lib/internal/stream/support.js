// What readable-stream asks of its host, in place of the stand-ins that it carries for browsers.
"use strict";

const { Buffer } = require("buffer");

/**
 * Any view becomes a Buffer over the same memory.
 * @param {unknown} chunk
 * @returns {Buffer | undefined} Undefined if it is no bytes.
 */
function asBuffer(chunk) {
  if (chunk instanceof Buffer) return /** @type {Buffer} */ (chunk);
  return ArrayBuffer.isView(chunk) ? Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength) : undefined;
}

/**
 * @param {Function} callback
 * @returns {Function} Passes on its first call alone.
 */
function once(callback) {
  /** @type {Function | undefined} */
  let waiting = callback;
  return /** @this {unknown} */ function (/** @type {unknown[]} */ ...values) {
    const taken = waiting;
    waiting = undefined;
    return taken?.apply(this, values);
  };
}

/** @returns {void} */
function ignore() {}

module.exports = {
  asBuffer,
  once,
  kEmptyObject: Object.freeze({ __proto__: null }),
  createDeferredPromise: () => Promise.withResolvers(),
  /** @type {(value: unknown, options: object) => string} */
  inspect: (value, options) => require("internal/util/inspect").inspect(value, options),
  debuglog: () => ignore,
  deprecate: (/** @type {Function} */ operator) => operator,
  AbortSignalAny: (/** @type {AbortSignal[]} */ signals) =>
    /** @type {any} */ (require("internal/web/abort")).AbortSignal.any(signals),
  /** @type {(signal: AbortSignal, listener: () => void) => Disposable} */
  addAbortListener: (signal, listener) => require("internal/event_helpers").addAbortListener(signal, listener),
};
