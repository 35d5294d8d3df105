// One run of compression or decompression, which node:zlib's streams and functions share.
// @ts-nocheck
"use strict";

const native = require("native:zlib");
const { Buffer } = require("buffer");
const { toBuffer } = require("internal/buffer/input");
const { validateInteger } = require("internal/validate");

const STATUSES = {
  Z_OK: 0,
  Z_STREAM_END: 1,
  Z_NEED_DICT: 2,
  Z_ERRNO: -1,
  Z_STREAM_ERROR: -2,
  Z_DATA_ERROR: -3,
  Z_MEM_ERROR: -4,
  Z_BUF_ERROR: -5,
  Z_VERSION_ERROR: -6,
};
const constants = Object.freeze({
  ...STATUSES,
  Z_NO_FLUSH: 0,
  Z_PARTIAL_FLUSH: 1,
  Z_SYNC_FLUSH: 2,
  Z_FULL_FLUSH: 3,
  Z_FINISH: 4,
  Z_BLOCK: 5,
  Z_NO_COMPRESSION: 0,
  Z_BEST_SPEED: 1,
  Z_BEST_COMPRESSION: 9,
  Z_DEFAULT_COMPRESSION: -1,
  Z_DEFAULT_STRATEGY: 0,
  Z_FILTERED: 1,
  Z_HUFFMAN_ONLY: 2,
  Z_RLE: 3,
  Z_FIXED: 4,
  Z_MIN_WINDOWBITS: 8,
  Z_MAX_WINDOWBITS: 15,
  Z_DEFAULT_WINDOWBITS: 15,
  Z_MIN_CHUNK: 64,
  Z_DEFAULT_CHUNK: 16384,
  Z_DEFAULT_MEMLEVEL: 8,
});
const GZIP_FIRST_BYTE = 0x1f;

// Whether each format compresses, and how zlib is told its framing through the window bits.
const FORMATS = {
  Deflate: [true, (bits) => bits],
  Inflate: [false, (bits) => bits],
  DeflateRaw: [true, (bits) => -Math.max(bits, 9)],
  InflateRaw: [false, (bits) => -bits],
  Gzip: [true, (bits) => bits + 16],
  Gunzip: [false, (bits) => bits + 16],
  Unzip: [false, (bits) => bits + 32],
};

/**
 * @param {number} errno
 * @param {string} message
 * @returns {Error}
 */
function zlibError(errno, message) {
  return Object.assign(new Error(message), {
    errno,
    code: Object.keys(STATUSES).find((name) => STATUSES[name] === errno),
  });
}

class Codec {
  hasEnded = false;
  bytesRead = 0;

  /**
   * @param {keyof FORMATS} format
   * @param {Record<string, any>} options
   */
  constructor(format, options) {
    const option = (name, fallback, least, most) => (
      validateInteger(options[name] ?? fallback, `options.${name}`, least, most), options[name] ?? fallback
    );
    const [compresses, frame] = FORMATS[format];
    const windowBits = frame(option("windowBits", 15, compresses ? 8 : 0, 15));
    this.handle = native.open(
      compresses,
      windowBits,
      option("level", -1, -1, 9),
      option("memLevel", 8, 1, 9),
      option("strategy", 0, 0, 4),
    );
    if (!this.handle) throw zlibError(STATUSES.Z_STREAM_ERROR, "Initialization failed");
    this.chunkSize = option("chunkSize", constants.Z_DEFAULT_CHUNK, constants.Z_MIN_CHUNK);
    this.dictionary = options.dictionary && toBuffer(options.dictionary, "options.dictionary");
    this.takesSeveralMembers = format === "Gunzip" || format === "Unzip";
    this.setsDictionaryFirst = compresses || format === "InflateRaw";
    this.reset();
  }

  /** @returns {void} */
  reset() {
    native.reset(this.handle);
    this.hasEnded = false;
    if (this.dictionary && this.setsDictionaryFirst) native.setDictionary(this.handle, this.dictionary);
  }

  /** @returns {void} */
  close() {
    native.close(this.handle);
  }

  /**
   * Yields the output piece by piece, so that a reader can stop a small input from filling memory.
   * @param {Buffer} input
   * @param {number} flush
   * @returns {Generator<Buffer>}
   */
  *process(input, flush) {
    for (let isOutputFull = true; isOutputFull || input.length > 0; ) {
      if (this.hasEnded && !(this.takesSeveralMembers && input[0] === GZIP_FIRST_BYTE)) return;
      if (this.hasEnded) this.reset();
      const output = Buffer.allocUnsafe(this.chunkSize);
      const [status, read, written, message] = native.step(this.handle, input, output, flush);
      input = input.subarray(read);
      this.bytesRead += read;
      this.hasEnded = status === STATUSES.Z_STREAM_END;
      isOutputFull = written === output.length;
      if (written > 0) yield output.subarray(0, written);
      if (status === STATUSES.Z_NEED_DICT) {
        if (!this.dictionary) throw zlibError(status, "Missing dictionary");
        if (native.setDictionary(this.handle, this.dictionary) !== STATUSES.Z_OK)
          throw zlibError(status, "Bad dictionary");
      } else if (status < 0 && status !== STATUSES.Z_BUF_ERROR) {
        throw zlibError(status, message ?? "zlib error");
      }
    }
    if (flush === constants.Z_FINISH && !this.hasEnded) throw zlibError(STATUSES.Z_BUF_ERROR, "unexpected end of file");
  }
}

module.exports = { Codec, FORMATS, STATUSES, constants };
