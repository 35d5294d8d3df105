// fs.Stats and fs.Dirent.
// @ts-nocheck
"use strict";

const { fs: constants } = require("native:constants");

// In the order in which native:fs gives them. Seconds and nanoseconds of each time follow.
const FIELDS = ["dev", "mode", "nlink", "uid", "gid", "rdev", "blksize", "ino", "size", "blocks"];
const TIMES = ["atime", "mtime", "ctime", "birthtime"];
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

/** @constructor */
function Stats() {}

/** @constructor */
function BigIntStats() {}
Object.setPrototypeOf(BigIntStats.prototype, Stats.prototype);

/**
 * @constructor
 * @param {string | Buffer} name
 * @param {number} type
 * @param {string} parentPath
 */
function Dirent(name, type, parentPath) {
  this.name = name;
  this.parentPath = parentPath;
  this.path = parentPath;
  this[TYPE] = type;
}

for (const [test, bits, type] of KINDS) {
  Stats.prototype[test] = function () {
    return (Number(this.mode) & constants.S_IFMT) === bits;
  };
  Dirent.prototype[test] = function () {
    return this[TYPE] === type;
  };
}

/**
 * @param {number[]} values
 * @param {{bigint?: boolean}} [options]
 * @returns {Stats}
 */
function makeStats(values, options) {
  const isBig = Boolean(options?.bigint);
  const stats = isBig ? new BigIntStats() : new Stats();
  FIELDS.forEach((field, index) => (stats[field] = isBig ? BigInt(values[index]) : values[index]));
  TIMES.forEach((time, index) => {
    const seconds = values[FIELDS.length + 2 * index];
    const nanoseconds = values[FIELDS.length + 2 * index + 1];
    if (isBig) stats[`${time}Ns`] = BigInt(seconds) * 1000000000n + BigInt(nanoseconds);
    stats[`${time}Ms`] = isBig ? stats[`${time}Ns`] / 1000000n : seconds * 1000 + nanoseconds / 1e6;
  });
  for (const time of TIMES) stats[time] = new Date(Math.round(Number(stats[`${time}Ms`])));
  return stats;
}

/**
 * For a file system whose listings give no types.
 * @param {Stats} stats
 * @returns {number}
 */
function direntType(stats) {
  return KINDS.find(([test]) => stats[test]())?.[2] ?? constants.UV_DIRENT_UNKNOWN;
}

module.exports = { Dirent, Stats, direntType, makeStats };
