// ECDH: key agreement on an elliptic curve, with keys as plain bytes.
"use strict";

const native = require("native:crypto");
const { Buffer } = require("buffer");
const { bytesOf, deprecated, encode, fail, fromInteger, toBigInt } = require("internal/crypto/common");
const { validateString } = require("internal/validate");

const STATE = Symbol("state");
const UNCOMPRESSED = 4;
/** @type {Map<unknown, number>} */
const FORMS = new Map(Object.entries({ compressed: 2, uncompressed: UNCOMPRESSED, hybrid: 6 }));

/** @type {(name: string) => string} OpenSSL's name. */
const curveNamed = (name) =>
  native.describeCurve(name)?.[0] ?? fail("ERR_CRYPTO_INVALID_CURVE", "Invalid EC curve name", TypeError);

/** @type {(format: unknown) => number} */
const formNamed = (format) =>
  FORMS.get(format || "uncompressed") ??
  fail("ERR_CRYPTO_ECDH_INVALID_FORMAT", `Invalid ECDH format: ${format}`, TypeError);

/** @type {(curve: string, factor?: Buffer, point?: Buffer, form?: number) => Buffer} */
const multiply = (curve, factor, point, form = UNCOMPRESSED) => native.multiply(undefined, curve, factor, point, form);

/** @type {(this: any, curve: string) => any} */
function ECDH(curve) {
  if (!(this instanceof ECDH)) return createECDH(curve);
  validateString(curve, "curve");
  return Object.defineProperty(this, STATE, { value: { curve: curveNamed(curve) } });
}

/** @type {(curve: string) => any} */
const createECDH = (curve) => Reflect.construct(ECDH, [curve]);

/** @type {ThisType<any> & Record<string, (...values: any[]) => unknown>} */
const METHODS = {
  generateKeys(encoding, format) {
    const state = this[STATE];
    state.privateKey = native.keyPart(native.generateKey(undefined, "EC", ["group", state.curve]), "priv");
    state.publicKey = state.ownPublicKey = multiply(state.curve, state.privateKey);
    return this.getPublicKey(encoding, format);
  },

  computeSecret(key, inputEncoding, outputEncoding) {
    const { curve, privateKey, publicKey, ownPublicKey } = this[STATE];
    const other = bytesOf(key, "key", inputEncoding);
    if (!privateKey || !publicKey.equals(ownPublicKey))
      fail("ERR_CRYPTO_INVALID_KEYPAIR", "Invalid key pair", RangeError);
    let point;
    try {
      point = multiply(curve, privateKey, other, FORMS.get("compressed"));
    } catch {
      fail("ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY", "Public key is not valid for specified curve");
    }
    return encode(Buffer.from(point.subarray(1)), outputEncoding);
  },

  getPublicKey(encoding, format) {
    const { curve, publicKey } = this[STATE];
    const form = formNamed(format);
    if (!publicKey) fail("ERR_CRYPTO_OPERATION_FAILED", "Failed to get ECDH public key");
    return encode(multiply(curve, undefined, publicKey, form), encoding);
  },

  getPrivateKey(encoding) {
    const { privateKey } = this[STATE];
    if (!privateKey) fail("ERR_CRYPTO_OPERATION_FAILED", "Failed to get ECDH private key");
    return encode(fromInteger(toBigInt(privateKey)), encoding);
  },

  setPublicKey(key, encoding) {
    deprecated("ecdh.setPublicKey() is deprecated.", "DEP0031", true);
    this[STATE].publicKey = multiply(this[STATE].curve, undefined, bytesOf(key, "key", encoding));
    return this;
  },

  setPrivateKey(key, encoding) {
    const state = this[STATE];
    const privateKey = Buffer.from(bytesOf(key, "key", encoding));
    state.publicKey = state.ownPublicKey = multiply(state.curve, privateKey);
    state.privateKey = privateKey;
    return this;
  },
};
Object.assign(ECDH.prototype, METHODS);

/** @type {(key: any, curve: string, inputEncoding?: string, outputEncoding?: string, format?: string) => any} */
const convertKey = (key, curve, inputEncoding, outputEncoding, format) => {
  validateString(curve, "curve");
  const point = bytesOf(key, "key", inputEncoding);
  return encode(multiply(curveNamed(curve), undefined, point, formNamed(format)), outputEncoding);
};
Object.assign(ECDH, { convertKey });

/** @type {() => string[]} */
const getCurves = () => native.curveNames().sort();

module.exports = { ECDH, createECDH, curveNamed, getCurves, multiply };
