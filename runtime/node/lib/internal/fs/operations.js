// The operations of node:fs on the name or the attributes of one file. See steps.js for how they run.
"use strict";

const { errno, fs: constants } = require("native:constants");
const { attempt, call, failure } = require("internal/fs/steps");
const { StatFs, makeStats } = require("internal/fs/stats");
const {
  encodeName,
  toDescriptor,
  toFlags,
  toMode,
  toModeBits,
  toOptions,
  toPath,
  toSeconds,
} = require("internal/fs/arguments");
const { refuseValue, validateInteger } = require("internal/validate");

/**
 * @typedef {import("./steps").Steps} Steps
 * @typedef {string | Uint8Array | URL} Path
 */

const LINK_TYPES = ["dir", "file", "junction", null, undefined];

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

/** @type {(name: string) => (path: Path) => string} */
const namedPath = (name) => (path) => toPath(path, name);
/** @type {((id: number) => number)[]} */
const OWNER = ["uid", "gid"].map((name) => (id) => (validateInteger(id, name, -1, 2 ** 32 - 1), id));

/**
 * @param {number} [length]
 * @returns {number}
 */
function toLength(length = 0) {
  validateInteger(length, "len");
  return Math.max(length, 0);
}

/** @param {any} type Only Windows has a use for it. */
function checkLinkType(type) {
  if (!LINK_TYPES.includes(type))
    refuseValue("type", type, "must be one of: 'dir', 'file', 'junction', null, undefined");
}

/**
 * @param {"stat" | "lstat"} name
 * @param {string} path
 * @param {number | number[]} outcome What native:fs gave.
 * @param {any} options
 * @returns {any}
 */
function statsOrFailure(name, path, outcome, options) {
  if (typeof outcome !== "number") return makeStats(outcome, options);
  if (options?.throwIfNoEntry === false && (outcome === -errno.ENOENT || outcome === -errno.ENOTDIR)) return undefined;
  throw failure(outcome, name, path);
}

/**
 * @param {"stat" | "lstat"} name
 * @returns {(path: Path, options?: object) => Steps}
 */
function statOfPath(name) {
  return function* (given, options) {
    const path = toPath(given);
    return statsOrFailure(name, path, yield attempt(name, path), options);
  };
}

/**
 * @param {"readlink" | "realpath"} name
 * @returns {(path: Path, options?: object) => Steps}
 */
function givingPath(name) {
  return function* (path, given) {
    const options = toOptions(given);
    return encodeName(yield call(name, toPath(path)), options);
  };
}

const operations = {
  access: direct("access", toPath, toModeBits),
  chmod: direct("chmod", toPath, toMode),
  fchmod: direct("fchmod", toDescriptor, toMode),
  chown: direct("chown", toPath, ...OWNER),
  fchown: direct("fchown", toDescriptor, ...OWNER),
  lchown: direct("lchown", toPath, ...OWNER),
  close: direct("close", toDescriptor),
  copyFile: direct("copyfile", namedPath("src"), namedPath("dest"), toModeBits),
  fsync: direct("fsync", toDescriptor),
  fdatasync: direct("fdatasync", toDescriptor),
  ftruncate: direct("ftruncate", toDescriptor, toLength),
  link: direct("link", namedPath("existingPath"), namedPath("newPath")),
  symlink: direct("symlink", namedPath("target"), toPath, checkLinkType),
  rename: direct("rename", namedPath("oldPath"), namedPath("newPath")),
  unlink: direct("unlink", toPath),
  utimes: direct("utime", toPath, toSeconds, toSeconds),
  futimes: direct("futime", toDescriptor, toSeconds, toSeconds),
  lutimes: direct("lutime", toPath, toSeconds, toSeconds),
  stat: statOfPath("stat"),
  lstat: statOfPath("lstat"),
  readlink: givingPath("readlink"),

  /**
   * Unlike the system's own, this one settles each `..` before it follows any link.
   * @param {Path} given
   * @param {string | object} [givenOptions]
   * @returns {Steps}
   */
  *realpath(given, givenOptions) {
    const options = toOptions(givenOptions);
    const path = require("path").resolve(toPath(typeof given === "object" && given !== null ? given : `${given}`));
    const resolved = yield attempt("realpath", path);
    if (typeof resolved === "string") return encodeName(resolved, options);
    yield call("lstat", path);
    yield call("stat", path);
    return encodeName(path, options); // It leads to a pipe or a socket, which has no name.
  },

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
   * @param {{bigint?: boolean}} [options]
   * @returns {Steps}
   */
  *statfs(path, options) {
    const values = yield call("statfs", toPath(path));
    return new StatFs(options?.bigint ? values.map(BigInt) : values);
  },

  /**
   * @param {Path} given
   * @param {string | object} [givenOptions]
   * @returns {Steps}
   */
  *mkdtemp(given, givenOptions) {
    const options = toOptions(givenOptions);
    const prefix = toPath(given, "prefix");
    if (prefix.endsWith("X")) {
      require("internal/deprecated_call").warnOnce(
        undefined,
        "mkdtemp() templates ending with X are not portable. For details see: https://nodejs.org/api/fs.html",
      );
    }
    return encodeName(yield call("mkdtemp", `${prefix}XXXXXX`), options);
  },

  /**
   * @param {Path} path
   * @param {number} [given]
   * @returns {Steps}
   */
  *truncate(path, given) {
    const length = toLength(given);
    const fd = yield call("open", toPath(path), constants.O_RDWR, 0);
    try {
      yield call("ftruncate", fd, length);
    } finally {
      yield call("close", fd);
    }
  },
};

module.exports = { operations, statsOrFailure, systemRealpath: givingPath("realpath") };
