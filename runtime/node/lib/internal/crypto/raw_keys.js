// Keys on elliptic curves as their bare bytes: the formats "raw-public" and "raw-private".
"use strict";

const native = require("native:crypto");
const { BYTE_TYPES, bytesOf, fail, isBytes } = require("internal/crypto/common");
const { curveNamed, multiply } = require("internal/crypto/ecdh");
const { padded } = require("internal/crypto/jwk");
const { refuseType, refuseValue, validateString } = require("internal/validate");

const COMPRESSED = 2;

/** @type {(format: string, algorithm: string | undefined) => void} */
function checkAlgorithm(format, algorithm) {
  // Only keys that OpenSSL 3.0 lacks have seeds.
  if (format !== "raw-seed" && /^(ec|(ed|x)(25519|448))$/.test(`${algorithm}`)) return;
  fail(
    "ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS",
    `The selected key encoding ${format} is not supported for ${algorithm} keys.`,
  );
}

/** @type {(options: any, isPrivate: boolean, algorithm: any, name: string) => (handle: unknown) => Buffer} */
function rawWriter({ format, type = "uncompressed" }, isPrivate, algorithm, name) {
  if ((format === "raw-public") === isPrivate) refuseValue(`${name}.format`, format);
  checkAlgorithm(format, algorithm);
  if (algorithm !== "ec") return (handle) => native.keyPart(handle, isPrivate ? "priv" : "pub");
  if (isPrivate)
    return (handle) => padded(native.keyPart(handle, "priv"), Math.ceil(native.describeKey(handle)[1] / 8));
  if (type !== "compressed" && type !== "uncompressed") refuseValue(`${name}.type`, type);
  const form = type === "compressed" ? COMPRESSED : undefined;
  return (handle) => multiply(native.keyPart(handle, "group"), undefined, native.keyPart(handle, "pub"), form);
}

/** @type {(options: any, mustBePrivate: boolean) => unknown} Gives a handle. */
function readRaw({ key, format, asymmetricKeyType, namedCurve }, mustBePrivate) {
  const isPrivate = format !== "raw-public";
  if (mustBePrivate && !isPrivate) refuseValue("key.format", format);
  if (!isBytes(key)) refuseType("key.key", BYTE_TYPES, key);
  validateString(asymmetricKeyType, "key.asymmetricKeyType");
  checkAlgorithm(format, asymmetricKeyType);
  if (asymmetricKeyType === "ec") validateString(namedCurve, "key.namedCurve");
  const curve = asymmetricKeyType === "ec" ? curveNamed(namedCurve) : undefined;
  const bytes = bytesOf(key, "key.key");
  try {
    if (!curve) return native.assembleKey(undefined, asymmetricKeyType, [isPrivate ? "priv" : "pub", bytes]);
    const point = isPrivate ? multiply(curve, bytes) : multiply(curve, undefined, bytes);
    return native.assembleKey(undefined, "EC", ["group", curve, "pub", point, "priv", isPrivate ? [bytes] : undefined]);
  } catch {
    // The message leaves the bytes out, since they may be most of a secret.
    return fail("ERR_INVALID_ARG_VALUE", "The property 'key.key' is invalid.", TypeError);
  }
}

module.exports = { rawWriter, readRaw };
