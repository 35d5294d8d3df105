// The operations of node:fs on one file or descriptor. See steps.js for how they run.
// @ts-nocheck
"use strict";

const { decode } = require("native:encoding");
const { errno, fs: constants } = require("native:constants");
const { attempt, call } = require("internal/fs/steps");
const { makeStats } = require("internal/fs/stats");
const {
  encodeName,
  toBytes,
  toDescriptor,
  toFlags,
  toMode,
  toOptions,
  toPath,
  toPosition,
  toSeconds,
} = require("internal/fs/arguments");
const { refuseType, validateArray, validateInteger } = require("internal/validate");

/**
 * @typedef {import("./steps").Steps} Steps
 * @typedef {string | Uint8Array | URL} Path
 */

const LARGEST_FILE = 2 ** 31 - 1;
const UNKNOWN_SIZE_CHUNK = 64 * 1024;

/**
 * An operation that is one system call with no result.
 * @param {string} name
 * @param {...((value: any) => unknown)} readers One for each argument.
 * @returns {(...parameters: unknown[]) => Steps}
 */
function direct(name, ...readers) {
  return function* (...parameters) {
    yield call(name, ...readers.map((read, index) => read(parameters[index])));
  };
}

/**
 * @param {string} name
 * @returns {(path: Path) => string}
 */
const namedPath = (name) => (path) => toPath(path, name);
/**
 * @param {string} name
 * @param {number} least
 * @returns {(value: unknown) => number}
 */
const integer = (name, least) => (value) => (validateInteger(value ?? 0, name, least), value ?? 0);
const OWNER = [integer("uid", -1), integer("gid", -1)];

/**
 * @param {"stat" | "lstat"} name
 * @returns {(path: Path, options?: object) => Steps}
 */
function statOfPath(name) {
  return function* (path, options) {
    if (options?.throwIfNoEntry !== false) return makeStats(yield call(name, toPath(path)), options);
    const values = yield attempt(name, toPath(path));
    if (values === -errno.ENOENT || values === -errno.ENOTDIR) return undefined;
    return makeStats(typeof values === "number" ? yield call(name, toPath(path)) : values, options);
  };
}

/** @param {{signal?: AbortSignal}} options */
function checkAborted({ signal }) {
  if (signal?.aborted) throw require("internal/errors").abortedBy(signal);
}

/**
 * Runs `work` on a descriptor: the one given, or one that is open for as long as the work takes.
 * @param {Path | number | {fd: number}} file
 * @param {string | number} flags
 * @param {object} options
 * @param {(fd: number) => Steps} work
 * @returns {Steps}
 */
function* withDescriptor(file, flags, options, work) {
  const given = typeof file === "number" ? toDescriptor(file) : file?.fd;
  if (given !== undefined) return yield* work(given);
  const fd = yield* operations.open(file, options.flag ?? flags, options.mode);
  try {
    return yield* work(fd);
  } finally {
    yield call("close", fd);
  }
}

/**
 * @param {number} fd
 * @param {object} options
 * @returns {Steps}
 */
function* readAll(fd, options) {
  const stats = makeStats(yield call("fstat", fd));
  const expected = stats.isFile() ? stats.size : 0;
  let bytes = new Uint8Array(0);
  let size = 0;
  for (let count = -1; count !== 0 && (expected === 0 || size < expected); size += count) {
    checkAborted(options);
    if (size === bytes.length) {
      const capacity = expected || Math.max(2 * size, UNKNOWN_SIZE_CHUNK);
      if (capacity > LARGEST_FILE)
        throw require("internal/errors").codedError(
          RangeError,
          "ERR_FS_FILE_TOO_LARGE",
          `File size (${capacity}) is greater than 2 GiB`,
        );
      const larger = new Uint8Array(capacity);
      larger.set(bytes);
      bytes = larger;
    }
    count = yield call("read", fd, bytes, size, bytes.length - size, -1);
  }
  if (!options.encoding || options.encoding === "buffer") return toBytes(bytes.subarray(0, size));
  return decode(bytes, require("internal/buffer/encodings").encodingNumber(options.encoding), 0, size);
}

/**
 * @param {"w" | "a"} flags
 * @returns {(file: Path | number, data: unknown, options?: object) => Steps}
 */
function writingWholeFile(flags) {
  return function* (file, data, given) {
    const options = toOptions(given);
    const bytes = toBytes(data, options.encoding);
    yield* withDescriptor(file, flags, options, function* (fd) {
      for (let written = 0; written < bytes.length; ) {
        checkAborted(options);
        written += yield call("write", fd, bytes, written, bytes.length - written, -1);
      }
      if (options.flush) yield call("fsync", fd);
    });
  };
}

/**
 * Offset, length and position, given in turn or as one object.
 * @param {ArrayBufferView} buffer
 * @param {any[]} rest
 * @returns {number[]}
 */
function toSpan(buffer, rest) {
  if (!ArrayBuffer.isView(buffer)) refuseType("buffer", ["Buffer", "TypedArray", "DataView"], buffer);
  const given =
    typeof rest[0] === "object" && rest[0] !== null ? rest[0] : { offset: rest[0], length: rest[1], position: rest[2] };
  const offset = given.offset ?? 0;
  validateInteger(offset, "offset", 0, buffer.byteLength);
  const length = given.length ?? buffer.byteLength - offset;
  validateInteger(length, "length", 0, buffer.byteLength - offset);
  return [offset, length, toPosition(given.position)];
}

/**
 * @param {"read" | "write"} name
 * @param {string} countName
 * @returns {(fd: number, buffers: ArrayBufferView[], position?: number) => Steps}
 */
function vectored(name, countName) {
  return function* (fd, buffers, position) {
    validateArray(buffers, "buffers");
    const start = toPosition(position);
    let total = 0;
    for (const buffer of buffers) {
      const count = yield call(
        name,
        toDescriptor(fd),
        buffer,
        ...toSpan(buffer, [0, null, start < 0 ? start : start + total]),
      );
      total += count;
      if (count < buffer.byteLength) break;
    }
    return { [countName]: total, buffers };
  };
}

/**
 * @param {"readlink" | "realpath"} name
 * @returns {(path: Path, options?: object) => Steps}
 */
function givingPath(name) {
  return function* (path, given) {
    const options = toOptions(given);
    return encodeName(
      yield call(name, name === "realpath" ? require("path").resolve(toPath(path)) : toPath(path)),
      options,
    );
  };
}

const operations = {
  access: direct("access", toPath, integer("mode", 0)),
  chmod: direct("chmod", toPath, toMode),
  fchmod: direct("fchmod", toDescriptor, toMode),
  chown: direct("chown", toPath, ...OWNER),
  fchown: direct("fchown", toDescriptor, ...OWNER),
  lchown: direct("lchown", toPath, ...OWNER),
  close: direct("close", toDescriptor),
  copyFile: direct("copyfile", namedPath("src"), namedPath("dest"), integer("mode", 0)),
  fsync: direct("fsync", toDescriptor),
  fdatasync: direct("fdatasync", toDescriptor),
  ftruncate: direct("ftruncate", toDescriptor, (length) => Math.max(integer("len")(length), 0)),
  link: direct("link", namedPath("existingPath"), namedPath("newPath")),
  symlink: direct("symlink", namedPath("target"), toPath),
  rename: direct("rename", namedPath("oldPath"), namedPath("newPath")),
  unlink: direct("unlink", toPath),
  utimes: direct("utime", toPath, toSeconds, toSeconds),
  futimes: direct("futime", toDescriptor, toSeconds, toSeconds),
  lutimes: direct("lutime", toPath, toSeconds, toSeconds),
  stat: statOfPath("stat"),
  lstat: statOfPath("lstat"),
  readlink: givingPath("readlink"),
  realpath: givingPath("realpath"),
  writeFile: writingWholeFile("w"),
  appendFile: writingWholeFile("a"),
  readv: vectored("read", "bytesRead"),
  writev: vectored("write", "bytesWritten"),

  /**
   * @param {Path} path
   * @param {string | number} [flags]
   * @param {number | string} [mode]
   * @returns {Steps}
   */
  *open(path, flags, mode) {
    return yield call("open", toPath(path), toFlags(flags), toMode(mode ?? 0o666));
  },

  /**
   * @param {number} fd
   * @param {{bigint?: boolean}} [options]
   * @returns {Steps}
   */
  *fstat(fd, options) {
    return makeStats(yield call("fstat", toDescriptor(fd)), options);
  },

  /**
   * @param {Path} path
   * @returns {Steps}
   */
  *statfs(path) {
    const [type, bsize, blocks, bfree, bavail, files, ffree] = yield call("statfs", toPath(path));
    return { type, bsize, blocks, bfree, bavail, files, ffree };
  },

  /**
   * @param {Path} path
   * @returns {Steps}
   */
  *exists(path) {
    try {
      return (yield attempt("access", toPath(path), constants.F_OK)) === 0;
    } catch {
      return false; // Not even a path.
    }
  },

  /**
   * @param {Path} prefix
   * @param {string | object} [given]
   * @returns {Steps}
   */
  *mkdtemp(prefix, given) {
    const options = toOptions(given);
    return encodeName(yield call("mkdtemp", `${toPath(prefix, "prefix")}XXXXXX`), options);
  },

  /**
   * @param {Path | number} file
   * @param {number} [length]
   * @returns {Steps}
   */
  truncate: (file, length) => withDescriptor(file, "r+", {}, (fd) => operations.ftruncate(fd, length)),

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
   * @param {ArrayBufferView | object} [target] A buffer, or options that may name one.
   * @param {...unknown} rest
   * @returns {Steps}
   */
  *read(fd, target, ...rest) {
    const isOptions = target === undefined || (typeof target === "object" && !ArrayBuffer.isView(target));
    const buffer = isOptions ? (target?.buffer ?? require("buffer").Buffer.alloc(16384)) : target;
    return {
      bytesRead: yield call("read", toDescriptor(fd), buffer, ...toSpan(buffer, isOptions ? [target] : rest)),
      buffer,
    };
  },

  /**
   * @param {number} fd
   * @param {string | ArrayBufferView} buffer
   * @param {...any} rest For a string: position and encoding.
   * @returns {Steps}
   */
  *write(fd, buffer, ...rest) {
    const bytes = toBytes(buffer, rest[1], "buffer");
    const span = toSpan(
      bytes,
      typeof buffer === "string" ? [0, null, typeof rest[0] === "number" ? rest[0] : null] : rest,
    );
    return { bytesWritten: yield call("write", toDescriptor(fd), bytes, ...span), buffer };
  },
};

module.exports = operations;
