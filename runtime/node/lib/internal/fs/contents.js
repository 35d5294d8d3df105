// The operations of node:fs that read and write what a file holds. See steps.js for how they run.
"use strict";

const { decode } = require("native:encoding");
const { call, either } = require("internal/fs/steps");
const { makeStats } = require("internal/fs/stats");
const { operations } = require("internal/fs/operations");
const { checkAborted, toBytes, toDescriptor, toOptions, toPosition } = require("internal/fs/arguments");
const {
  refuseRange,
  refuseType,
  refuseValue,
  validateBoolean,
  validateInteger,
  validateObject,
} = require("internal/validate");

/**
 * @typedef {import("./steps").Steps} Steps
 * @typedef {string | Uint8Array | URL} Path
 */

const LARGEST_TRANSFER = 2 ** 31 - 1;
const UNKNOWN_SIZE_CHUNK = 64 * 1024;
const ABORTABLE_CHUNK = 512 * 1024; // A signal is looked at this often.
const DEFAULT_READ_SIZE = 16384;
const VIEW_TYPES = ["Buffer", "TypedArray", "DataView"];

/**
 * Runs `work` on a descriptor: the one given, or one that is open for as long as the work takes.
 * @param {Path | number} file
 * @param {string} flags
 * @param {Record<string, any>} options
 * @param {(fd: number) => Steps} work
 * @returns {Steps}
 */
function* withDescriptor(file, flags, options, work) {
  checkAborted(options); // Before opening, which may empty the file.
  if (typeof file === "number") return yield* work(toDescriptor(file));
  const fd = yield* operations.open(file, options.flag || flags, options.mode);
  try {
    return yield* work(fd);
  } finally {
    yield call("close", fd);
  }
}

/**
 * Reads the rest of a file into the memory that `options.buffer` is, or gives when it is called with the file's size.
 * @param {number} fd
 * @param {number} expected Zero if the size is unknown.
 * @param {Record<string, any>} options
 * @returns {Steps} A Buffer over the part that was filled.
 */
function* readInto(fd, expected, options) {
  const view = typeof options.buffer === "function" ? options.buffer(expected) : options.buffer;
  if (!ArrayBuffer.isView(view)) refuseType("options.buffer", [...VIEW_TYPES, "function"], view);
  const bytes = toBytes(view);
  const most = options.signal ? ABORTABLE_CHUNK : LARGEST_TRANSFER;
  let size = 0;
  for (let count = -1; count !== 0 && size < bytes.length; size += count) {
    checkAborted(options);
    count = yield call("read", fd, bytes, size, Math.min(bytes.length - size, most), -1);
  }
  if (size === bytes.length && (yield call("read", fd, new Uint8Array(1), 0, 1, -1)) > 0) {
    refuseValue("options.buffer.byteLength", size, "is too small for the file");
  }
  checkAborted(options);
  return bytes.subarray(0, size);
}

/**
 * @param {number} fd
 * @param {Record<string, any>} options
 * @returns {Steps}
 */
function* readAll(fd, options) {
  const stats = makeStats(yield call("fstat", fd));
  const expected = stats.isFile() ? stats.size : 0;
  if (options.buffer !== undefined) {
    const filled = yield* readInto(fd, expected, options);
    return options.encoding && options.encoding !== "buffer" ? filled.toString(options.encoding) : filled;
  }
  const most = options.signal ? ABORTABLE_CHUNK : Infinity;
  let bytes = new Uint8Array(0);
  let size = 0;
  for (let count = -1; count !== 0 && (expected === 0 || size < expected); size += count) {
    checkAborted(options);
    if (size === bytes.length) {
      const capacity = expected || Math.max(2 * size, UNKNOWN_SIZE_CHUNK);
      if (capacity > LARGEST_TRANSFER) {
        const message = `File size (${capacity}) is greater than 2 GiB`;
        throw require("internal/errors").codedError(RangeError, "ERR_FS_FILE_TOO_LARGE", message);
      }
      const larger = new Uint8Array(capacity);
      larger.set(bytes);
      bytes = larger;
    }
    count = yield call("read", fd, bytes, size, Math.min(bytes.length - size, most), -1);
  }
  checkAborted(options);
  if (!options.encoding || options.encoding === "buffer")
    return toBytes(size < bytes.length ? bytes.slice(0, size) : bytes);
  return decode(bytes, require("internal/buffer/encodings").encodingNumber(options.encoding), 0, size);
}

/**
 * @param {number} fd
 * @param {Uint8Array} bytes
 * @param {Record<string, any>} options
 * @returns {Steps}
 */
function* writeAll(fd, bytes, options) {
  const most = options.signal ? ABORTABLE_CHUNK : Infinity;
  for (let written = 0; written < bytes.length;) {
    checkAborted(options);
    written += yield call("write", fd, bytes, written, Math.min(bytes.length - written, most), -1);
  }
}

/**
 * Through node:fs, where a program may have replaced it.
 * @param {number} fd
 * @returns {import("./steps").Step}
 */
function flush(fd) {
  const fs = require("fs");
  return either(
    () => fs.fsyncSync(fd),
    () =>
      new Promise((resolve, reject) =>
        fs.fsync(fd, (/** @type {unknown} */ error) => (error ? reject(error) : resolve(0))),
      ),
  );
}

/**
 * @param {number} fd
 * @param {Iterable<unknown> | AsyncIterable<unknown>} pieces
 * @param {Record<string, any>} options
 * @returns {Promise<void>}
 */
async function writePieces(fd, pieces, options) {
  checkAborted(options);
  for await (const piece of pieces) {
    checkAborted(options);
    await require("internal/fs/steps").runPromise(writeAll(fd, toBytes(piece, options.encoding), options));
  }
}

/**
 * @param {"w" | "a"} flags
 * @param {boolean} takesPieces Whether the data may be an iterable or a stream, as in the promise forms.
 * @returns {(file: Path | number, data: any, options?: object) => Steps}
 */
function writingWholeFile(flags, takesPieces) {
  return function* (file, data, given) {
    const options = toOptions(given);
    validateBoolean(options.flush ?? false, "options.flush");
    const isWhole = !takesPieces || typeof data === "string" || ArrayBuffer.isView(data);
    const bytes =
      !isWhole && (data?.[Symbol.asyncIterator] ?? data?.[Symbol.iterator]) ? null : toBytes(data, options.encoding);
    yield* withDescriptor(file, flags, options, function* (fd) {
      const writeLater = () => writePieces(fd, data, options);
      if (bytes) yield* writeAll(fd, bytes, options);
      else yield either(writeLater, writeLater);
      if (options.flush) yield flush(fd);
    });
  };
}

/**
 * Offset, length and position are given in turn or as one object.
 * @param {any[]} rest
 * @returns {any[]}
 */
function spanIn(rest) {
  const first = rest[0];
  return typeof first === "object" && first !== null ? [first.offset, first.length, first.position] : rest;
}

/**
 * @param {ArrayBufferView} buffer
 * @param {number} offset
 * @param {number} length
 */
function checkLength(buffer, offset, length) {
  if (length < 0) refuseRange("length", ">= 0", length);
  if (offset + length > buffer.byteLength) refuseRange("length", `<= ${buffer.byteLength - offset}`, length);
}

/**
 * @param {unknown} position
 * @returns {number | bigint} Writes take anything else as the current position.
 */
const writingPosition = (position) =>
  typeof position === "bigint" || Number.isSafeInteger(position) ? /** @type {number} */ (position) : -1;

/**
 * @param {any} buffers
 * @returns {Uint8Array[]}
 */
function toViews(buffers) {
  if (!Array.isArray(buffers) || !buffers.every(ArrayBuffer.isView))
    refuseType("buffers", "ArrayBufferView[]", buffers);
  return buffers.map((/** @type {ArrayBufferView} */ view) => toBytes(view));
}

const contents = {
  writeFile: writingWholeFile("w", false),
  appendFile: writingWholeFile("a", false),

  /**
   * @param {Path | number} file
   * @param {string | object} [given]
   * @returns {Steps}
   */
  *readFile(file, given) {
    const options = toOptions(given);
    return yield* withDescriptor(file, "r", options, (fd) => readAll(fd, options));
  },

  /**
   * @param {number} fd
   * @param {any} [target] A buffer, or options that may name one.
   * @param {...any} rest
   * @returns {Steps}
   */
  *read(fd, target, ...rest) {
    toDescriptor(fd);
    let buffer = target;
    if (target === undefined || (typeof target === "object" && !ArrayBuffer.isView(target))) {
      buffer = target?.buffer === undefined ? require("buffer").Buffer.alloc(DEFAULT_READ_SIZE) : target.buffer;
      rest = [target];
    }
    if (!ArrayBuffer.isView(buffer)) refuseType("buffer", VIEW_TYPES, buffer);
    const span = spanIn(rest);
    const offset = span[0] ?? 0;
    validateInteger(offset, "offset", 0);
    const length = Math.min(Math.trunc(span[1] ?? buffer.byteLength - offset) || 0, LARGEST_TRANSFER);
    const position = toPosition(span[2], Math.max(length, 0));
    if (length === 0) return { bytesRead: 0, buffer };
    if (buffer.byteLength === 0) refuseValue("buffer", buffer, "is empty and cannot be written");
    checkLength(buffer, offset, length);
    return { bytesRead: yield call("read", fd, buffer, offset, length, position), buffer };
  },

  /**
   * @param {number} fd
   * @param {string | ArrayBufferView} buffer
   * @param {...any} rest For a string: position and encoding.
   * @returns {Steps}
   */
  *write(fd, buffer, ...rest) {
    toDescriptor(fd);
    const isText = typeof buffer === "string";
    if (isText && rest[1] === "hex" && buffer.length % 2)
      refuseValue("encoding", "hex", `is invalid for data of length ${buffer.length}`);
    const bytes = toBytes(buffer, isText && typeof rest[1] === "string" ? rest[1] : undefined, "buffer");
    const span = isText ? [0, null, rest[0]] : spanIn(rest);
    const offset = span[0] ?? 0;
    validateInteger(offset, "offset", 0);
    if (offset > bytes.length) refuseRange("offset", `<= ${bytes.length}`, offset);
    const length = typeof span[1] === "number" ? span[1] : bytes.length - offset;
    checkLength(bytes, offset, length);
    validateInteger(length, "length", 0, LARGEST_TRANSFER);
    return { bytesWritten: yield call("write", fd, bytes, offset, length, writingPosition(span[2])), buffer };
  },

  /**
   * The vectored forms make one system call, so that nothing comes between their parts.
   * @param {number} fd
   * @param {ArrayBufferView[]} buffers
   * @param {number} [position]
   * @returns {Steps}
   */
  *readv(fd, buffers, position) {
    toDescriptor(fd);
    const views = toViews(buffers);
    const bytes = new Uint8Array(views.reduce((size, view) => size + view.length, 0));
    const bytesRead = yield call("read", fd, bytes, 0, bytes.length, writingPosition(position));
    let unplaced = bytes.subarray(0, bytesRead);
    for (const view of views) {
      view.set(unplaced.subarray(0, view.length));
      unplaced = unplaced.subarray(view.length);
    }
    return { bytesRead, buffers };
  },

  /**
   * @param {number} fd
   * @param {ArrayBufferView[]} buffers
   * @param {number} [position]
   * @returns {Steps}
   */
  *writev(fd, buffers, position) {
    toDescriptor(fd);
    const bytes = require("buffer").Buffer.concat(toViews(buffers));
    return { bytesWritten: yield call("write", fd, bytes, 0, bytes.length, writingPosition(position)), buffers };
  },
};

/**
 * Only readSync insists that a third argument with none after it is an object.
 * @param {any[]} parameters
 */
function checkReadSync([fd, buffer, ...rest]) {
  toDescriptor(fd);
  if (!ArrayBuffer.isView(buffer)) refuseType("buffer", VIEW_TYPES, buffer);
  if (rest.length === 1) validateObject(rest[0] ?? {}, "options");
}

module.exports = { checkReadSync, contents, writingWholeFile };
