// Keys from passwords and other secrets: PBKDF2, scrypt and HKDF.
"use strict";

const native = require("native:crypto");
const { INT32_MAX, asIs, bytesOf, fail, perform, refusePair } = require("internal/crypto/common");
const { requireDigest } = require("internal/crypto/hash");
const { refuseRange, validateFunction, validateInteger, validateObject, validateString } = require("internal/validate");

/** @typedef {[string, unknown[], number]} Derivation OpenSSL's name, its parameters, and the size of the key. */

const SCRYPT_MEMORY = 32 << 20;
const MOST_HKDF_INFO = 1024;

/**
 * @param {Derivation} derivation
 * @param {any} callback
 * @param {(key: Buffer) => unknown} [convert]
 */
function deriveLater(derivation, callback, convert = asIs) {
  validateFunction(callback, "callback");
  perform(callback, convert, native.derive, ...derivation);
}

/** @type {(password: unknown, salt: unknown, iterations: number, keylen: number, digest: any) => Derivation} */
function planPbkdf2(password, salt, iterations, keylen, digest) {
  validateString(digest, "digest");
  const secrets = ["pass", bytesOf(password, "password"), "salt", bytesOf(salt, "salt")];
  validateInteger(iterations, "iterations", 1, INT32_MAX);
  validateInteger(keylen, "keylen", 0, INT32_MAX);
  // "pkcs5" lifts the least sizes of SP 800-132, which Node does not ask for.
  return ["PBKDF2", [...secrets, "iter", iterations, "digest", requireDigest(digest).name, "pkcs5", 1], keylen];
}

/**
 * @param {any} options
 * @param {string} short
 * @param {string} long Another name for it.
 * @param {number} usual
 * @returns {number}
 */
function scryptOption(options, short, long, usual) {
  if (options[short] !== undefined && options[long] !== undefined) refusePair(short, long);
  const name = options[short] === undefined ? long : short;
  if (options[name] === undefined) return usual;
  const value = options[name];
  validateInteger(value, name, 0, 2 ** 32 - 1);
  return value || usual;
}

/** @type {(password: unknown, salt: unknown, keylen: number, options: any) => Derivation} */
function planScrypt(password, salt, keylen, options) {
  const secrets = ["pass", bytesOf(password, "password"), "salt", bytesOf(salt, "salt")];
  validateInteger(keylen, "keylen", 0, INT32_MAX);
  options ??= {};
  validateObject(options, "options");
  const n = scryptOption(options, "N", "cost", 16384);
  const r = scryptOption(options, "r", "blockSize", 8);
  const p = scryptOption(options, "p", "parallelization", 1);
  const { maxmem = 0 } = options;
  validateInteger(maxmem, "maxmem", 0);
  try {
    native.checkScrypt(undefined, n, r, p, maxmem || SCRYPT_MEMORY);
  } catch (error) {
    fail(
      "ERR_CRYPTO_INVALID_SCRYPT_PARAMS",
      `Invalid scrypt params${error.reason ? `: ${error.message}` : ""}`,
      RangeError,
    );
  }
  return ["SCRYPT", [...secrets, "n", n, "r", r, "p", p, "maxmem_bytes", maxmem || SCRYPT_MEMORY], keylen];
}

/** @type {(digest: string, ikm: unknown, salt: unknown, info: unknown, length: number) => Derivation} */
function planHkdf(digest, ikm, salt, info, length) {
  validateString(digest, "digest");
  const secrets = ["key", require("internal/crypto/key_object").secretOf(ikm, "ikm"), "salt", bytesOf(salt, "salt")];
  const context = bytesOf(info, "info");
  validateInteger(length, "length", 0, require("buffer").kMaxLength);
  if (context.length > MOST_HKDF_INFO) refuseRange("info", `at most ${MOST_HKDF_INFO} bytes`, context.length);
  const { name, size } = requireDigest(digest);
  if (length > 255 * size) fail("ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length", RangeError);
  return ["HKDF", [...secrets, "info", context, "digest", name], length];
}

/** @type {(password: any, salt: any, iterations: number, keylen: number, digest: any, callback: any) => void} */
function pbkdf2(password, salt, iterations, keylen, digest, callback) {
  deriveLater(
    planPbkdf2(password, salt, iterations, keylen, typeof digest === "function" ? undefined : digest),
    callback,
  );
}

/** @type {(password: unknown, salt: unknown, keylen: number, options: any, callback?: any) => void} */
function scrypt(password, salt, keylen, options, callback) {
  if (callback === undefined) [options, callback] = [undefined, options];
  deriveLater(planScrypt(password, salt, keylen, options), callback);
}

/** @type {(digest: string, ikm: unknown, salt: unknown, info: unknown, length: number, callback: any) => void} */
function hkdf(digest, ikm, salt, info, length, callback) {
  deriveLater(planHkdf(digest, ikm, salt, info, length), callback, (key) => key.buffer);
}

/** @type {(...inputs: Parameters<typeof planPbkdf2>) => Buffer} */
const pbkdf2Sync = (...inputs) => native.derive(undefined, ...planPbkdf2(...inputs));

/** @type {(...inputs: Parameters<typeof planScrypt>) => Buffer} */
const scryptSync = (...inputs) => native.derive(undefined, ...planScrypt(...inputs));

/** @type {(...inputs: Parameters<typeof planHkdf>) => ArrayBuffer} */
const hkdfSync = (...inputs) => native.derive(undefined, ...planHkdf(...inputs)).buffer;

const argon2 = () => fail("ERR_CRYPTO_ARGON2_NOT_SUPPORTED", "Argon2 algorithm not supported: OpenSSL 3.0 lacks it");

module.exports = { argon2, argon2Sync: argon2, hkdf, hkdfSync, pbkdf2, pbkdf2Sync, scrypt, scryptSync };
