// Random bytes, integers and UUIDs.
"use strict";

const native = require("native:crypto");
const { Buffer } = require("buffer");
const { INT32_MAX, asIs, bytesOf, isBytes, perform } = require("internal/crypto/common");
const {
  refuseRange,
  refuseType,
  validateBoolean,
  validateFunction,
  validateNumber,
  validateObject,
} = require("internal/validate");

const INTEGER_BYTES = 6;
const INTEGER_LIMIT = 2 ** (8 * INTEGER_BYTES);

// A call into OpenSSL costs far more than a few bytes do, so small draws share one.
const cache = Buffer.alloc(2048);
let cacheUsed = cache.length;

/**
 * @param {number} size
 * @returns {number} Where that many unused bytes are in the cache.
 */
function draw(size) {
  if (cacheUsed + size > cache.length) {
    native.fillRandomly(cache);
    cacheUsed = 0;
  }
  cacheUsed += size;
  return cacheUsed - size;
}

/**
 * @param {number} count
 * @param {string} name
 * @param {number} unit In bytes.
 * @param {number} most In bytes.
 * @returns {number} In bytes.
 */
function byteCount(count, name, unit, most) {
  validateNumber(count, name);
  const bytes = count * unit;
  if (!(bytes >= 0 && bytes <= most)) refuseRange(name, `>= 0 && <= ${most}`, bytes);
  return Math.floor(bytes);
}

/**
 * @param {number} size
 * @param {Function} [callback]
 * @returns {Buffer}
 */
function randomBytes(size, callback) {
  const count = byteCount(size, "size", 1, INT32_MAX);
  if (callback === undefined) return native.fillRandomly(Buffer.alloc(count));
  validateFunction(callback, "callback");
  return perform(callback, asIs, native.randomBytes, count);
}

/**
 * @param {any} buf
 * @param {number} [offset] In elements.
 * @param {number} [size] In elements.
 * @returns {Buffer} The part to fill.
 */
function partOf(buf, offset = 0, size = undefined) {
  if (!isBytes(buf)) refuseType("buf", ["ArrayBuffer", "ArrayBufferView"], buf);
  const bytes = bytesOf(buf, "buf");
  const unit = buf.BYTES_PER_ELEMENT ?? 1;
  const start = byteCount(offset, "offset", unit, Math.min(bytes.length, INT32_MAX));
  const end = size === undefined ? bytes.length : start + byteCount(size, "size", unit, INT32_MAX);
  if (end > bytes.length) refuseRange("size + offset", `<= ${bytes.length}`, end);
  return bytes.subarray(start, end);
}

/** @type {<T>(buf: T, offset?: number, size?: number) => T} */
function randomFillSync(buf, offset, size) {
  native.fillRandomly(partOf(buf, offset, size));
  return buf;
}

/**
 * @param {unknown} buf
 * @param {...any} rest An offset and a size, which may be left out, and a callback.
 */
function randomFill(buf, ...rest) {
  const place = typeof rest[0] === "function" ? 0 : typeof rest[1] === "function" ? 1 : 2;
  const part = partOf(buf, ...rest.slice(0, place));
  validateFunction(rest[place], "callback");
  perform(rest[place], (bytes) => (bytes.copy(part), buf), native.randomBytes, part.length);
}

/**
 * @param {any} min May be left out.
 * @param {any} [max] One past the greatest.
 * @param {any} [callback]
 * @returns {number | undefined}
 */
function randomInt(min, max, callback) {
  const hasMin = max !== undefined && typeof max !== "function";
  if (!hasMin) [min, max, callback] = [0, min, max];
  if (callback !== undefined) validateFunction(callback, "callback");
  if (!Number.isSafeInteger(min)) refuseType("min", "a safe integer", min);
  if (!Number.isSafeInteger(max)) refuseType("max", "a safe integer", max);
  const range = max - min;
  if (range <= 0) refuseRange("max", `greater than the value of "min" (${min})`, max);
  if (range >= INTEGER_LIMIT) refuseRange(hasMin ? "max - min" : "max", `<= ${INTEGER_LIMIT - 1}`, range);
  for (;;) {
    // Draws above the last whole multiple of the range would favour small results.
    const drawn = cache.readUIntBE(draw(INTEGER_BYTES), INTEGER_BYTES);
    if (drawn >= INTEGER_LIMIT - (INTEGER_LIMIT % range)) continue;
    return callback ? process.nextTick(callback, undefined, min + (drawn % range)) : min + (drawn % range);
  }
}

/**
 * By RFC 9562.
 * @param {4 | 7} version
 * @param {any} options
 * @returns {string}
 */
function makeUuid(version, options = {}) {
  validateObject(options, "options");
  const { disableEntropyCache = false } = options;
  validateBoolean(disableEntropyCache, "options.disableEntropyCache");
  const bytes = disableEntropyCache ? randomBytes(16) : cache;
  const start = disableEntropyCache ? 0 : draw(16);
  if (version === 7) bytes.writeUIntBE(Date.now(), start, 6);
  bytes[start + 6] = (bytes[start + 6] & 0x0f) | (version << 4);
  bytes[start + 8] = (bytes[start + 8] & 0x3f) | 0x80;
  const hex = bytes.toString("hex", start, start + 16);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
}

/** @type {(options?: object) => string} */
const randomUUID = (options) => makeUuid(4, options);

/** @type {(options?: object) => string} */
const randomUUIDv7 = (options) => makeUuid(7, options);

module.exports = { randomBytes, randomFill, randomFillSync, randomInt, randomUUID, randomUUIDv7 };
