// Any Duplex in the shape of a handle (see internal/net/handles.js), so that TLS can run over it.
"use strict";

const { Buffer } = require("buffer");
const { setImmediate } = require("timers");
const { codedError } = require("internal/errors");
const { STATUS } = require("internal/net/handles");

class DuplexHandle {
  /** @type {((status: number, bytes?: Uint8Array) => void) | null} */
  onread = null;
  writeQueueSize = 0;
  #stream;

  /** @param {any} stream */
  constructor(stream) {
    this.#stream = stream;
    stream.pause();
    stream.on("data", (/** @type {unknown} */ chunk) => {
      if (chunk instanceof Uint8Array) return this.onread?.(chunk.length, chunk);
      stream.pause();
      stream.emit("error", codedError(Error, "ERR_STREAM_WRAP", "Stream has StringDecoder set or is in objectMode"));
    });
    stream.on("end", () => this.onread?.(STATUS.EOF));
  }

  readStart() {
    this.#stream.resume();
    return 0;
  }

  readStop() {
    this.#stream.pause();
    return 0;
  }

  /**
   * @param {Uint8Array} bytes
   * @param {(status: number, cause?: Error) => void} callback
   */
  write(bytes, callback) {
    const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    this.writeQueueSize += chunk.length;
    this.#stream.write(chunk, (/** @type {Error=} */ error) => {
      this.writeQueueSize -= chunk.length;
      // Later, as a system's handle does: the stream may call back at once.
      setImmediate(callback, error ? STATUS.EPIPE : 0, error);
    });
    return 0;
  }

  /** @param {(status: number) => void} callback */
  shutdown(callback) {
    this.#stream.end(() => callback(0));
    return 0;
  }

  /** @param {() => void} callback */
  close(callback) {
    setImmediate(() => {
      this.#stream.destroy();
      callback();
    });
  }

  /** @param {object} place */
  getsockname(place) {
    return this.#stream._handle?.getsockname?.(place) ?? STATUS.ENOTCONN;
  }

  /** @param {object} place */
  getpeername(place) {
    return this.#stream._handle?.getpeername?.(place) ?? STATUS.ENOTCONN;
  }

  ref() {
    this.#stream.ref?.();
  }

  unref() {
    this.#stream.unref?.();
  }
}

exports.DuplexHandle = DuplexHandle;
