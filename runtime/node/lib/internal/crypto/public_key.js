// RSA encryption, key encapsulation, and key agreement between KeyObjects.
"use strict";

const native = require("native:crypto");
const { keyObjects } = require("internal/crypto/brands");
const { BYTE_TYPES, asIs, bytesOf, fail, isBytes, perform } = require("internal/crypto/common");
const { readKey } = require("internal/crypto/key_encoding");
const { algorithmOf } = require("internal/crypto/key_object");
const {
  refuseType,
  refuseValue,
  validateFunction,
  validateInteger,
  validateObject,
  validateString,
} = require("internal/validate");

const PKCS1_PADDING = 1;
const OAEP_PADDING = 4;

/**
 * @param {string} name
 * @param {number} usualPadding
 * @returns {(options: any, buffer: unknown) => Buffer}
 */
function rsaFunction(name, usualPadding) {
  return (options, buffer) => {
    const { oaepHash, oaepLabel, encoding } = Object(options);
    const padding = options?.padding || usualPadding;
    validateInteger(padding, "key.padding", 0, 255);
    if (oaepHash !== undefined) validateString(oaepHash, "key.oaepHash");
    const label = oaepLabel === undefined ? undefined : bytesOf(oaepLabel, "key.oaepLabel", encoding);
    const bytes = bytesOf(buffer, "buffer", encoding);
    if (oaepHash !== undefined && !native.findDigest(oaepHash))
      fail("ERR_OSSL_EVP_INVALID_DIGEST", "Invalid digest used");
    const key = readKey(options, name.startsWith("private"));
    if (name === "privateDecrypt" && padding === PKCS1_PADDING) {
      // OpenSSL 3.0 reports bad padding, which lets whoever can send ciphertexts decrypt others (the Marvin attack).
      fail("ERR_INVALID_ARG_VALUE", "RSA_PKCS1_PADDING is no longer supported for private decryption", TypeError);
    }
    const oaep = padding === OAEP_PADDING ? ["digest", oaepHash, "oaep-label", label?.length ? label : undefined] : [];
    return native.transform(undefined, key, name, bytes, ["pad-mode", padding, ...oaep]);
  };
}

/** @type {(key: unknown, callback?: Function) => object} */
function encapsulate(key, callback) {
  if (callback !== undefined) validateFunction(callback, "callback");
  return perform(
    callback,
    ([sharedKey, ciphertext]) => ({ sharedKey, ciphertext }),
    native.encapsulate,
    readKey(key, false),
  );
}

/** @type {(key: unknown, ciphertext: unknown, callback?: Function) => Buffer} */
function decapsulate(key, ciphertext, callback) {
  if (callback !== undefined) validateFunction(callback, "callback");
  const handle = readKey(key, true);
  if (!isBytes(ciphertext)) refuseType("ciphertext", BYTE_TYPES, ciphertext);
  const report = (/** @type {unknown} */ error, /** @type {Buffer} */ secret) =>
    error ? callback?.(new Error("Deriving bits failed", { cause: error })) : callback?.(null, secret);
  return perform(callback && report, asIs, native.encapsulate, handle, ciphertext);
}

/** @type {(options: any, callback?: Function) => Buffer} */
function diffieHellman(options, callback) {
  validateObject(options, "options");
  if (callback !== undefined) validateFunction(callback, "callback");
  const { privateKey, publicKey } = options;
  if (!keyObjects.has(privateKey)) refuseValue("options.privateKey", privateKey);
  if (!keyObjects.has(publicKey)) refuseValue("options.publicKey", publicKey);
  const handles = [readKey(privateKey, true), readKey(publicKey, false)];
  const [ours, theirs] = handles.map(algorithmOf);
  if (ours !== theirs || !["dh", "ec", "x25519", "x448"].includes(`${ours}`)) {
    fail("ERR_CRYPTO_INCOMPATIBLE_KEY", `Incompatible key types for Diffie-Hellman: ${ours} and ${theirs}`);
  }
  return perform(callback, asIs, native.agree, ...handles);
}

module.exports = {
  decapsulate,
  diffieHellman,
  encapsulate,
  privateDecrypt: rsaFunction("privateDecrypt", OAEP_PADDING),
  privateEncrypt: rsaFunction("privateEncrypt", PKCS1_PADDING),
  publicDecrypt: rsaFunction("publicDecrypt", PKCS1_PADDING),
  publicEncrypt: rsaFunction("publicEncrypt", OAEP_PADDING),
};
