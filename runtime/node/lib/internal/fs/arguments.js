// Reads the arguments that the functions of node:fs share: paths, flags, modes, options and data.
"use strict";

const { nameFromBytes, nameToBytes } = require("native:fs");
const { fs: constants } = require("native:constants");
const {
  refuseRange,
  refuseType,
  refuseValue,
  validateAbortSignal,
  validateBoolean,
  validateInteger,
} = require("internal/validate");

const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = constants;
/** @type {Record<string, number>} */
const OPENING_FLAGS = { r: O_RDONLY, w: O_WRONLY | O_CREAT | O_TRUNC, a: O_WRONLY | O_CREAT | O_APPEND };
const VALID_FLAGS = /^(?:rs?|sr|wx?|xw|a[xs]?|[xs]a)\+?$/;

/**
 * @param {any} path A string, bytes or a URL.
 * @param {string} [name]
 * @returns {string} Bytes that are not UTF-8 are escaped in it: see bindings/file_name.h.
 */
function toPath(path, name = "path") {
  let text;
  if (typeof path === "string") text = path.toWellFormed();
  else if (ArrayBuffer.isView(path) && Reflect.get(path, Symbol.toStringTag) === "Uint8Array")
    text = nameFromBytes(path);
  else if (require("internal/file_url").isUrl(path)) text = require("internal/file_url").fileUrlToPath(path.href);
  else refuseType(name, ["string", "Buffer", "URL"], path);
  if (text.includes("\0"))
    refuseValue(
      name,
      ArrayBuffer.isView(path) ? path : text,
      "must be a string, Uint8Array, or URL without null bytes",
    );
  return text;
}

/**
 * @param {any} fd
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
  if (typeof flags === "number") {
    validateInteger(flags, "flags", -(2 ** 31), 2 ** 31 - 1);
    return flags;
  }
  if (flags === undefined || flags === null || flags === "r") return O_RDONLY;
  if (typeof flags !== "string" || !VALID_FLAGS.test(flags)) refuseValue("flags", flags);
  let bits = OPENING_FLAGS[flags.replace(/[^rwa]/g, "")];
  if (flags.includes("+")) bits = (bits & ~O_WRONLY) | O_RDWR;
  return bits | (flags.includes("x") ? O_EXCL : 0) | (flags.includes("s") ? O_SYNC : 0);
}

/**
 * @param {any} mode A number, or octal digits.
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
 * @param {any} time A Date, or seconds.
 * @returns {number}
 */
function toSeconds(time) {
  if (require("native:engine").classOf(time) === "Date") return time.getTime() / 1000;
  const seconds = typeof time === "string" ? Number(time) : time;
  if (!Number.isFinite(seconds)) refuseType("time", ["Date", "an Time in seconds"], time);
  return seconds < 0 && typeof time === "number" ? Date.now() / 1000 : seconds;
}

/**
 * @param {any} position
 * @param {number} [length] Of what is to be read there.
 * @returns {number | bigint} -1 for the current one.
 */
function toPosition(position, length = 0) {
  if (position === undefined || position === null) return -1;
  if (typeof position === "number") {
    validateInteger(position, "position", -1);
    return position;
  }
  if (typeof position !== "bigint") refuseType("position", ["integer", "bigint"], position);
  const most = 2n ** 63n - 1n - BigInt(length);
  if (position < -1n || position > most) refuseRange("position", `>= -1 && <= ${most}`, position);
  return position;
}

/**
 * @param {any} mode
 * @returns {number} Three bits, as access and copyFile take.
 */
function toModeBits(mode) {
  if (mode === undefined || mode === null) return 0;
  if (typeof mode !== "number") refuseType("mode", "integer", mode);
  if (!(mode > -1 && mode < 8)) refuseRange("mode", ">= 0 && <= 7", mode);
  return Math.trunc(mode);
}

/**
 * @param {Record<string, any>} options
 * @param {string} name
 * @param {boolean} [fallback]
 * @returns {boolean}
 */
function toSwitch(options, name, fallback = false) {
  const value = options[name] === undefined ? fallback : options[name];
  validateBoolean(value, `options.${name}`);
  return value;
}

/** @param {{signal?: AbortSignal}} options */
function checkAborted({ signal }) {
  if (signal?.aborted) throw require("internal/errors").abortedBy(signal);
}

/**
 * A string stands for the encoding.
 * @param {any} options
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
 * @param {unknown} data A string or a view, whose bytes are shared.
 * @param {string} [encoding]
 * @param {string} [name]
 * @returns {any} A Buffer.
 */
function toBytes(data, encoding, name = "data") {
  if (typeof data !== "string" && !ArrayBuffer.isView(data))
    refuseType(name, ["string", "Buffer", "TypedArray", "DataView"], data);
  return require("internal/buffer/input").toBuffer(data, name, encoding);
}

/**
 * A file name in the encoding that was asked for.
 * @param {string} name As toPath gives them.
 * @param {{encoding?: string}} options
 * @returns {any} A string or a Buffer.
 */
function encodeName(name, { encoding }) {
  if ((!encoding || encoding === "utf8") && name.isWellFormed()) return name;
  const bytes = require("buffer").Buffer.from(nameToBytes(name));
  return encoding === "buffer" ? bytes : bytes.toString(encoding || "utf8");
}

module.exports = {
  checkAborted,
  encodeName,
  toBytes,
  toDescriptor,
  toFlags,
  toMode,
  toModeBits,
  toOptions,
  toPath,
  toPosition,
  toSeconds,
  toSwitch,
};
