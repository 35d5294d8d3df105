// stream.duplexPair: two streams, each of which reads what is written to the other.
"use strict";

const { Duplex } = require("internal/stream/classes");
const { nextTick } = require("internal/ticks");

class DuplexSide extends Duplex {
  /** @type {DuplexSide} */
  #peer = this;
  /** @type {(() => void) | undefined} Completes the peer's write, once this side wants more. */
  #releasePeer;

  /**
   * @param {object} [options]
   * @returns {[DuplexSide, DuplexSide]}
   */
  static pair(options) {
    const left = new DuplexSide(options);
    const right = new DuplexSide(options);
    left.#peer = right;
    right.#peer = left;
    return [left, right];
  }

  /** @param {object} [options] */
  constructor(options) {
    super(options);
  }

  /** @returns {void} */
  _read() {
    const release = this.#releasePeer;
    this.#releasePeer = undefined;
    release?.();
  }

  /**
   * @param {any} chunk
   * @param {string} encoding
   * @param {() => void} callback
   */
  _write(chunk, encoding, callback) {
    // An empty chunk never makes the peer read.
    if (chunk.length === 0 && !this.writableObjectMode) return nextTick(callback);
    this.#peer.push(chunk);
    this.#peer.#releasePeer = callback;
  }

  /** @param {() => void} callback */
  _final(callback) {
    this.#peer.once("end", callback);
    this.#peer.push(null);
  }
}

/**
 * @param {object} [options]
 * @returns {[DuplexSide, DuplexSide]}
 */
exports.duplexPair = function duplexPair(options) {
  return DuplexSide.pair(options);
};
