// KeyObject and its three kinds.
"use strict";

const native = require("native:crypto");
const { Buffer } = require("buffer");
const { cryptoKeys, defineCloning, keyObjects } = require("internal/crypto/brands");
const { bytesOf, fail, toBigInt } = require("internal/crypto/common");
const { refuseType, refuseValue, validateObject } = require("internal/validate");

/** @typedef {import("internal/crypto/brands").KeyState} KeyState */

/**
 * @param {any} key
 * @returns {KeyState}
 */
function stateOf(key) {
  return keyObjects.get(key) ?? fail("ERR_INVALID_THIS", 'Value of "this" must be of type KeyObject', TypeError);
}

/**
 * @param {unknown} handle
 * @returns {string | undefined} As `asymmetricKeyType`.
 */
function algorithmOf(handle) {
  const name = native.describeKey(handle)[0]?.toLowerCase();
  return /^(rsa|rsa-pss|dsa|dh|ec|(ed|x)(25519|448))$/.test(name) ? name : undefined;
}

/**
 * @param {unknown} handle
 * @returns {Record<string, any>} As `asymmetricKeyDetails`.
 */
function detailsOf(handle) {
  const [algorithm, modulusLength, saltLength] = native.describeKey(handle);
  /** @type {(name: string) => any} */
  const part = (name) => native.keyPart(handle, name);
  if (algorithm === "EC") return part("group") ? { namedCurve: part("group") } : {};
  if (algorithm === "DSA") return { modulusLength, divisorLength: toBigInt(part("q")).toString(2).length };
  if (!algorithm?.startsWith("RSA")) return {};
  const details = { modulusLength, publicExponent: toBigInt(part("e")) };
  if (saltLength === undefined) return details;
  // OpenSSL leaves out a digest that is the default of RFC 8017.
  const hashAlgorithm = native.digestName(part("digest") || "sha1");
  return { ...details, hashAlgorithm, mgf1HashAlgorithm: native.digestName(part("mgf1-digest") || "sha1"), saltLength };
}

class KeyObject {
  /**
   * @param {string} type
   * @param {unknown} handle
   */
  constructor(type, handle) {
    if (type !== "secret" && type !== "public" && type !== "private") refuseValue("type", type);
    if (type === "secret" ? !(handle instanceof Buffer) : native.describeKey(handle).length < 2) {
      refuseType("handle", "object", handle);
    }
    keyObjects.set(this, { type, material: handle });
  }

  /** @param {any} key */
  static from(key) {
    const { type, material } = cryptoKeys.get(key) ?? refuseType("key", "CryptoKey", key);
    return wrapKey(type, material);
  }

  get type() {
    return stateOf(this).type;
  }

  /** @param {any} otherKeyObject */
  equals(otherKeyObject) {
    const other = keyObjects.get(otherKeyObject) ?? refuseType("otherKeyObject", "KeyObject", otherKeyObject);
    const { type, material } = stateOf(this);
    return type === other.type && (type === "secret" ? native.areEqual : native.keysEqual)(material, other.material);
  }

  /**
   * @param {unknown} algorithm
   * @param {boolean} extractable
   * @param {string[]} keyUsages
   */
  toCryptoKey(algorithm, extractable, keyUsages) {
    return require("internal/crypto/web/subtle").adoptKey(stateOf(this), algorithm, extractable, keyUsages);
  }
}
Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, { value: "KeyObject", configurable: true });
defineCloning(KeyObject.prototype, keyObjects);

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return stateOf(this).material.length;
  }

  /** @param {any} [options] */
  export(options = {}) {
    validateObject(options, "options");
    const { material } = stateOf(this);
    const { format = "buffer" } = options;
    if (format === "jwk") return { kty: "oct", k: material.toString("base64url") };
    if (format !== "buffer") refuseValue("options.format", format, "must be one of: undefined, 'buffer', 'jwk'");
    return Buffer.copyBytesFrom(material);
  }
}

class AsymmetricKeyObject extends KeyObject {
  get asymmetricKeyType() {
    return algorithmOf(stateOf(this).material);
  }

  get asymmetricKeyDetails() {
    return detailsOf(stateOf(this).material);
  }

  /** @param {any} options */
  export(options) {
    validateObject(options, "options");
    const { type, material } = stateOf(this);
    return require("internal/crypto/key_encoding").keyWriter(options, type, algorithmOf(material), "options")(material);
  }
}

class PublicKeyObject extends AsymmetricKeyObject {}
class PrivateKeyObject extends AsymmetricKeyObject {}

/**
 * @param {string} type
 * @param {unknown} material
 * @returns {any}
 */
function wrapKey(type, material) {
  return new (type === "secret" ? SecretKeyObject : type === "public" ? PublicKeyObject : PrivateKeyObject)(
    type,
    material,
  );
}

/** @type {(type: string, expected: string) => never} */
const refuseKeyType = (type, expected) =>
  fail("ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE", `Invalid key object type ${type}, expected ${expected}.`, TypeError);

/**
 * @param {any} key Text, bytes, a KeyObject or a CryptoKey.
 * @param {string} name
 * @param {string} [encoding]
 * @returns {Buffer}
 */
function secretOf(key, name, encoding) {
  const state = keyObjects.get(key) ?? cryptoKeys.get(key);
  if (!state) return bytesOf(key, name, encoding);
  return state.type === "secret" ? state.material : refuseKeyType(state.type, "secret");
}

/** @type {(key: unknown, encoding?: string) => KeyObject} */
const createSecretKey = (key, encoding) => wrapKey("secret", Buffer.copyBytesFrom(bytesOf(key, "key", encoding)));

module.exports = { KeyObject, algorithmOf, createSecretKey, detailsOf, refuseKeyType, secretOf, stateOf, wrapKey };
