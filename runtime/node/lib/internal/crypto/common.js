// What the parts of node:crypto share: reading bytes, encoding results, and errors.
"use strict";

const { classOf } = require("native:engine");
const { Buffer } = require("buffer");
const { refuseType, refuseValue } = require("internal/validate");

const INT32_MAX = 2 ** 31 - 1;
const VIEW_TYPES = ["Buffer", "TypedArray", "DataView"];
const BYTE_TYPES = ["ArrayBuffer", ...VIEW_TYPES];

/**
 * An error as native code makes them: its code is not a part of its text.
 * @param {string} code
 * @param {string} message
 * @param {ErrorConstructor} [Base]
 * @returns {never}
 */
function fail(code, message, Base = Error) {
  throw Object.assign(new Base(message), { code });
}

/** @type {(first: string, second: string) => never} */
const refusePair = (first, second) =>
  fail(
    "ERR_INCOMPATIBLE_OPTION_PAIR",
    `Option "${first}" cannot be used in combination with option "${second}"`,
    TypeError,
  );

/** @type {(value: unknown) => boolean} */
const isBytes = (value) => ArrayBuffer.isView(value) || classOf(value).endsWith("ArrayBuffer");

/**
 * Bytes are shared, not copied.
 * @param {any} value
 * @param {string} name
 * @param {string} [encoding]
 * @returns {Buffer}
 */
function bytesOf(value, name, encoding) {
  if (value instanceof Buffer) return value;
  if (typeof value === "string") return Buffer.from(value, encoding === "buffer" ? undefined : encoding);
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  return isBytes(value) ? Buffer.from(value) : refuseType(name, ["string", ...BYTE_TYPES], value);
}

/**
 * The argument of an `update` method.
 * @param {any} data
 * @param {any} [encoding]
 * @returns {ArrayBufferView}
 */
function dataOf(data, encoding) {
  if (ArrayBuffer.isView(data)) return data;
  if (typeof data !== "string") refuseType("data", ["string", ...VIEW_TYPES], data);
  if (!encoding || !Buffer.isEncoding(encoding)) return Buffer.from(data);
  if (data.length % 2 === 1 && encoding.toLowerCase() === "hex") {
    refuseValue("encoding", encoding, `is invalid for data of length ${data.length}`);
  }
  return Buffer.from(data, encoding);
}

/** @type {(bytes: Buffer, encoding?: string) => any} */
const encode = (bytes, encoding) => (encoding && encoding !== "buffer" ? bytes.toString(encoding) : bytes);

/** @type {(bytes: Buffer) => bigint} */
const toBigInt = (bytes) => BigInt(`0x0${bytes.toString("hex")}`);

/**
 * @param {number | bigint} integer Not negative.
 * @returns {Buffer} Big-endian.
 */
function fromInteger(integer) {
  const digits = integer.toString(16);
  return Buffer.from(digits.length % 2 ? `0${digits}` : digits, "hex");
}

/**
 * Runs an operation of native:crypto: on the thread pool if there is a callback, and otherwise now.
 * @param {Function | undefined} callback
 * @param {(result: any) => unknown} convert
 * @param {Function} operation
 * @param {...unknown} inputs
 * @returns {any}
 */
function perform(callback, convert, operation, ...inputs) {
  if (callback === undefined) return convert(operation(undefined, ...inputs));
  return operation(
    (/** @type {unknown} */ error, /** @type {unknown} */ result) => {
      if (error) return callback(error);
      try {
        result = convert(result);
      } catch (failure) {
        return callback(failure);
      }
      return callback(null, result);
    },
    ...inputs,
  );
}

/** @type {(value: any) => any} */
const asIs = (value) => value;

const warned = new Set();

/**
 * Warns once for each message.
 * @param {string} message
 * @param {string} code
 * @param {boolean} [isPending] Whether it needs --pending-deprecation.
 */
function deprecated(message, code, isPending) {
  if (warned.has(message)) return;
  warned.add(message);
  if (isPending && !require("internal/flags").wantsPendingDeprecations()) return;
  process.emitWarning(message, "DeprecationWarning", code);
}

/**
 * @param {any} buf1
 * @param {any} buf2
 * @returns {boolean}
 */
function timingSafeEqual(buf1, buf2) {
  if (!isBytes(buf1)) refuseType("buf1", BYTE_TYPES, buf1);
  if (!isBytes(buf2)) refuseType("buf2", BYTE_TYPES, buf2);
  if (buf1.byteLength !== buf2.byteLength) {
    fail("ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH", "Input buffers must have the same byte length", RangeError);
  }
  return require("native:crypto").areEqual(buf1, buf2);
}

module.exports = {
  BYTE_TYPES,
  INT32_MAX,
  VIEW_TYPES,
  asIs,
  bytesOf,
  dataOf,
  deprecated,
  encode,
  fail,
  fromInteger,
  isBytes,
  perform,
  refusePair,
  timingSafeEqual,
  toBigInt,
};
