// Reads the arguments that the functions of node:fs share: paths, flags, modes, options and data.
// @ts-nocheck
"use strict";

const { fs: constants } = require("native:constants");
const { refuseType, refuseValue, validateAbortSignal, validateInteger } = require("internal/validate");

const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = constants;
const OPENING_FLAGS = { r: O_RDONLY, w: O_WRONLY | O_CREAT | O_TRUNC, a: O_WRONLY | O_CREAT | O_APPEND };
const VALID_FLAGS = /^(?:rs?|sr|wx?|xw|a[xs]?|[xs]a)\+?$/;

/**
 * @param {string | Uint8Array | URL} path
 * @param {string} [name]
 * @returns {string}
 */
function toPath(path, name = "path") {
  let text = path;
  if (typeof path !== "string") {
    const { isUrl, fileUrlToPath } = require("internal/file_url");
    if (isUrl(path)) text = fileUrlToPath(path.href);
    else if (ArrayBuffer.isView(path)) text = toBytes(path).toString();
    else refuseType(name, ["string", "Buffer", "URL"], path);
  }
  if (text.includes("\0")) refuseValue(name, text, "must be a string, Uint8Array, or URL without null bytes");
  return text;
}

/**
 * @param {unknown} fd
 * @returns {number}
 */
function toDescriptor(fd) {
  validateInteger(fd, "fd", 0, 2 ** 31 - 1);
  return fd;
}

/**
 * @param {string | number | null | undefined} flags
 * @returns {number}
 */
function toFlags(flags) {
  if (typeof flags === "number") return flags;
  if (flags === undefined || flags === null || flags === "r") return O_RDONLY;
  if (typeof flags !== "string" || !VALID_FLAGS.test(flags)) refuseValue("flags", flags);
  let bits = OPENING_FLAGS[/[rwa]/.exec(flags)[0]];
  if (flags.includes("+")) bits = (bits & ~O_WRONLY) | O_RDWR;
  return bits | (flags.includes("x") ? O_EXCL : 0) | (flags.includes("s") ? O_SYNC : 0);
}

/**
 * @param {unknown} mode A number, or octal digits.
 * @param {string} [name]
 * @returns {number}
 */
function toMode(mode, name = "mode") {
  if (typeof mode === "string" && !/^[0-7]+$/.test(mode))
    refuseValue(name, mode, "must be a 32-bit unsigned integer or an octal string");
  const number = typeof mode === "string" ? parseInt(mode, 8) : mode;
  validateInteger(number, name, 0, 2 ** 32 - 1);
  return number;
}

/**
 * @param {Date | number | string} time
 * @returns {number}
 */
function toSeconds(time) {
  if (require("native:engine").classOf(time) === "Date") return time.getTime() / 1000;
  const seconds = typeof time === "string" ? Number(time) : time;
  if (!Number.isFinite(seconds)) refuseType("time", ["Date", "an Time in seconds"], time);
  return seconds < 0 && typeof time === "number" ? Date.now() / 1000 : seconds;
}

/**
 * @param {unknown} position
 * @returns {number} -1 for the current one.
 */
function toPosition(position) {
  if (position === undefined || position === null) return -1;
  const number = typeof position === "bigint" ? Number(position) : position;
  validateInteger(number, "position", -1);
  return number;
}

/**
 * A string stands for the encoding.
 * @param {string | object | null | undefined} options
 * @returns {Record<string, any>}
 */
function toOptions(options) {
  if (options === undefined || options === null || typeof options === "function") return {};
  if (typeof options === "string") options = { encoding: options };
  if (typeof options !== "object") refuseType("options", ["string", "object"], options);
  const { encoding } = options;
  if (encoding && encoding !== "buffer" && require("internal/buffer/encodings").findEncoding(encoding) === undefined) {
    refuseValue("encoding", encoding, "is invalid encoding");
  }
  validateAbortSignal(options.signal, "options.signal");
  return options;
}

/**
 * @param {string | ArrayBufferView} data
 * @param {string} [encoding]
 * @param {string} [name]
 * @returns {Buffer}
 */
function toBytes(data, encoding, name = "data") {
  return require("internal/buffer/input").toBuffer(data, name, encoding);
}

/**
 * A file name in the encoding that was asked for.
 * @param {string} name
 * @param {{encoding?: string}} options
 * @returns {string | Buffer}
 */
function encodeName(name, { encoding }) {
  if (!encoding || encoding === "utf8") return name;
  return encoding === "buffer" ? toBytes(name) : toBytes(name).toString(encoding);
}

module.exports = { encodeName, toBytes, toDescriptor, toFlags, toMode, toOptions, toPath, toPosition, toSeconds };
