// The "code cache" of node:vm. Functions are compiled on their first call, so there is no code worth keeping: the
// data is a digest of the source, by which it is accepted or rejected as Node's would be.
"use strict";

const { refuseType } = require("internal/validate");

/**
 * @param {string} source
 * @returns {Buffer}
 */
function createCachedData(source) {
  const data = require("buffer").Buffer.alloc(8);
  data.writeUInt32LE(source.length, 0);
  data.writeUInt32LE(require("zlib").crc32(source), 4);
  return data;
}

/** @param {unknown} data */
function validateCachedData(data) {
  if (data !== undefined && !ArrayBuffer.isView(data)) {
    refuseType("options.cachedData", ["Buffer", "TypedArray", "DataView"], data);
  }
}

/**
 * @param {ArrayBufferView} data
 * @param {string} source
 * @returns {boolean}
 */
function isRejected(data, source) {
  return !createCachedData(source).equals(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
}

module.exports = { createCachedData, isRejected, validateCachedData };
