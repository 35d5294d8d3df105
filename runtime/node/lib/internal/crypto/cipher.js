// Cipheriv and Decipheriv.
"use strict";

const native = require("native:crypto");
const { Buffer } = require("buffer");
const { canonicalEncoding } = require("internal/buffer/encodings");
const { INT32_MAX, bytesOf, dataOf, deprecated, fail } = require("internal/crypto/common");
const { secretOf } = require("internal/crypto/key_object");
const { OPTIONS, STATE, defineLazyStream } = require("internal/crypto/lazy_stream");
const { refuseType, refuseValue, validateInteger, validateObject, validateString } = require("internal/validate");

const FULL_TAG = 16;
const GCM_TAGS = [4, 8, 12, 13, 14, 15, 16];
const NOT_AUTHENTIC = "Unsupported state or unable to authenticate data";

/** @type {(length: number) => never} */
const refuseTag = (length) =>
  fail("ERR_CRYPTO_INVALID_AUTH_TAG", `Invalid authentication tag length: ${length}`, TypeError);

/** @type {(operation: string) => never} */
const refuseState = (operation) => fail("ERR_CRYPTO_INVALID_STATE", `Invalid state for operation ${operation}`);

/**
 * @param {any} options
 * @param {string} name
 * @returns {number | undefined}
 */
function sizeOption(options, name) {
  const value = options?.[name] ?? undefined;
  if (value !== undefined && value >>> 0 !== value) refuseValue(`options.${name}`, value);
  return value;
}

/**
 * @param {any} target
 * @param {boolean} encrypts
 * @param {string} cipher
 * @param {unknown} key
 * @param {unknown} iv
 * @param {any} options
 */
function begin(target, encrypts, cipher, key, iv, options) {
  validateString(cipher, "cipher");
  const secret = secretOf(key, "key", options?.encoding);
  const nonce = iv === null ? Buffer.alloc(0) : bytesOf(iv, "iv");
  let tagLength = sizeOption(options, "authTagLength");
  const [usualMode, name] = native.describeCipher(cipher) ?? fail("ERR_CRYPTO_UNKNOWN_CIPHER", "Unknown cipher");
  const mode = name === "ChaCha20-Poly1305" ? "poly1305" : usualMode;
  const isAuthenticated = ["gcm", "ccm", "ocb", "poly1305"].includes(mode);
  if (mode === "poly1305") tagLength ??= FULL_TAG;
  if (mode === "gcm" && tagLength !== undefined && !GCM_TAGS.includes(tagLength)) refuseTag(tagLength);
  const needsTagLength = isAuthenticated && mode !== "gcm";
  const handle = native.openCipher(cipher, encrypts, secret, nonce, needsTagLength ? tagLength : 0);
  if (handle === "iv") fail("ERR_CRYPTO_INVALID_IV", "Invalid initialization vector", TypeError);
  if (needsTagLength && tagLength === undefined) {
    fail("ERR_CRYPTO_INVALID_AUTH_TAG", `authTagLength required for ${cipher}`, TypeError);
  }
  if (handle === "tag" || (needsTagLength && tagLength === 0)) refuseTag(Number(tagLength));
  if (handle === "key") fail("ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length", RangeError);
  // CCM writes the message's length in what the nonce leaves of a block.
  const mostBytes = mode === "ccm" ? Math.min(2 ** (8 * (15 - nonce.length)) - 1, INT32_MAX) : Infinity;
  target[STATE] = { handle, encrypts, mode, isAuthenticated, tagLength, mostBytes, isFinished: false };
  target[OPTIONS] = options;
}

/**
 * Text goes through one decoder, since a piece may end inside a character.
 * @param {any} state
 * @param {string | undefined} encoding
 * @returns {any} Undefined if bytes are wanted.
 */
function decoderFor(state, encoding) {
  if (!encoding || encoding === "buffer") return undefined;
  const name = canonicalEncoding(encoding);
  state.decoder ??= new (require("string_decoder").StringDecoder)(name);
  if (state.decoder.encoding !== name) fail("ERR_INTERNAL_ASSERTION", "Cannot change encoding");
  return state.decoder;
}

/** @type {(state: any, length: number) => void} */
function checkLength(state, length) {
  if (length > state.mostBytes) fail("ERR_CRYPTO_INVALID_MESSAGELEN", "Invalid message length", RangeError);
}

/** @type {(state: any, bytes: ArrayBufferView) => Buffer} */
function transform(state, bytes) {
  checkLength(state, bytes.byteLength);
  state.hasData = true;
  if (state.mode !== "ccm" || state.encrypts || state.isFinished) return native.updateCipher(state.handle, bytes);
  // CCM checks its tag here, but programs look for the failure in `final`.
  try {
    return native.updateCipher(state.handle, bytes);
  } catch {
    state.isForged = true;
    return Buffer.alloc(0);
  }
}

/** @type {(state: any) => Buffer} */
function finish(state) {
  if (state.isFinished) fail("ERR_CRYPTO_INVALID_STATE", "Invalid state");
  const checksTag = state.isAuthenticated && !state.encrypts;
  // CCM does all its work in the one update, so even an empty message needs it.
  if (state.mode === "ccm" && !state.hasData) transform(state, Buffer.alloc(0));
  state.isFinished = true;
  const { handle } = state;
  state.handle = undefined;
  if (checksTag && (!state.tag || state.isForged)) throw new Error(NOT_AUTHENTIC);
  if (checksTag && state.mode === "ccm") return Buffer.alloc(0);
  const [last, tag] = native.finishCipher(
    handle,
    state.isAuthenticated && state.encrypts ? (state.tagLength ?? FULL_TAG) : 0,
  );
  if (tag.length > 0) state.tag = tag;
  return last;
}

/** @type {ThisType<any> & Record<string, (...values: any[]) => unknown>} */
const SHARED = {
  update(data, inputEncoding, outputEncoding) {
    const bytes = dataOf(data, inputEncoding);
    const decoder = decoderFor(this[STATE], outputEncoding);
    const output = transform(this[STATE], bytes);
    return decoder ? decoder.write(output) : output;
  },

  final(outputEncoding) {
    const decoder = decoderFor(this[STATE], outputEncoding);
    const output = finish(this[STATE]);
    return decoder ? decoder.end(output) : output;
  },

  setAutoPadding(autoPadding) {
    if (!native.setPadding(this[STATE].handle, autoPadding ? 1 : 0)) refuseState("setAutoPadding");
    return this;
  },

  setAAD(buffer, options) {
    const state = this[STATE];
    const bytes = bytesOf(buffer, "aadbuf", options?.encoding);
    const length = sizeOption(options, "plaintextLength");
    if (state.mode === "ccm" && !state.isFinished) {
      if (length === undefined)
        fail("ERR_MISSING_ARGS", "options.plaintextLength required for CCM mode with AAD", TypeError);
      checkLength(state, length);
      if (!native.setMessageLength(state.handle, length)) refuseState("setAAD");
    }
    if (!state.isAuthenticated || !native.addAssociatedData(state.handle, bytes)) refuseState("setAAD");
    return this;
  },

  _transform(chunk, encoding, callback) {
    this.push(transform(this[STATE], dataOf(chunk, encoding)));
    callback();
  },

  _flush(callback) {
    try {
      this.push(finish(this[STATE]));
    } catch (error) {
      return callback(error);
    }
    return callback();
  },
};

/** @type {(this: any, cipher: string, key: unknown, iv: unknown, options?: object) => any} */
function Cipheriv(cipher, key, iv, options) {
  if (!(this instanceof Cipheriv)) return createCipheriv(cipher, key, iv, options);
  return begin(this, true, cipher, key, iv, options);
}

/** @type {(this: any, cipher: string, key: unknown, iv: unknown, options?: object) => any} */
function Decipheriv(cipher, key, iv, options) {
  if (!(this instanceof Decipheriv)) return createDecipheriv(cipher, key, iv, options);
  return begin(this, false, cipher, key, iv, options);
}

/** @type {(cipher: string, key: unknown, iv: unknown, options?: object) => any} */
const createCipheriv = (...inputs) => Reflect.construct(Cipheriv, inputs);

/** @type {typeof createCipheriv} */
const createDecipheriv = (...inputs) => Reflect.construct(Decipheriv, inputs);

/** @this {any} */
function getAuthTag() {
  return Buffer.from(this[STATE].tag ?? refuseState("getAuthTag"));
}

/** @type {(this: any, buffer: unknown, encoding?: string) => unknown} */
function setAuthTag(buffer, encoding) {
  const state = this[STATE];
  const tag = bytesOf(buffer, "buffer", encoding);
  if (!state.isAuthenticated || state.isFinished || state.tag) refuseState("setAuthTag");
  if (state.tagLength === undefined ? !GCM_TAGS.includes(tag.length) : tag.length !== state.tagLength)
    refuseTag(tag.length);
  if (state.tagLength === undefined && tag.length !== FULL_TAG) {
    const message =
      "Using AES-GCM authentication tags of less than 128 bits without specifying the authTagLength option when " +
      "initializing decryption is deprecated.";
    deprecated(message, "DEP0182");
  }
  if (!native.setTag(state.handle, tag)) refuseState("setAuthTag");
  state.tag = tag;
  return this;
}

defineLazyStream(Cipheriv, "Transform", { ...SHARED, getAuthTag });
defineLazyStream(Decipheriv, "Transform", { ...SHARED, setAuthTag });

/**
 * @param {string | number} nameOrNid
 * @param {any} [options] Lengths to try.
 * @returns {object | undefined}
 */
function getCipherInfo(nameOrNid, options = {}) {
  if (typeof nameOrNid === "number") validateInteger(nameOrNid, "nameOrNid", -INT32_MAX - 1, INT32_MAX);
  else if (typeof nameOrNid !== "string") refuseType("nameOrNid", ["string", "number"], nameOrNid);
  validateObject(options, "options");
  for (const name of ["keyLength", "ivLength"]) {
    if (options[name] !== undefined) validateInteger(options[name], `options.${name}`, -INT32_MAX - 1, INT32_MAX);
  }
  const [mode, name, nid, blockSize, usualIvLength, usualKeyLength] = native.describeCipher(nameOrNid) ?? [];
  if (!name) return undefined;
  const { keyLength = usualKeyLength, ivLength = usualIvLength } = options;
  if (keyLength !== usualKeyLength || ivLength !== usualIvLength) {
    if (![keyLength, ivLength].every((length) => length >= 0 && length <= 1024)) return undefined;
    const key = native.fillRandomly(Buffer.alloc(keyLength));
    if (typeof native.openCipher(name, true, key, Buffer.alloc(ivLength), 0) === "string") return undefined;
  }
  return {
    mode,
    name: name.toLowerCase(),
    nid,
    ...(mode !== "stream" && { blockSize }),
    ...(ivLength && { ivLength }),
    keyLength,
  };
}

/** @type {() => string[]} */
const getCiphers = () =>
  native.cipherNames().filter((/** @type {string} */ name) => native.describeCipher(name)?.at(-1));

module.exports = { Cipheriv, Decipheriv, createCipheriv, createDecipheriv, getCipherInfo, getCiphers };
