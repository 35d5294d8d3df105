// The formats of node:zlib, and how their options become the settings of native:zlib.
"use strict";

const { codes, constants } = require("internal/zlib/constants");
const { refuseRange, refuseType, validateNumber } = require("internal/validate");

const GZIP_WRAPPER = 16;
const EITHER_WRAPPER = 32;

/** @type {(code: string, message: string, Base?: ErrorConstructor) => Error} */
const codedError = (code, message, Base = Error) => require("internal/errors").codedError(Base, code, message);

/**
 * @param {any} value Undefined and NaN ask for the usual.
 * @param {string} name
 * @param {number} least
 * @param {number} most
 * @param {number} usual
 * @returns {number}
 */
function ranged(value, name, least, most, usual) {
  if (value === undefined || Number.isNaN(value)) return usual;
  validateNumber(value, name);
  if (!Number.isFinite(value)) refuseRange(name, "a finite number", value);
  if (value < least || value > most) refuseRange(name, `>= ${least}${most < Infinity ? ` and <= ${most}` : ""}`, value);
  return Math.trunc(value);
}

/** @type {(value: unknown, name: string) => number} */
const readLevel = (value, name) =>
  ranged(value, name, constants.Z_MIN_LEVEL, constants.Z_MAX_LEVEL, constants.Z_DEFAULT_LEVEL);

/** @type {(value: unknown, name: string) => number} */
const readStrategy = (value, name) =>
  ranged(value, name, constants.Z_DEFAULT_STRATEGY, constants.Z_FIXED, constants.Z_DEFAULT_STRATEGY);

/**
 * @param {any} options
 * @param {Format} format
 * @returns {number[]}
 */
function zlibSettings(options, { compresses, wrapper }) {
  // Zero takes the size from the data's header.
  const isFromHeader =
    !compresses && wrapper !== "raw" && !options.windowBits && typeof options.windowBits !== "string";
  const least = constants.Z_MIN_WINDOWBITS + (compresses && wrapper === GZIP_WRAPPER ? 1 : 0);
  const bits = isFromHeader
    ? 0
    : ranged(
        options.windowBits,
        "options.windowBits",
        least,
        constants.Z_MAX_WINDOWBITS,
        constants.Z_DEFAULT_WINDOWBITS,
      );
  return [
    // zlib cannot make raw data with a window of 8 bits.
    wrapper === "raw" ? -Math.max(bits, compresses ? 9 : 0) : bits + Number(wrapper),
    readLevel(options.level, "options.level"),
    ranged(
      options.memLevel,
      "options.memLevel",
      constants.Z_MIN_MEMLEVEL,
      constants.Z_MAX_MEMLEVEL,
      constants.Z_DEFAULT_MEMLEVEL,
    ),
    readStrategy(options.strategy, "options.strategy"),
  ];
}

/**
 * @param {any} params
 * @param {string} library
 * @param {number} most The number of the last parameter.
 * @returns {number[]}
 */
function parameterPairs(params, library, most) {
  const seen = new Set();
  return Object.entries(params ?? {}).flatMap(([key, value]) => {
    const number = Number(key);
    if (!(number >= 0 && number <= most) || seen.has(number)) {
      throw codedError(
        `ERR_${library.toUpperCase()}_INVALID_PARAM`,
        `${key} is not a valid ${library} parameter`,
        RangeError,
      );
    }
    seen.add(number);
    if (typeof value !== "number" && typeof value !== "boolean") refuseType("options.params[key]", "number", value);
    return [number, Number(value)];
  });
}

/** @type {(prefix: string, number: number) => string | undefined} */
const constantNamed = (prefix, number) =>
  Object.keys(constants).find((name) => name.startsWith(prefix) && constants[name] === number);

/**
 * @typedef {object} Family
 * @property {number} kind As native:zlib numbers them.
 * @property {{full: number, finish: number, most: number}} flushes
 * @property {(options: any, format: Format) => number[]} settings
 * @property {(errno: number) => string | undefined} errorCode
 * @property {string} refusal The message when the library refuses a setting.
 */

/** @type {Family} */
const ZLIB = {
  kind: 0,
  flushes: { full: constants.Z_FULL_FLUSH, finish: constants.Z_FINISH, most: constants.Z_BLOCK },
  settings: zlibSettings,
  errorCode: (errno) => codes[errno],
  refusal: "Initialization failed",
};

/** @type {Family} */
const BROTLI = {
  kind: 1,
  flushes: {
    full: constants.BROTLI_OPERATION_FLUSH,
    finish: constants.BROTLI_OPERATION_FINISH,
    most: constants.BROTLI_OPERATION_EMIT_METADATA,
  },
  settings({ params, dictionary }) {
    if (dictionary !== undefined) throw require("internal/errors").notSupported("The dictionary option of Brotli");
    return parameterPairs(params, "Brotli", constants.BROTLI_PARAM_NDIRECT);
  },
  errorCode: (errno) => constantNamed("BROTLI_DECODER_ERROR", errno)?.replace("BROTLI_DECODER", "ERR_"),
  refusal: "Initialization failed",
};

/** @type {Family} */
const ZSTD = {
  kind: 2,
  flushes: { full: constants.ZSTD_e_flush, finish: constants.ZSTD_e_end, most: constants.ZSTD_e_end },
  settings: ({ params }, { compresses }) =>
    parameterPairs(params, "zstd", compresses ? constants.ZSTD_c_overlapLog : constants.ZSTD_d_windowLogMax),
  errorCode: (errno) => constantNamed("ZSTD_error", errno),
  refusal: "Setting parameter failed",
};

/** @typedef {{family: Family, compresses: boolean, wrapper?: number | "raw"}} Format */

/** @type {Record<string, Format>} */
const FORMATS = {
  Deflate: { family: ZLIB, compresses: true, wrapper: 0 },
  Inflate: { family: ZLIB, compresses: false, wrapper: 0 },
  Gzip: { family: ZLIB, compresses: true, wrapper: GZIP_WRAPPER },
  Gunzip: { family: ZLIB, compresses: false, wrapper: GZIP_WRAPPER },
  DeflateRaw: { family: ZLIB, compresses: true, wrapper: "raw" },
  InflateRaw: { family: ZLIB, compresses: false, wrapper: "raw" },
  Unzip: { family: ZLIB, compresses: false, wrapper: EITHER_WRAPPER },
  BrotliCompress: { family: BROTLI, compresses: true },
  BrotliDecompress: { family: BROTLI, compresses: false },
  ZstdCompress: { family: ZSTD, compresses: true },
  ZstdDecompress: { family: ZSTD, compresses: false },
};

module.exports = { FORMATS, ZLIB, codedError, ranged, readLevel, readStrategy };
