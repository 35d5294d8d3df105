// zlib.constants and zlib.codes: the libraries' own, and Node's.
"use strict";

const MODES =
  "DEFLATE INFLATE GZIP GUNZIP DEFLATERAW INFLATERAW UNZIP BROTLI_DECODE BROTLI_ENCODE ZSTD_COMPRESS ZSTD_DECOMPRESS";
const STATUSES = "OK STREAM_END NEED_DICT ERRNO STREAM_ERROR DATA_ERROR MEM_ERROR BUF_ERROR VERSION_ERROR";

/** @type {Record<string, number>} */
const constants = Object.freeze({
  __proto__: null,
  ...require("native:zlib").constants,
  ...Object.fromEntries(MODES.split(" ").map((name, index) => [name, index + 1])),
  Z_MIN_WINDOWBITS: 8,
  Z_MAX_WINDOWBITS: 15,
  Z_DEFAULT_WINDOWBITS: 15,
  Z_MIN_CHUNK: 64,
  Z_MAX_CHUNK: Infinity,
  Z_DEFAULT_CHUNK: 16384,
  Z_MIN_MEMLEVEL: 1,
  Z_MAX_MEMLEVEL: 9,
  Z_DEFAULT_MEMLEVEL: 8,
  Z_MIN_LEVEL: -1,
  Z_MAX_LEVEL: 9,
  Z_DEFAULT_LEVEL: -1,
});

/** @type {Record<string, any>} From names to numbers, and back. */
const codes = {};
for (const status of STATUSES.split(" ")) {
  const name = `Z_${status}`;
  codes[name] = constants[name];
  codes[constants[name]] = name;
}

module.exports = { codes: Object.freeze(codes), constants };
