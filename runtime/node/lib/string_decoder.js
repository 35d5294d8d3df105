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
  if (bytes.length % 2 === 1) return 1;
  return (bytes[bytes.length - 1] & 0xfc) === 0xd8 ? 2 : 0;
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
  if (this[HELD] === undefined) require("internal/web/interface").refuseReceiver("StringDecoder");
  let bytes = piece instanceof Buffer ? piece : Buffer.from(piece.buffer, piece.byteOffset, piece.byteLength);
  const wasHolding = this[HELD].length > 0;
  if (wasHolding) bytes = Buffer.concat([this[HELD], bytes]);
  const awaitsPair = wasHolding && bytes.length === 3 && this.encoding === "utf16le" && (bytes[1] & 0xfc) === 0xd8;
  const end = awaitsPair ? 0 : bytes.length - (UNFINISHED[this.encoding]?.(bytes) ?? 0);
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

/**
 * Decodes from `offset` on, as if nothing had come before.
 * @param {Buffer} bytes
 * @param {number} offset
 * @returns {string}
 */
StringDecoder.prototype.text = function text(bytes, offset) {
  this[HELD] = NOTHING;
  return this.write(bytes.subarray(offset));
};

/**
 * @param {any} decoder
 * @returns {number} The size of the character of which it holds the start.
 */
function awaitedSize({ encoding, [HELD]: held }) {
  if (!held?.length) return 0;
  if (encoding === "utf8") return Math.clz32(~held[0] << 24);
  return encoding === "utf16le" ? (held.length < 2 ? 2 : 4) : 3;
}

// Undocumented, but packages that extend the class read them.
require("internal/lazy").defineGetters(StringDecoder.prototype, {
  lastChar: (decoder) => Buffer.concat([decoder[HELD] ?? NOTHING], 4),
  lastNeed: (decoder) => awaitedSize(decoder) - (decoder[HELD]?.length ?? 0),
  lastTotal: awaitedSize,
});

exports.StringDecoder = StringDecoder;
