// Hash, Hmac and crypto.hash.
"use strict";

const native = require("native:crypto");
const { Buffer } = require("buffer");
const { VIEW_TYPES, bytesOf, dataOf, deprecated, fail } = require("internal/crypto/common");
const { OPTIONS, STATE, defineLazyStream } = require("internal/crypto/lazy_stream");
const { refuseType, refuseValue, validateInteger, validateObject, validateString } = require("internal/validate");

/** @typedef {{blank: unknown, name: string, size: number, isExtendable: boolean}} Digest */

/** @type {Map<string, Digest>} Copying a blank state is much faster than OpenSSL's search by name. */
const digests = new Map();

/**
 * @param {string} algorithm
 * @returns {Digest | undefined}
 */
function findDigest(algorithm) {
  if (!digests.has(algorithm)) {
    const [blank, name, size, isExtendable] = native.findDigest(algorithm) ?? [];
    if (blank) digests.set(algorithm, { blank, name, size, isExtendable });
  }
  return digests.get(algorithm);
}

/** @type {(algorithm: string, role?: string) => Digest} */
const requireDigest = (algorithm, role = "digest") =>
  findDigest(algorithm) ?? fail("ERR_CRYPTO_INVALID_DIGEST", `Invalid ${role}: ${algorithm}`, TypeError);

/**
 * @param {Digest} kind
 * @param {any} wanted
 * @param {string} name
 * @returns {number}
 */
function outputSize(kind, wanted, name) {
  if (wanted !== undefined) validateInteger(wanted, name, 0, 2 ** 32 - 1);
  else if (kind.isExtendable) {
    deprecated(
      "Creating SHAKE128/256 digests without an explicit options.outputLength is deprecated.",
      "DEP0198",
      true,
    );
  }
  return wanted ?? kind.size;
}

/**
 * @param {unknown} hasher
 * @param {unknown} data
 * @param {unknown} encoding
 */
function feed(hasher, data, encoding) {
  const isUtf8 = typeof data === "string" && (encoding === undefined || encoding === "utf8");
  native.update(hasher, isUtf8 ? data : dataOf(data, encoding));
}

/** @type {(bytes: Buffer, encoding: string) => string | Buffer} */
const present = (bytes, encoding) => (Buffer.isEncoding(encoding) ? bytes.toString(encoding) : bytes);

/**
 * @param {any} target
 * @returns {any} Its state.
 */
function unfinished(target) {
  const state = target[STATE];
  return state.isFinished ? fail("ERR_CRYPTO_HASH_FINALIZED", "Digest already called") : state;
}

/** @type {(state: any) => Buffer} */
const resultOf = (state) => (state.result ??= native.finish(state.hasher, state.size));

/**
 * @param {any} target
 * @param {any} algorithm Or a hash to copy.
 * @param {any} options
 * @returns {any}
 */
function beginHash(target, algorithm, options) {
  const original = typeof algorithm === "object" && algorithm instanceof Hash ? unfinished(algorithm) : undefined;
  if (!original) validateString(algorithm, "algorithm");
  const kind = original?.kind ?? findDigest(algorithm);
  if (!kind) throw new Error("Digest method not supported");
  const size = outputSize(kind, options?.outputLength, "options.outputLength");
  if (size !== kind.size && !kind.isExtendable) {
    fail(
      "ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH",
      "error:030000B2:digital envelope routines::not XOF or invalid length",
    );
  }
  target[STATE] = { hasher: native.copyDigest(original?.hasher ?? kind.blank), kind, size, isFinished: false };
  target[OPTIONS] = options;
  return target;
}

/**
 * @param {any} target
 * @param {string} algorithm
 * @param {any} key
 * @param {any} options
 * @returns {any}
 */
function beginHmac(target, algorithm, key, options) {
  validateString(algorithm, "hmac");
  const read =
    typeof key === "string" || ArrayBuffer.isView(key) ? bytesOf : require("internal/crypto/key_object").secretOf;
  const secret = read(key, "key", options?.encoding);
  const { name, size } = requireDigest(algorithm);
  target[STATE] = { hasher: native.startHmac(name, secret), size, isFinished: false };
  target[OPTIONS] = options;
  return target;
}

/**
 * @this {unknown}
 * @param {unknown} algorithm
 * @param {object} [options]
 */
function Hash(algorithm, options) {
  deprecated("crypto.Hash constructor is deprecated.", "DEP0179");
  return beginHash(this instanceof Hash ? this : Object.create(Hash.prototype), algorithm, options);
}

/**
 * @this {unknown}
 * @param {string} hmac
 * @param {unknown} key
 * @param {object} [options]
 */
function Hmac(hmac, key, options) {
  deprecated("crypto.Hmac constructor is deprecated.", "DEP0181");
  return beginHmac(this instanceof Hmac ? this : Object.create(Hmac.prototype), hmac, key, options);
}

/** @type {(algorithm: unknown, options?: object) => any} */
const createHash = (algorithm, options) => beginHash(Object.create(Hash.prototype), algorithm, options);

/** @type {(hmac: string, key: unknown, options?: object) => any} */
const createHmac = (hmac, key, options) => beginHmac(Object.create(Hmac.prototype), hmac, key, options);

/** @type {ThisType<any> & Record<string, (...values: any[]) => unknown>} */
const SHARED = {
  update(data, encoding) {
    feed(unfinished(this).hasher, data, encoding);
    return this;
  },

  _transform(chunk, encoding, callback) {
    feed(this[STATE].hasher, chunk, encoding);
    callback();
  },

  _flush(callback) {
    this.push(resultOf(this[STATE]));
    callback();
  },
};

/** @type {typeof SHARED} */
const HASH_METHODS = {
  ...SHARED,

  digest(encoding) {
    const name = `${encoding}`;
    const state = unfinished(this);
    state.isFinished = true;
    return present(resultOf(state), name);
  },

  copy(options) {
    return createHash(this, options);
  },
};

/** @type {typeof SHARED} */
const HMAC_METHODS = {
  ...SHARED,

  digest(encoding) {
    const name = `${encoding}`;
    const state = this[STATE];
    const bytes = state.isFinished ? Buffer.alloc(0) : resultOf(state);
    state.isFinished = true;
    return present(bytes, name);
  },
};
defineLazyStream(Hash, "Transform", HASH_METHODS);
defineLazyStream(Hmac, "Transform", HMAC_METHODS);

/**
 * @param {string} algorithm
 * @param {unknown} input
 * @param {any} [options] Or the encoding.
 * @returns {string | Buffer}
 */
function hash(algorithm, input, options = "hex") {
  validateString(algorithm, "algorithm");
  if (typeof input !== "string" && !ArrayBuffer.isView(input)) refuseType("input", ["string", ...VIEW_TYPES], input);
  if (typeof options !== "string") validateObject(options, "options");
  const { outputEncoding = "hex", outputLength } =
    typeof options === "string" ? { outputEncoding: options, outputLength: undefined } : options;
  validateString(outputEncoding, "outputEncoding");
  if (!Buffer.isEncoding(outputEncoding) && outputEncoding.toLowerCase() !== "buffer") {
    refuseValue("outputEncoding", outputEncoding);
  }
  const kind = findDigest(algorithm) ?? fail("ERR_OSSL_EVP_UNSUPPORTED", `Digest method ${algorithm} is not supported`);
  const size = outputSize(kind, outputLength, "outputLength");
  if (size !== kind.size && !kind.isExtendable) {
    const message = `Output length ${size} is invalid for ${algorithm}, which does not support XOF`;
    fail("ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH", message);
  }
  const hasher = native.copyDigest(kind.blank);
  native.update(hasher, input);
  return present(native.finish(hasher, size), outputEncoding);
}

/** @type {() => string[]} */
const getHashes = () => native.digestNames().filter(findDigest);

module.exports = { Hash, Hmac, createHash, createHmac, feed, getHashes, hash, requireDigest };
