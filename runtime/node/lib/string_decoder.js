// node:string_decoder: decodes bytes that come in pieces, holding back a character that a piece cuts short.
// @ts-nocheck
"use strict";

const { Buffer } = require("buffer");
const { canonicalEncoding } = require("internal/buffer/encodings");
const { refuseType } = require("internal/validate");

const HELD = Symbol("held");
const NOTHING = Buffer.alloc(0);

/**
 * @param {Buffer} bytes
 * @returns {number}
 */
function unfinishedUtf8(bytes) {
  for (let count = 1; count <= 3 && count <= bytes.length; count++) {
    const byte = bytes[bytes.length - count];
    if ((byte & 0xc0) === 0x80) continue;
    const needed = byte < 0xc0 || byte >= 0xf8 ? 1 : Math.clz32(~byte << 24);
    return needed > count ? count : 0;
  }
  return 0;
}

/**
 * @param {Buffer} bytes
 * @returns {number}
 */
function unfinishedUtf16(bytes) {
  const odd = bytes.length % 2;
  const endsInLeadSurrogate = (bytes[bytes.length - odd - 1] & 0xfc) === 0xd8;
  return odd + (endsInLeadSurrogate ? 2 : 0);
}

/**
 * How many bytes at the end belong to a character that is still to be completed.
 * @type {Record<string, (bytes: Buffer) => number>}
 */
const UNFINISHED = {
  utf8: unfinishedUtf8,
  utf16le: unfinishedUtf16,
  base64: (bytes) => bytes.length % 3,
  base64url: (bytes) => bytes.length % 3,
};

/**
 * @constructor
 * @param {string} [encoding]
 */
function StringDecoder(encoding) {
  this.encoding = canonicalEncoding(encoding);
  this[HELD] = NOTHING;
}

/**
 * @param {string | ArrayBufferView} piece
 * @returns {string}
 */
StringDecoder.prototype.write = function write(piece) {
  if (typeof piece === "string") return piece;
  if (!ArrayBuffer.isView(piece)) refuseType("buf", ["Buffer", "TypedArray", "DataView"], piece);
  let bytes = piece instanceof Buffer ? piece : Buffer.from(piece.buffer, piece.byteOffset, piece.byteLength);
  if (this[HELD].length > 0) bytes = Buffer.concat([this[HELD], bytes]);
  const end = bytes.length - (UNFINISHED[this.encoding]?.(bytes) ?? 0);
  this[HELD] = end < bytes.length ? Buffer.from(bytes.subarray(end)) : NOTHING;
  return bytes.toString(this.encoding, 0, end);
};

/**
 * @param {string | ArrayBufferView} [piece]
 * @returns {string}
 */
StringDecoder.prototype.end = function end(piece) {
  const text = (piece === undefined ? "" : this.write(piece)) + this[HELD].toString(this.encoding);
  this[HELD] = NOTHING;
  return text;
};

exports.StringDecoder = StringDecoder;
