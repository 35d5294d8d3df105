// Reads an argument that may be text or any kind of bytes.
// @ts-nocheck
"use strict";

const { classOf } = require("native:engine");
const { Buffer } = require("buffer");
const { refuseType } = require("internal/validate");

/**
 * Bytes are shared, not copied.
 * @param {unknown} data
 * @param {string} name
 * @param {string} [encoding]
 * @returns {Buffer}
 */
exports.toBuffer = (data, name, encoding) => {
  if (data instanceof Buffer) return data;
  if (typeof data === "string") return Buffer.from(data, encoding === "buffer" ? undefined : encoding);
  if (ArrayBuffer.isView(data)) return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  return classOf(data).endsWith("ArrayBuffer")
    ? Buffer.from(data)
    : refuseType(name, ["string", "Buffer", "TypedArray", "DataView"], data);
};
