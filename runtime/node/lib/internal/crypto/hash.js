// Hash and Hmac. Both are streams too, but become one only when used so, which most never are.
// @ts-nocheck
"use strict";

const native = require("native:crypto");
const { Buffer } = require("buffer");
const { Transform } = require("stream");
const { toBuffer } = require("internal/buffer/input");
const { codedError } = require("internal/errors");
const { defineHidden } = require("internal/lazy");
const { validateString } = require("internal/validate");

// `outer` is the second digest of an HMAC.
const STATE = Symbol("state");
const INNER_PAD = 0x36;
const OUTER_PAD = 0x5c;

/**
 * @param {object} hash
 * @returns {{digest: object, size: number, outer?: Hash}}
 */
function unfinished(hash) {
  if (hash[STATE] === null) throw codedError(Error, "ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
  return hash[STATE];
}

/**
 * @constructor
 * @param {string | Hash} algorithm Or a hash to copy.
 * @param {{outputLength?: number}} [options]
 */
function Hash(algorithm, options) {
  if (!(this instanceof Hash)) return new Hash(algorithm, options);
  if (!(algorithm instanceof Hash)) validateString(algorithm, "algorithm");
  const [digest, size, blockSize] =
    native.start(algorithm instanceof Hash ? unfinished(algorithm).digest : algorithm) ?? [];
  if (!digest) throw new Error("Digest method not supported");
  defineHidden(this, STATE, { digest, size: options?.outputLength ?? size, blockSize });
}

/**
 * By RFC 2104.
 * @constructor
 * @param {string} algorithm
 * @param {unknown} secret
 * @param {{encoding?: string}} [options]
 */
function Hmac(algorithm, secret, options) {
  if (!(this instanceof Hmac)) return new Hmac(algorithm, secret, options);
  validateString(algorithm, "hmac");
  const given = toBuffer(secret, "key", options?.encoding);
  if (!native.start(algorithm)) throw codedError(Error, "ERR_CRYPTO_INVALID_DIGEST", `Invalid digest: ${algorithm}`);
  const inner = new Hash(algorithm);
  const { blockSize } = inner[STATE];
  const key = Buffer.alloc(blockSize);
  key.set(given.length > blockSize ? new Hash(algorithm).update(given).digest() : given);
  inner.update(key.map((byte) => byte ^ INNER_PAD));
  defineHidden(this, STATE, {
    ...inner[STATE],
    outer: new Hash(algorithm).update(key.map((byte) => byte ^ OUTER_PAD)),
  });
}

const METHODS = {
  /**
   * @param {string | ArrayBufferView} data
   * @param {string} [encoding]
   * @returns {this}
   */
  update(data, encoding) {
    native.update(unfinished(this).digest, toBuffer(data, "data", encoding));
    return this;
  },

  /**
   * @param {string} [encoding]
   * @returns {string | Buffer}
   */
  digest(encoding) {
    const { digest, size, outer } = unfinished(this);
    this[STATE] = null;
    const bytes = native.finish(digest, Buffer.alloc(size));
    if (!bytes) throw codedError(Error, "ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH", "This digest has a fixed length");
    if (outer) return outer.update(bytes).digest(encoding);
    return Buffer.isEncoding(encoding) ? bytes.toString(encoding) : bytes;
  },

  /**
   * @param {Buffer} chunk
   * @param {string} encoding
   * @param {Function} callback
   */
  _transform(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  },

  /** @param {Function} callback */
  _flush(callback) {
    callback(null, this.digest());
  },
};

/**
 * @param {string} key A field of a stream.
 * @returns {PropertyDescriptor} Makes the stream when the field is first read.
 */
function streamField(key) {
  return {
    configurable: true,
    get() {
      if (!Object.hasOwn(this, STATE)) return undefined;
      for (const each of STREAM_FIELDS) defineHidden(this, each, undefined);
      Transform.call(this);
      return this[key];
    },
  };
}

const STREAM_FIELDS = ["_events", "_readableState", "_writableState"];
for (const Class of [Hash, Hmac]) {
  Object.setPrototypeOf(Class.prototype, Transform.prototype);
  Object.assign(Class.prototype, METHODS);
  for (const key of STREAM_FIELDS) Object.defineProperty(Class.prototype, key, streamField(key));
}

/**
 * @param {{outputLength?: number}} [options]
 * @returns {Hash}
 */
Hash.prototype.copy = function copy(options) {
  return new Hash(this, options);
};

module.exports = { Hash, Hmac };
