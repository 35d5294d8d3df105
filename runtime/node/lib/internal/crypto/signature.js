// Signatures: Sign and Verify, which take a message in pieces, and sign and verify, which take it whole.
"use strict";

const native = require("native:crypto");
const { Buffer } = require("buffer");
const { VIEW_TYPES, asIs, bytesOf, encode, fail, isBytes, perform } = require("internal/crypto/common");
const { feed, requireDigest } = require("internal/crypto/hash");
const { padded } = require("internal/crypto/jwk");
const { readKey } = require("internal/crypto/key_encoding");
const { algorithmOf, detailsOf } = require("internal/crypto/key_object");
const { OPTIONS, STATE, defineLazyStream } = require("internal/crypto/lazy_stream");
const { refuseType, refuseValue, validateFunction, validateString } = require("internal/validate");

const PSS_PADDING = 6;
const DER_INTEGER = 2;
const DER_SEQUENCE = 0x30;
const DER_ONE_LENGTH_BYTE = 0x81;

/** @type {(tag: number, content: Buffer) => Buffer} */
const derElement = (tag, content) =>
  Buffer.concat([
    Buffer.from(content.length < 0x80 ? [tag, content.length] : [tag, DER_ONE_LENGTH_BYTE, content.length]),
    content,
  ]);

/** @type {(bytes: Buffer) => Buffer} */
function withoutZeros(bytes) {
  const first = bytes.findIndex((byte) => byte !== 0);
  return bytes.subarray(first < 0 ? bytes.length - 1 : first);
}

/**
 * @param {Buffer} signature Two numbers of `size` bytes, as in IEEE P1363.
 * @param {number} size
 * @returns {Buffer} Empty, which never verifies, if it has another length.
 */
function pairToDer(signature, size) {
  if (signature.length !== 2 * size) return Buffer.alloc(0);
  const numbers = [signature.subarray(0, size), signature.subarray(size)].map(withoutZeros);
  const integers = numbers.map((bytes) => derElement(DER_INTEGER, padded(bytes, bytes.length + (bytes[0] >> 7))));
  return derElement(DER_SEQUENCE, Buffer.concat(integers));
}

/** @type {(der: Buffer, size: number) => Buffer} Only for OpenSSL's own output. */
function derToPair(der, size) {
  const first = der[1] === DER_ONE_LENGTH_BYTE ? 5 : 4;
  const end = first + der[first - 1];
  return Buffer.concat(
    [der.subarray(first, end), der.subarray(end + 2)].map((bytes) => padded(withoutZeros(bytes), size)),
  );
}

/**
 * @param {any} options The key, or an object that holds it.
 * @param {boolean} signs
 * @returns {{key: unknown, algorithm?: string, parameters: unknown[], pairSize: number}} The size is 0 for DER.
 */
function readSigner(options, signs) {
  const { padding, saltLength, dsaEncoding = "der", context } = Object(options);
  if (padding !== undefined && padding !== (padding | 0)) refuseValue("options.padding", padding);
  if (saltLength !== undefined && saltLength !== (saltLength | 0)) refuseValue("options.saltLength", saltLength);
  if (dsaEncoding !== "der" && dsaEncoding !== "ieee-p1363") refuseValue("options.dsaEncoding", dsaEncoding);
  if (context !== undefined && !isBytes(context)) refuseType("options.context", VIEW_TYPES, context);
  if (context?.byteLength > 0) fail("ERR_CRYPTO_OPERATION_FAILED", "Context parameter is unsupported");
  const key = readKey(options, signs);
  const algorithm = algorithmOf(key);
  const isPss = padding === undefined ? algorithm === "rsa-pss" : padding === PSS_PADDING;
  const parameters = algorithm?.startsWith("rsa")
    ? ["pad-mode", padding, "saltlen", isPss ? saltLength : undefined]
    : [];
  let bits = 0;
  if (dsaEncoding !== "der" && algorithm === "ec") bits = native.describeKey(key)[1];
  if (dsaEncoding !== "der" && algorithm === "dsa") bits = detailsOf(key).divisorLength;
  return { key, algorithm, parameters, pairSize: Math.ceil(bits / 8) };
}

/**
 * @param {Function} operation
 * @param {ReturnType<typeof readSigner>} signer
 * @param {string | undefined} digest
 * @param {Buffer} message
 * @param {Buffer} [signature] To verify it; otherwise one is made.
 * @param {Function} [callback]
 * @returns {any}
 */
function apply(operation, { key, parameters, pairSize }, digest, message, signature, callback) {
  const convert = signature ? Boolean : pairSize ? (/** @type {Buffer} */ der) => derToPair(der, pairSize) : asIs;
  const given = signature && pairSize ? pairToDer(signature, pairSize) : signature;
  return perform(callback, convert, operation, key, digest, message, parameters, given);
}

/**
 * @param {any} target
 * @param {string} algorithm
 * @param {unknown} options
 */
function begin(target, algorithm, options) {
  validateString(algorithm, "algorithm");
  const kind = requireDigest(algorithm.toLowerCase() === "dss1" ? "sha1" : algorithm);
  target[STATE] = { kind, hasher: native.copyDigest(kind.blank) };
  target[OPTIONS] = options;
}

/** @type {(target: any) => unknown} */
const hasherOf = (target) => target[STATE].hasher ?? fail("ERR_CRYPTO_INVALID_STATE", "Not initialised");

/** @type {(target: any, signer: ReturnType<typeof readSigner>, signature?: Buffer) => any} */
function finish(target, signer, signature) {
  if (signer.algorithm?.startsWith("ed")) fail("ERR_CRYPTO_UNSUPPORTED_OPERATION", "Unsupported crypto operation");
  const { kind } = target[STATE];
  const digest = native.finish(hasherOf(target), kind.size);
  target[STATE].hasher = undefined;
  return apply(native.signDigest, signer, kind.name, digest, signature);
}

/** @type {(this: any, algorithm: string, options?: object) => any} */
function Sign(algorithm, options) {
  return this instanceof Sign ? begin(this, algorithm, options) : createSign(algorithm, options);
}

/** @type {(this: any, algorithm: string, options?: object) => any} */
function Verify(algorithm, options) {
  return this instanceof Verify ? begin(this, algorithm, options) : createVerify(algorithm, options);
}

/** @type {(algorithm: string, options?: object) => any} */
const createSign = (...inputs) => Reflect.construct(Sign, inputs);

/** @type {typeof createSign} */
const createVerify = (...inputs) => Reflect.construct(Verify, inputs);

/** @type {(options: unknown) => unknown} */
const requireKey = (options) => options || fail("ERR_CRYPTO_SIGN_KEY_REQUIRED", "No key provided to sign");

/** @type {ThisType<any> & Record<string, (...values: any[]) => unknown>} */
const METHODS = {
  update(data, encoding) {
    feed(hasherOf(this), data, encoding);
    return this;
  },

  _write(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  },

  sign(options, encoding) {
    return encode(finish(this, readSigner(requireKey(options), true)), encoding);
  },

  verify(options, signature, encoding) {
    const bytes = bytesOf(signature, "signature", encoding);
    return finish(this, readSigner(options, false), bytes);
  },
};
const { update, _write } = METHODS;
defineLazyStream(Sign, "Writable", { update, _write, sign: METHODS.sign });
defineLazyStream(Verify, "Writable", { update, _write, verify: METHODS.verify });

/**
 * @param {any} algorithm
 * @param {unknown} callback
 * @returns {string | undefined} Undefined leaves the digest to the key.
 */
function digestFor(algorithm, callback) {
  if (callback !== undefined) validateFunction(callback, "callback");
  if (algorithm === undefined || algorithm === null) return undefined;
  validateString(algorithm, "algorithm");
  return requireDigest(algorithm).name;
}

/** @type {(algorithm: unknown, data: unknown, key: unknown, callback?: Function) => Buffer} */
function sign(algorithm, data, key, callback) {
  const digest = digestFor(algorithm, callback);
  const message = bytesOf(data, "data");
  return apply(native.signMessage, readSigner(requireKey(key), true), digest, message, undefined, callback);
}

/** @type {(algorithm: unknown, data: unknown, key: unknown, signature: unknown, callback?: Function) => boolean} */
function verify(algorithm, data, key, signature, callback) {
  const digest = digestFor(algorithm, callback);
  const message = bytesOf(data, "data");
  if (!isBytes(signature)) refuseType("signature", VIEW_TYPES, signature);
  return apply(native.signMessage, readSigner(key, false), digest, message, bytesOf(signature, "signature"), callback);
}

module.exports = { Sign, Verify, createSign, createVerify, sign, verify };
