// The options by which asymmetric keys are read and written: PEM, DER and JWK.
"use strict";

const native = require("native:crypto");
const { cryptoKeys, keyObjects } = require("internal/crypto/brands");
const { BYTE_TYPES, bytesOf, fail, isBytes } = require("internal/crypto/common");
const { refuseKeyType, wrapKey } = require("internal/crypto/key_object");
const { refuseType, refuseValue, validateObject } = require("internal/validate");

const RAW_FORMATS = ["raw-public", "raw-private", "raw-seed"];
/** @type {Record<string, string[]>} */
const TYPES = {
  public: ["spki", "pkcs1"],
  private: ["pkcs8", "pkcs1", "sec1"],
  any: ["spki", "pkcs8", "pkcs1", "sec1"],
};

/** @type {(value: unknown) => boolean} */
const isTextOrBytes = (value) => typeof value === "string" || isBytes(value);

/** @type {(encoding: string, reason: string) => never} */
const refuseEncoding = (encoding, reason) =>
  fail("ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS", `The selected key encoding ${encoding} ${reason}.`);

/**
 * Checks the options now, so that a mistake costs no key generation.
 * @param {any} options
 * @param {string} kind "public" or "private".
 * @param {string | undefined} algorithm
 * @param {string} name Of the options.
 * @returns {(handle: unknown) => any}
 */
function keyWriter(options, kind, algorithm, name) {
  const isPrivate = kind === "private";
  const { format, type } = options;
  const { cipher, passphrase, encoding } = isPrivate ? options : /** @type {any} */ ({});
  if (format === "jwk" || RAW_FORMATS.includes(format)) {
    if (passphrase !== undefined) refuseEncoding(format, "does not support encryption");
    if (format !== "jwk") return require("internal/crypto/raw_keys").rawWriter(options, isPrivate, algorithm, name);
    return (handle) => require("internal/crypto/jwk").writeJwk(handle, isPrivate);
  }
  if (format !== "pem" && format !== "der") refuseValue(`${name}.format`, format);
  if (!TYPES[kind].includes(type)) refuseValue(`${name}.type`, type);
  if (type === "pkcs1" && algorithm !== "rsa") refuseEncoding(type, "can only be used for RSA keys");
  if (type === "sec1" && algorithm !== "ec") refuseEncoding(type, "can only be used for EC keys");
  let secret;
  if (cipher !== undefined && cipher !== null) {
    if (typeof cipher !== "string") refuseValue(`${name}.cipher`, cipher);
    if (format === "der" && type !== "pkcs8") refuseEncoding(type, "does not support encryption");
    if (!isTextOrBytes(passphrase)) refuseValue(`${name}.passphrase`, passphrase);
    if (!native.describeCipher(cipher)) fail("ERR_CRYPTO_UNKNOWN_CIPHER", "Unknown cipher");
    secret = bytesOf(passphrase, "key.passphrase", encoding);
  } else if (passphrase !== undefined) {
    refuseValue(`${name}.cipher`, cipher);
  }
  const inputs = [isPrivate, type, format === "pem", cipher ?? undefined, secret];
  return (handle) => {
    const bytes = native.writeKey(undefined, handle, ...inputs);
    return format === "pem" ? bytes.toString("latin1") : bytes;
  };
}

/**
 * @param {any} given A key in any form, or options with one as `key`.
 * @param {boolean} mustBePrivate
 * @param {boolean} [isCreating] A new KeyObject is made only from one of another type.
 * @returns {unknown} A handle.
 */
function readKey(given, mustBePrivate, isCreating) {
  const isBare = isTextOrBytes(given) || keyObjects.has(given) || cryptoKeys.has(given);
  const hasOptions = !isBare && typeof given === "object" && given !== null;
  const { key, format = "pem", type, passphrase, encoding } = hasOptions ? given : /** @type {any} */ ({ key: given });
  const takesObjects = !(isCreating && mustBePrivate);
  const state = takesObjects ? (keyObjects.get(key) ?? cryptoKeys.get(key)) : undefined;
  if (state) {
    if (state.type === "private") return state.material;
    if (mustBePrivate || isCreating) refuseKeyType(state.type, "private");
    return state.type === "public" ? state.material : refuseKeyType(state.type, "private or public");
  }
  if (format === "jwk") {
    validateObject(key, "key.key");
    return require("internal/crypto/jwk").readJwk(key, mustBePrivate);
  }
  if (RAW_FORMATS.includes(format)) return require("internal/crypto/raw_keys").readRaw(given, mustBePrivate);
  if (!isTextOrBytes(key)) {
    const expected = ["string", ...BYTE_TYPES, ...(takesObjects ? ["KeyObject", "CryptoKey"] : [])];
    refuseType(hasOptions ? "key.key" : "key", expected, key);
  }
  if (format !== "pem" && format !== "der") refuseValue("options.format", format);
  if ((format === "der" || type !== undefined) && !TYPES[mustBePrivate ? "private" : "any"].includes(type)) {
    refuseValue("options.type", type);
  }
  if (passphrase !== undefined && !isTextOrBytes(passphrase)) refuseValue("options.passphrase", passphrase);
  const secret = passphrase === undefined ? undefined : bytesOf(passphrase, "key.passphrase", encoding);
  return native.readKey(
    undefined,
    bytesOf(key, "key", encoding),
    format === "pem" ? format : type,
    !mustBePrivate,
    secret,
  );
}

/** @type {(key: unknown) => object} */
const createPublicKey = (key) => wrapKey("public", readKey(key, false, true));

/** @type {(key: unknown) => object} */
const createPrivateKey = (key) => wrapKey("private", readKey(key, true, true));

module.exports = { createPrivateKey, createPublicKey, keyWriter, readKey };
