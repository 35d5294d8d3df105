// Web Crypto's algorithms with secret keys. See normalize.js for the form of a row, and keys.js for its other fields.
"use strict";

const native = require("native:crypto");
const { Buffer } = require("buffer");
const { toBigInt } = require("internal/crypto/common");
const DIGESTS = /** @type {Record<string, any>} */ (require("internal/crypto/web/digests"));
const { ensure, work } = require("internal/crypto/web/work");

/** @typedef {(algorithm: any, key: any, data: Buffer, encrypts: boolean) => Promise<Buffer>} Transform */

const AES_BITS = [128, 192, 256];
const BLOCK = 16;
const CIPHER_USAGES = ["encrypt", "decrypt", "wrapKey", "unwrapKey"];
const KEY_WRAP_IV = Buffer.alloc(8, 0xa6); // By RFC 3394.

/** @type {(key: any, mode: string) => string} */
const aesName = (key, mode) => `aes-${key.material.length * 8}-${mode}`;

/** @type {(members: string, transform: Transform, forward?: string, back?: string) => object} */
const bothWays = (members, transform, forward = "encrypt", back = "decrypt") => ({
  [forward]: [members, (/** @type {[any, any, Buffer]} */ ...inputs) => transform(...inputs, true)],
  [back]: [members, (/** @type {[any, any, Buffer]} */ ...inputs) => transform(...inputs, false)],
});

/** @type {Transform} Only the counter's last `length` bits count up, and they wrap around. */
async function counterMode({ counter, length }, key, data, encrypts) {
  const period = 1n << BigInt(length);
  const start = toBigInt(counter);
  ensure(BigInt(Math.ceil(data.length / BLOCK)) <= period, "OperationError", "The counter would repeat");
  const split = Math.min(Number(period - (start % period)) * BLOCK, data.length);
  /** @type {(iv: Buffer, part: Buffer) => Promise<Buffer>} */
  const run = (iv, part) => work("cipher", aesName(key, "ctr"), encrypts, key.material, iv, part);
  if (split === data.length) return run(counter, data);
  const wrapped = Buffer.from((start - (start % period)).toString(16).padStart(2 * BLOCK, "0"), "hex");
  return Buffer.concat(await Promise.all([run(counter, data.subarray(0, split)), run(wrapped, data.subarray(split))]));
}

/** @type {(nameOf: (key: any) => string, tagLengths: number[], isGoodIv: (size: number) => boolean) => object} */
const authenticated = (nameOf, tagLengths, isGoodIv) => ({
  ...bothWays(
    "iv:bytes additionalData:bytes? tagLength:uint8?",
    ({ iv, additionalData, tagLength = 128 }, key, data, encrypts) => {
      ensure(encrypts || data.length >= tagLength / 8, "OperationError", "The provided data is too small.");
      return work("cipher", nameOf(key), encrypts, key.material, iv, data, tagLength / 8, additionalData);
    },
  ),
  check(/** @type {any} */ { name, iv, tagLength = 128 }) {
    ensure(tagLengths.includes(tagLength), "OperationError", `${tagLength} is not a valid ${name} tag length`);
    ensure(!iv || isGoodIv(iv.length), "OperationError", `algorithm.iv has a length that ${name} does not allow`);
  },
});

/** @type {(algorithm: any) => number} */
function aesBits({ length }) {
  ensure(AES_BITS.includes(length), "OperationError", "AES key length must be 128, 192, or 256 bits");
  return length;
}

/** @type {(mode: string, operations: object) => object} */
const aes = (mode, operations) => ({
  usages: { secret: CIPHER_USAGES },
  generateKey: ["length:uint16", aesBits],
  keyLength: ["length:uint16", aesBits],
  importKey: [
    "",
    (/** @type {any} */ { name }, /** @type {Buffer} */ bytes) => {
      ensure(AES_BITS.includes(bytes.length * 8), "DataError", "Invalid key length");
      return { name, length: bytes.length * 8 };
    },
  ],
  jwkAlgorithm: (/** @type {any} */ { length }) => `A${length}${mode}`,
  ...operations,
});

/**
 * @param {string} label What its dictionaries are called.
 * @param {string} members Of a key.
 * @param {(algorithm: any) => number} usualBits
 * @param {string} signMembers
 * @param {(algorithm: any, key: any, data: Buffer) => Promise<Buffer>} sign
 * @returns {object}
 */
function mac(label, members, usualBits, signMembers, sign) {
  const bits = (/** @type {any} */ algorithm) => algorithm.length ?? usualBits(algorithm);
  return {
    usages: { secret: ["sign", "verify"] },
    check(/** @type {any} */ { length, outputLength = 0 }, /** @type {string} */ operation) {
      const isNew = operation === "generateKey";
      const subject = `${label}${isNew ? "KeyGen" : "Import"}Params.length`;
      ensure(length !== 0, isNew ? "OperationError" : "DataError", `${subject} cannot be 0`);
      ensure((length ?? 0) % 8 === 0, "NotSupportedError", `Unsupported ${subject}`);
      ensure(outputLength % 8 === 0, "NotSupportedError", `Unsupported ${label}Params outputLength`);
    },
    generateKey: [members, bits],
    keyLength: [members, bits],
    importKey: [
      members,
      (/** @type {any} */ { name, hash, length }, /** @type {Buffer} */ bytes) => {
        ensure(bytes.length > 0, "DataError", "Zero-length key is not supported");
        ensure(length === undefined || length === bytes.length * 8, "DataError", "Invalid key length");
        return { name, length: bytes.length * 8, ...(hash && { hash }) };
      },
    ],
    sign: [signMembers, sign],
    verify: [
      signMembers,
      async (
        /** @type {any} */ algorithm,
        /** @type {any} */ key,
        /** @type {Buffer} */ data,
        /** @type {Buffer} */ signature,
      ) => signature.length > 0 && native.areEqual(await sign(algorithm, key, data), signature),
    ],
  };
}

/** @type {(strength: number) => object} */
const kmac = (strength) => ({
  ...mac(
    "Kmac",
    "length:uint32?",
    () => strength,
    "outputLength:uint32 customization:bytes?",
    (algorithm, key, data) =>
      work(
        "mac",
        algorithm.name,
        ["size", algorithm.outputLength / 8, "custom", algorithm.customization],
        key.material,
        data,
      ),
  ),
  jwkAlgorithm: () => `K${strength}`,
  lacksPlainRaw: true,
});

/** @type {(members: string, parameters: (algorithm: any, secret: Buffer) => unknown[]) => object} */
const derivation = (members, parameters) => ({
  usages: { secret: ["deriveKey", "deriveBits"] },
  importKey: ["", (/** @type {any} */ { name }) => ({ name })],
  keyLength: ["", () => null],
  check: (/** @type {any} */ { iterations }) => ensure(iterations !== 0, "OperationError", "iterations cannot be zero"),
  deriveBits: [
    members,
    (/** @type {any} */ algorithm, /** @type {any} */ key, /** @type {number} */ length) => {
      ensure(length !== null, "OperationError", "length cannot be null");
      ensure(length % 8 === 0, "OperationError", "length must be a multiple of 8");
      const all = ["digest", algorithm.hash.name, "salt", algorithm.salt, ...parameters(algorithm, key.material)];
      return work("derive", algorithm.name, all, length / 8);
    },
  ],
});

module.exports = {
  "AES-CTR": aes("CTR", {
    ...bothWays("counter:bytes length:uint8", counterMode),
    check(/** @type {any} */ { counter, length }) {
      ensure(!counter || counter.length === BLOCK, "OperationError", "algorithm.counter must contain exactly 16 bytes");
      ensure(
        !counter || (length > 0 && length <= 128),
        "OperationError",
        "AES-CTR algorithm.length must be between 1 and 128",
      );
    },
  }),
  "AES-CBC": aes("CBC", {
    ...bothWays("iv:bytes", ({ iv }, key, data, encrypts) =>
      work("cipher", aesName(key, "cbc"), encrypts, key.material, iv, data),
    ),
    check: (/** @type {any} */ { iv }) =>
      ensure(!iv || iv.length === BLOCK, "OperationError", "algorithm.iv must contain exactly 16 bytes"),
  }),
  "AES-GCM": aes(
    "GCM",
    authenticated(
      (key) => aesName(key, "gcm"),
      [32, 64, 96, 104, 112, 120, 128],
      (size) => size > 0,
    ),
  ),
  "AES-OCB": aes("OCB", {
    ...authenticated(
      (key) => aesName(key, "ocb"),
      [64, 96, 128],
      (size) => size > 0 && size < BLOCK,
    ),
    lacksPlainRaw: true,
  }),
  "AES-KW": aes("KW", {
    usages: { secret: ["wrapKey", "unwrapKey"] },
    ...bothWays(
      "",
      (_, key, data, encrypts) => {
        ensure(data.length > 0, "OperationError", "The provided data is too small.");
        return work("cipher", `id-aes${key.material.length * 8}-wrap`, encrypts, key.material, KEY_WRAP_IV, data);
      },
      "wrapKey",
      "unwrapKey",
    ),
  }),
  "ChaCha20-Poly1305": {
    ...authenticated(
      () => "chacha20-poly1305",
      [128],
      (size) => size === 12,
    ),
    usages: { secret: CIPHER_USAGES },
    generateKey: ["", () => 256],
    keyLength: ["", () => 256],
    importKey: [
      "",
      (/** @type {any} */ { name }, /** @type {Buffer} */ bytes) => {
        ensure(bytes.length === 32, "DataError", "Invalid key length");
        return { name };
      },
    ],
    jwkAlgorithm: () => "C20P",
    lacksPlainRaw: true,
  },
  HMAC: {
    ...mac(
      "Hmac",
      "hash:hash length:uint32?",
      ({ hash }) => DIGESTS[hash.name].blockBits,
      "",
      (_, key, data) => work("mac", "HMAC", ["digest", key.algorithm.hash.name], key.material, data),
    ),
    jwkAlgorithm: (/** @type {any} */ { hash }) =>
      hash.name.startsWith("SHA-") ? `HS${hash.name.slice(4)}` : undefined,
  },
  KMAC128: kmac(128),
  KMAC256: kmac(256),
  HKDF: derivation("hash:hash salt:bytes info:bytes", ({ info }, secret) => ["key", secret, "info", info]),
  PBKDF2: derivation("hash:hash salt:bytes iterations:uint32", ({ iterations }, secret) => [
    "pass",
    secret,
    "iter",
    iterations,
    "pkcs5",
    1,
  ]),
};
