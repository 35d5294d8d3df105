// One run of compression or decompression. The functions that take a whole buffer need only this, and no stream.
"use strict";

const native = require("native:zlib");
const { classOf } = require("native:engine");
const { Buffer, kMaxLength } = require("buffer");
const { constants } = require("internal/zlib/constants");
const { codedError, ranged } = require("internal/zlib/formats");
const { refuseType, validateInteger } = require("internal/validate");

const BYTE_TYPES = ["Buffer", "TypedArray", "DataView", "ArrayBuffer"];
// The output of one step. It grows with the whole, so that a large result takes few trips to the thread pool.
const LEAST_STEP = 64 * 1024;
const MOST_STEP = 4 * 1024 * 1024;

/** @type {(value: any, name: string, types: string[]) => Buffer} */
function bytesOf(value, name, types) {
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  return classOf(value).endsWith("ArrayBuffer") ? Buffer.from(value) : refuseType(name, types, value);
}

/** @type {(buffer: unknown) => Buffer} */
const inputOf = (buffer) =>
  typeof buffer === "string" ? Buffer.from(buffer) : bytesOf(buffer, "buffer", ["string", ...BYTE_TYPES]);

/** Collects the output of a whole run. */
class Gathering {
  /** @type {Buffer[]} */
  pieces = [];
  size = 0;

  /** @param {number} limit */
  constructor(limit) {
    this.limit = limit;
  }

  /** @returns {number} */
  nextStep() {
    return Math.min(Math.max(this.size, LEAST_STEP), MOST_STEP, this.limit - this.size + 1);
  }

  /**
   * @param {Buffer} piece
   * @returns {boolean} Whether it filled its step, so that more may follow.
   */
  add(piece) {
    const isFull = piece.length === this.nextStep();
    this.pieces.push(piece);
    this.size += piece.length;
    if (this.size > this.limit) {
      throw codedError("ERR_BUFFER_TOO_LARGE", `Cannot create a Buffer larger than ${this.limit} bytes`, RangeError);
    }
    return isFull;
  }

  /** @returns {Buffer} */
  join() {
    return this.pieces.length === 1 ? this.pieces[0] : Buffer.concat(this.pieces, this.size);
  }
}

class Codec {
  bytesRead = 0;
  unread = 0;
  /** @type {unknown} */
  handle = null;

  /**
   * @param {import("internal/zlib/formats").Format} format
   * @param {any} given The options.
   */
  constructor(format, given) {
    const options = given ?? {};
    const { flushes } = format.family;
    this.format = format;
    this.settings = format.family.settings(options, format);
    this.dictionary =
      options.dictionary === undefined ? undefined : bytesOf(options.dictionary, "options.dictionary", BYTE_TYPES);
    this.chunkSize = ranged(
      options.chunkSize,
      "options.chunkSize",
      constants.Z_MIN_CHUNK,
      Infinity,
      constants.Z_DEFAULT_CHUNK,
    );
    this.flush = ranged(options.flush, "options.flush", 0, flushes.most, 0);
    this.finishFlush = ranged(options.finishFlush, "options.finishFlush", 0, flushes.most, flushes.finish);
    this.maxOutputLength = ranged(options.maxOutputLength, "options.maxOutputLength", 1, kMaxLength, kMaxLength);
    if (options.pledgedSrcSize !== undefined) validateInteger(options.pledgedSrcSize, "options.pledgedSrcSize", 0);
    this.pledgedSize = options.pledgedSrcSize ?? -1;
    this.rejectsTrailingBytes = options.rejectGarbageAfterEnd === true;
    this.reset();
  }

  reset() {
    this.close();
    const { family, compresses } = this.format;
    const settings = Int32Array.from(this.settings);
    this.handle = native.open(
      family.kind,
      compresses,
      settings,
      this.dictionary,
      this.pledgedSize,
      this.rejectsTrailingBytes,
    );
    if (!this.handle) throw codedError("ERR_ZLIB_INITIALIZATION_FAILED", family.refusal);
  }

  close() {
    native.close(this.handle);
    this.handle = null;
  }

  /**
   * @param {any} error
   * @returns {Error}
   */
  named(error) {
    error.code ??= this.format.family.errorCode(error.errno);
    return error;
  }

  /**
   * @param {[Buffer, number]} result Of a step.
   * @returns {Buffer}
   */
  account([output, unread]) {
    this.bytesRead += this.unread - unread;
    this.unread = unread;
    return output;
  }

  /** Call it when a step has left room in its output: what is unread then lies past the end of the data. */
  checkTrailingBytes() {
    if (this.unread === 0 || !this.rejectsTrailingBytes) return;
    throw codedError(
      "ERR_TRAILING_JUNK_AFTER_STREAM_END",
      "Trailing junk found after the end of the compressed stream",
      TypeError,
    );
  }

  /**
   * @param {Buffer | undefined} input Undefined goes on with the last.
   * @param {number} flush
   * @param {number} size Of the output, at most.
   * @param {(error: unknown, output: Buffer) => void} callback
   */
  stepLater(input, flush, size, callback) {
    if (input) this.unread = input.length;
    native.step(this.handle, input, flush, size, (/** @type {unknown} */ error, /** @type {any} */ result) =>
      callback(error && this.named(error), result && this.account(result)),
    );
  }

  /**
   * @param {Buffer} input
   * @param {number} flush
   * @returns {Buffer}
   */
  run(input, flush) {
    const gathering = new Gathering(this.maxOutputLength);
    this.unread = input.length;
    try {
      const step = () =>
        native.step(this.handle, input.subarray(input.length - this.unread), flush, gathering.nextStep());
      while (gathering.add(this.account(step())));
    } catch (error) {
      throw this.named(error);
    }
    this.checkTrailingBytes();
    return gathering.join();
  }

  /**
   * @param {Buffer} input
   * @param {number} flush
   * @param {(error: unknown, output?: Buffer) => void} callback
   */
  runLater(input, flush, callback) {
    const gathering = new Gathering(this.maxOutputLength);
    /** @type {(error: unknown, output: Buffer) => void} */
    const onStep = (error, output) => {
      if (error) return callback(error);
      try {
        if (gathering.add(output)) return this.stepLater(undefined, flush, gathering.nextStep(), onStep);
        this.checkTrailingBytes();
        output = gathering.join();
      } catch (failure) {
        return callback(failure);
      }
      return callback(null, output);
    };
    this.stepLater(input, flush, gathering.nextStep(), onStep);
  }
}

module.exports = { Codec, LEAST_STEP, inputOf };
