// fs.Stats, fs.StatFs and fs.Dirent.
"use strict";

const { fs: constants } = require("native:constants");

// In the order in which native:fs gives them. Seconds and nanoseconds of each time follow.
const FIELDS = ["dev", "mode", "nlink", "uid", "gid", "rdev", "blksize", "ino", "size", "blocks"];
const TIMES = ["atime", "mtime", "ctime", "birthtime"];
const FILE_SYSTEM_FIELDS = ["type", "bsize", "blocks", "bfree", "bavail", "files", "ffree"];
const TYPE = Symbol("type");

// Each test, with its bits in a mode and its number in a folder's entry.
const KINDS = [
  ["isFile", constants.S_IFREG, constants.UV_DIRENT_FILE],
  ["isDirectory", constants.S_IFDIR, constants.UV_DIRENT_DIR],
  ["isSymbolicLink", constants.S_IFLNK, constants.UV_DIRENT_LINK],
  ["isFIFO", constants.S_IFIFO, constants.UV_DIRENT_FIFO],
  ["isSocket", constants.S_IFSOCK, constants.UV_DIRENT_SOCKET],
  ["isCharacterDevice", constants.S_IFCHR, constants.UV_DIRENT_CHAR],
  ["isBlockDevice", constants.S_IFBLK, constants.UV_DIRENT_BLOCK],
];

/**
 * @param {...number} values The fields, and then each time in milliseconds.
 * @returns {any}
 */
function Stats(...values) {
  require("internal/deprecated_call").warnOnce("DEP0180", "fs.Stats constructor is deprecated.");
  const stats = Object.create((new.target || Stats).prototype);
  for (const [index, field] of [...FIELDS, ...TIMES.map((time) => `${time}Ms`)].entries()) stats[field] = values[index];
  return stats;
}

/**
 * Makes a Stats. Its fields are written out, since tools ask for very many.
 * @constructor
 * @param {number[]} values
 */
function NumberStats(values) {
  this.dev = values[0];
  this.mode = values[1];
  this.nlink = values[2];
  this.uid = values[3];
  this.gid = values[4];
  this.rdev = values[5];
  this.blksize = values[6];
  this.ino = Number(values[7]);
  this.size = values[8];
  this.blocks = values[9];
  this.atimeMs = values[10] * 1000 + values[11] / 1e6;
  this.mtimeMs = values[12] * 1000 + values[13] / 1e6;
  this.ctimeMs = values[14] * 1000 + values[15] / 1e6;
  this.birthtimeMs = values[16] * 1000 + values[17] / 1e6;
}
NumberStats.prototype = Stats.prototype;

class BigIntStats {
  /** @param {number[]} values */
  constructor(values) {
    const stats = /** @type {any} */ (this);
    const exact = values.map(BigInt);
    const times = TIMES.map(
      (_, index) => exact[FIELDS.length + 2 * index] * 10n ** 9n + exact[FIELDS.length + 2 * index + 1],
    );
    FIELDS.forEach((field, index) => (stats[field] = exact[index]));
    TIMES.forEach((time, index) => (stats[`${time}Ms`] = times[index] / 10n ** 6n));
    TIMES.forEach((time, index) => (stats[`${time}Ns`] = times[index]));
  }
}

class StatFs {
  /** @param {(number | bigint)[]} values */
  constructor(values) {
    FILE_SYSTEM_FIELDS.forEach((field, index) => Reflect.set(this, field, values[index]));
  }
}

class Dirent {
  /**
   * @param {string | Uint8Array} name
   * @param {number} type
   * @param {string | Uint8Array} parentPath
   */
  constructor(name, type, parentPath) {
    this.name = name;
    this.parentPath = parentPath;
    this[TYPE] = type;
  }
}

/** @type {any} */
const statTests = {};
for (const [test, bits, type] of KINDS) {
  statTests[test] = function () {
    return (Number(this.mode) & constants.S_IFMT) === bits;
  };
  Reflect.set(
    Dirent.prototype,
    test,
    /** @this {any} */ function () {
      return this[TYPE] === type;
    },
  );
}

for (const { prototype } of [Stats, BigIntStats]) {
  Object.setPrototypeOf(prototype, statTests);
  // A Date is made when it is first wanted.
  for (const time of TIMES) {
    /** @type {(stats: object, value: unknown) => unknown} */
    const settle = (stats, value) => {
      if (stats !== prototype)
        Reflect.defineProperty(stats, time, { value, writable: true, enumerable: true, configurable: true });
      return value;
    };
    Object.defineProperty(prototype, time, {
      enumerable: true,
      configurable: true,
      get() {
        return settle(this, new Date(Math.round(Number(this[`${time}Ms`]))));
      },
      set(value) {
        settle(this, value);
      },
    });
  }
}

/**
 * @param {number[]} values
 * @param {{bigint?: boolean}} [options]
 * @returns {any}
 */
function makeStats(values, options) {
  return options?.bigint ? new BigIntStats(values) : new NumberStats(values);
}

/**
 * For a file system whose listings give no types.
 * @param {any} stats
 * @returns {number}
 */
function direntType(stats) {
  return KINDS.find(([test]) => stats[test]())?.[2] ?? constants.UV_DIRENT_UNKNOWN;
}

module.exports = { Dirent, StatFs, Stats, direntType, makeStats };
