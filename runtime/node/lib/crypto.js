// node:crypto: hashes, HMAC, key derivation and random values. The forms with a callback do their work at once.
// @ts-nocheck
"use strict";

const native = require("native:crypto");
const { Buffer } = require("buffer");
const { toBuffer } = require("internal/buffer/input");
const { codedError } = require("internal/errors");
const { defineLazyExports } = require("internal/lazy");
const { failing } = require("internal/modules/unavailable");
const { refuseRange, validateFunction, validateInteger, validateString } = require("internal/validate");

const LARGEST_SIZE = 2 ** 31 - 1;
const RANDOM_INTEGER_BYTES = 6;
const RANDOM_INTEGER_LIMIT = 2 ** (8 * RANDOM_INTEGER_BYTES);

/**
 * @param {string} algorithm
 * @param {object} [options]
 * @returns {object}
 */
function createHash(algorithm, options) {
  return new module.exports.Hash(algorithm, options);
}

/**
 * @param {Function} compute
 * @param {boolean} [needsCallback]
 * @returns {Function} Gives the result to a callback, if its last argument is one.
 */
function withCallback(compute, needsCallback) {
  return (...parameters) => {
    if (needsCallback) validateFunction(parameters.at(-1), "callback");
    if (typeof parameters.at(-1) !== "function") return compute(...parameters);
    const callback = parameters.pop();
    require("timers").setImmediate(callback, null, compute(...parameters));
    return undefined;
  };
}

/**
 * @param {unknown} size
 * @param {string} name
 * @returns {Buffer}
 */
function allocate(size, name) {
  validateInteger(size, name, 0, LARGEST_SIZE);
  return Buffer.alloc(size);
}

/**
 * @param {number} size
 * @returns {Buffer}
 */
function randomBytes(size) {
  return native.fillRandomly(allocate(size, "size"));
}

/**
 * @param {ArrayBufferView | ArrayBuffer} target
 * @param {number} [offset] In elements.
 * @param {number} [size]
 * @returns {typeof target}
 */
function randomFillSync(target, offset = 0, size = undefined) {
  const bytes = toBuffer(target, "buf");
  const unit = target.BYTES_PER_ELEMENT ?? 1;
  validateInteger(offset, "offset", 0, bytes.length / unit);
  if (size !== undefined) validateInteger(size, "size", 0, bytes.length / unit - offset);
  native.fillRandomly(bytes.subarray(offset * unit, size === undefined ? undefined : (offset + size) * unit));
  return target;
}

/**
 * @param {...number} bounds The least, which may be left out, and one past the greatest.
 * @returns {number}
 */
function randomInt(...bounds) {
  const [min, max] = bounds[1] === undefined ? [0, bounds[0]] : bounds;
  validateInteger(min, "min");
  validateInteger(max, "max");
  const range = max - min;
  if (range <= 0) refuseRange("max", `greater than the value of "min" (${min})`, max);
  if (range >= RANDOM_INTEGER_LIMIT) refuseRange("max - min", `<= ${RANDOM_INTEGER_LIMIT - 1}`, range);
  for (;;) {
    // Draws above the last whole multiple of the range would favour small results.
    const draw = randomBytes(RANDOM_INTEGER_BYTES).readUIntBE(0, RANDOM_INTEGER_BYTES);
    if (draw < RANDOM_INTEGER_LIMIT - (RANDOM_INTEGER_LIMIT % range)) return min + (draw % range);
  }
}

/**
 * Version 4, by RFC 9562.
 * @returns {string}
 */
function randomUUID() {
  const bytes = randomBytes(16);
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return bytes.toString("hex").replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/**
 * @param {unknown} password
 * @param {unknown} salt
 * @param {number} iterations
 * @param {number} length
 * @param {string} digest
 * @returns {Buffer}
 */
function pbkdf2Sync(password, salt, iterations, length, digest) {
  validateInteger(iterations, "iterations", 1, LARGEST_SIZE);
  validateString(digest, "digest");
  const key = native.pbkdf2(
    allocate(length, "keylen"),
    toBuffer(password, "password"),
    toBuffer(salt, "salt"),
    iterations,
    digest,
  );
  if (!key) throw codedError(TypeError, "ERR_CRYPTO_INVALID_DIGEST", `Invalid digest: ${digest}`);
  return key;
}

/**
 * @param {unknown} password
 * @param {unknown} salt
 * @param {number} length
 * @param {Record<string, number>} [options]
 * @returns {Buffer}
 */
function scryptSync(password, salt, length, options = {}) {
  const {
    cost = 16384,
    blockSize = 8,
    parallelization = 1,
    N = cost,
    r = blockSize,
    p = parallelization,
    maxmem = 32 << 20,
  } = options;
  const key = native.scrypt(
    allocate(length, "keylen"),
    toBuffer(password, "password"),
    toBuffer(salt, "salt"),
    N,
    r,
    p,
    maxmem,
  );
  if (!key) throw codedError(RangeError, "ERR_CRYPTO_INVALID_SCRYPT_PARAMS", "Invalid scrypt params");
  return key;
}

/**
 * @param {ArrayBufferView} a
 * @param {ArrayBufferView} b
 * @returns {boolean}
 */
function timingSafeEqual(a, b) {
  const [left, right] = [toBuffer(a, "buf1"), toBuffer(b, "buf2")];
  if (left.length !== right.length)
    throw codedError(RangeError, "ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH", "Input buffers must have the same byte length");
  return native.areEqual(left, right);
}

const subtle = {
  digest: async (algorithm, data) =>
    createHash(algorithm.name ?? algorithm)
      .update(data)
      .digest().buffer,
  ...failing(
    "crypto.subtle",
    "encrypt decrypt sign verify generateKey importKey exportKey deriveBits deriveKey wrapKey unwrapKey",
  ),
};
const webcrypto = { subtle, randomUUID, getRandomValues: (view) => randomFillSync(view) };

module.exports = {
  ...webcrypto,
  webcrypto,
  createHash,
  pbkdf2Sync,
  randomFillSync,
  scryptSync,
  timingSafeEqual,
  createHmac: (algorithm, key, options) => new module.exports.Hmac(algorithm, key, options),
  hash: (algorithm, data, encoding = "hex") => createHash(algorithm).update(data).digest(encoding),
  getHashes: () => native.digestNames().filter((name) => native.start(name)),
  getCiphers: () => [],
  getFips: () => 0,
  randomBytes: withCallback(randomBytes),
  pseudoRandomBytes: withCallback(randomBytes),
  randomInt: withCallback(randomInt),
  randomFill: withCallback(randomFillSync, true),
  pbkdf2: withCallback(pbkdf2Sync, true),
  scrypt: withCallback(scryptSync, true),
  constants: {},
  ...failing(
    "crypto",
    "createCipheriv createDecipheriv createSign createVerify sign verify " +
      "generateKey generateKeySync generateKeyPair generateKeyPairSync createECDH createDiffieHellman publicEncrypt " +
      "privateDecrypt hkdf hkdfSync Cipheriv Decipheriv Sign Verify ECDH DiffieHellman",
  ),
};
defineLazyExports(module.exports, "internal/crypto/hash", ["Hash", "Hmac"]);
defineLazyExports(module.exports, "internal/crypto/key_object", ["KeyObject", "createSecretKey"]);
defineLazyExports(module.exports, "internal/crypto/key_encoding", ["createPublicKey", "createPrivateKey"]);
defineLazyExports(module.exports, "internal/crypto/x509", ["X509Certificate"]);
