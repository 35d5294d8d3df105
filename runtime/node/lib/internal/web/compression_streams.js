// CompressionStream and DecompressionStream, over node:zlib.
"use strict";

const { classOf } = require("native:engine");
const { readableToWeb } = require("internal/stream/web_readable");
const { writableToWeb } = require("internal/stream/web_writable");
const { exposeInterfaces, showInInspect } = require("internal/web/interface");
const { refuseValue } = require("internal/validate");

// The functions of zlib that compress and decompress each format.
const CODECS = new Map([
  ["deflate", ["createDeflate", "createInflate"]],
  ["deflate-raw", ["createDeflateRaw", "createInflateRaw"]],
  ["gzip", ["createGzip", "createGunzip"]],
  ["brotli", ["createBrotliCompress", "createBrotliDecompress"]],
]);

/**
 * @param {string} format
 * @param {0 | 1} direction
 * @returns {{readable: ReadableStream, writable: WritableStream}}
 */
function openCodec(format, direction) {
  const names = CODECS.get(`${format}`) ?? refuseValue("format", format);
  const codec = /** @type {any} */ (require("zlib"))[names[direction]]({ rejectGarbageAfterEnd: true });
  // The standard reports bad data as a TypeError.
  /** @type {(error: any) => unknown} */
  const reword = (error) =>
    typeof error?.errno === "number"
      ? Object.assign(new TypeError(error.message, { cause: error }), { code: error.code })
      : error;
  /** @type {(chunk: any) => unknown} */
  const prepare = (chunk) => (classOf(chunk) === "ArrayBuffer" ? new Uint8Array(chunk) : chunk);
  return { readable: readableToWeb(codec, {}, reword), writable: writableToWeb(codec, reword, prepare) };
}

class CompressionStream {
  #pair;

  /** @param {string} format */
  constructor(format) {
    this.#pair = openCodec(format, 0);
  }

  /** @returns {ReadableStream} */
  get readable() {
    return this.#pair.readable;
  }

  /** @returns {WritableStream} */
  get writable() {
    return this.#pair.writable;
  }
}
showInInspect(CompressionStream, ["readable", "writable"]);

class DecompressionStream {
  #pair;

  /** @param {string} format */
  constructor(format) {
    this.#pair = openCodec(format, 1);
  }

  /** @returns {ReadableStream} */
  get readable() {
    return this.#pair.readable;
  }

  /** @returns {WritableStream} */
  get writable() {
    return this.#pair.writable;
  }
}
showInInspect(DecompressionStream, ["readable", "writable"]);

module.exports = exposeInterfaces({ CompressionStream, DecompressionStream });
