// New secret keys and key pairs.
"use strict";

const native = require("native:crypto");
const { INT32_MAX, bytesOf, deprecated, fail, fromInteger, perform, refusePair } = require("internal/crypto/common");
const { keyWriter } = require("internal/crypto/key_encoding");
const { wrapKey } = require("internal/crypto/key_object");
const { defineHidden } = require("internal/lazy");
const { refuseValue, validateFunction, validateInteger, validateObject, validateString } = require("internal/validate");

const UINT32_MAX = 2 ** 32 - 1;

/** @type {(value: unknown) => boolean} */
const isGiven = (value) => value !== undefined && value !== null;

/**
 * @param {any} options
 * @param {string} name
 * @param {number} most
 * @returns {number | undefined}
 */
function optionalSize(options, name, most) {
  const value = options[name] ?? undefined;
  if (value !== undefined) validateInteger(value, `options.${name}`, 0, most);
  return value;
}

/**
 * @param {any} options
 * @param {string} oldName The option is now this and "Algorithm".
 * @param {string} role
 * @returns {string | undefined}
 */
function digestOption(options, oldName, role) {
  const name = `${oldName}Algorithm`;
  const { [name]: value, [oldName]: oldValue } = options;
  if (value !== undefined) validateString(value, `options.${name}`);
  if (oldValue !== undefined) {
    deprecated(`"options.${oldName}" is deprecated, use "options.${name}" instead.`, "DEP0154");
    validateString(oldValue, `options.${oldName}`);
    if (value !== undefined && value !== oldValue) refuseValue(`options.${oldName}`, oldValue);
  }
  const digest = value ?? oldValue;
  return digest === undefined ? undefined : require("internal/crypto/hash").requireDigest(digest, role).name;
}

/** @type {(options: any) => unknown[]} */
function rsaParameters(options) {
  validateInteger(options.modulusLength, "options.modulusLength", 0, UINT32_MAX);
  return [
    "bits",
    options.modulusLength,
    "e",
    [fromInteger(optionalSize(options, "publicExponent", UINT32_MAX) ?? 0x10001)],
  ];
}

/** @type {Record<string, (options: any) => unknown[]>} Each gives the inputs of native.generateKey. */
const PLANS = {
  rsa: (options) => ["RSA", rsaParameters(options)],

  "rsa-pss"(options) {
    const common = rsaParameters(options);
    const wantedSalt = optionalSize(options, "saltLength", INT32_MAX);
    const digest = digestOption(options, "hash", "digest");
    const maskDigest = digestOption(options, "mgf1Hash", "MGF1 digest") ?? digest;
    // RFC 8017 advises a salt as long as the digest.
    const saltLength = wantedSalt ?? (digest && require("internal/crypto/hash").requireDigest(digest).size);
    return ["RSA-PSS", [...common, "digest", digest, "mgf1-digest", maskDigest, "saltlen", saltLength]];
  },

  dsa(options) {
    validateInteger(options.modulusLength, "options.modulusLength", 0, UINT32_MAX);
    return ["DSA", ["pbits", options.modulusLength, "qbits", optionalSize(options, "divisorLength", INT32_MAX)], true];
  },

  ec({ namedCurve, paramEncoding }) {
    validateString(namedCurve, "options.namedCurve");
    if (!["named", "explicit"].includes(paramEncoding ?? "named")) refuseValue("options.paramEncoding", paramEncoding);
    const group = require("internal/crypto/ecdh").curveNamed(namedCurve);
    return ["EC", ["group", group, "encoding", paramEncoding === "explicit" ? "explicit" : "named_curve"]];
  },

  dh(options) {
    const [first, second] = ["group", "prime", "primeLength", "generator"].filter((name) => isGiven(options[name]));
    if (second && (first === "group" || second !== "generator")) refusePair(first, second);
    if (!first || first === "generator") {
      fail("ERR_MISSING_OPTION", "At least one of the group, prime, or primeLength options is required", TypeError);
    }
    const bits = optionalSize(options, "primeLength", INT32_MAX);
    const generator = optionalSize(options, "generator", INT32_MAX) ?? 2;
    if (first === "primeLength")
      return ["DH", ["type", "generator", "pbits", bits, "safeprime-generator", generator], true];
    if (first === "group") validateString(options.group, "options.group");
    const { groupPrime } = require("internal/crypto/diffie_hellman");
    const prime = first === "group" ? groupPrime(options.group) : bytesOf(options.prime, "options.prime");
    return [native.assembleKey(undefined, "DH", ["p", [prime], "g", [fromInteger(generator)]])];
  },
};

/**
 * @param {any} options
 * @param {string} kind
 * @param {string} type
 * @returns {(handle: unknown) => unknown}
 */
function presenter(options, kind, type) {
  const name = `options.${kind}KeyEncoding`;
  const encoding = options?.[`${kind}KeyEncoding`];
  if (!isGiven(encoding)) return (handle) => wrapKey(kind, handle);
  return typeof encoding === "object" ? keyWriter(encoding, kind, type, name) : refuseValue(name, encoding);
}

/** @type {(type: string, options: any, callback?: Function) => any} */
function makePair(type, options, callback) {
  validateString(type, "type");
  const presentPublic = presenter(options, "public", type);
  const presentPrivate = presenter(options, "private", type);
  const hasPlan = Object.hasOwn(PLANS, type);
  if (options !== undefined || hasPlan) validateObject(options, "options");
  if (!hasPlan && !/^(ed|x)(25519|448)$/.test(type)) refuseValue("type", type, "must be a supported key type");
  const convert = (/** @type {unknown} */ key) => ({ publicKey: presentPublic(key), privateKey: presentPrivate(key) });
  return perform(callback, convert, native.generateKey, ...(hasPlan ? PLANS[type](options) : [type]));
}

/** @type {(type: string, options: any, callback?: any) => void} */
function generateKeyPair(type, options, callback) {
  if (typeof options === "function") [options, callback] = [undefined, options];
  validateFunction(callback, "callback");
  makePair(type, options, (/** @type {unknown} */ error, /** @type {any} */ pair) =>
    error ? callback(error) : callback(null, pair.publicKey, pair.privateKey),
  );
}
defineHidden(
  generateKeyPair,
  Symbol.for("nodejs.util.promisify.custom"),
  (/** @type {string} */ type, /** @type {unknown} */ options) =>
    new Promise((resolve, reject) =>
      makePair(type, options, (/** @type {unknown} */ error, /** @type {unknown} */ pair) =>
        error ? reject(error) : resolve(pair),
      ),
    ),
);

/** @type {(type: string, options: any, callback?: Function) => any} */
function makeSecret(type, options, callback) {
  validateString(type, "type");
  validateObject(options, "options");
  const { length } = options;
  if (type === "hmac") validateInteger(length, "options.length", 8, INT32_MAX);
  else if (type !== "aes") refuseValue("type", type, "must be a supported key type");
  else if (![128, 192, 256].includes(length)) refuseValue("options.length", length, "must be one of: 128, 192, 256");
  return perform(callback, (bytes) => wrapKey("secret", bytes), native.randomBytes, length >> 3);
}

/** @type {(type: string, options: any, callback: Function) => void} */
function generateKey(type, options, callback) {
  validateFunction(callback, "callback");
  makeSecret(type, options, callback);
}

/** @type {(type: string, options?: object) => any} */
const generateKeyPairSync = (type, options) => makePair(type, options);

/** @type {(type: string, options: object) => any} */
const generateKeySync = (type, options) => makeSecret(type, options);

module.exports = { generateKey, generateKeyPair, generateKeyPairSync, generateKeySync };
