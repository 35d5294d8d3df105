// Web Crypto's algorithms with key pairs. See normalize.js for the form of a row, and keys.js for its other fields.
"use strict";

const native = require("native:crypto");
const { Buffer } = require("buffer");
const { toBigInt } = require("internal/crypto/common");
const { CURVES } = require("internal/crypto/jwk");
const { wrapKey } = require("internal/crypto/key_object");
const { ensure, later, work } = require("internal/crypto/web/work");

const SIGNING = { public: ["verify"], private: ["sign"] };
const AGREEING = { public: [], private: ["deriveKey", "deriveBits"] };
/** @type {Record<string, string>} */
const ECDSA_NAMES = { "P-256": "ES256", "P-384": "ES384", "P-521": "ES512" };
const PSS_PADDING = 6;
const OAEP_PADDING = 4;

/**
 * @param {string} members
 * @param {(algorithm: any, key: any) => any} optionsOf Those of crypto.sign, and `hash`.
 * @returns {object}
 */
function signing(members, optionsOf) {
  /** @type {(algorithm: any, key: any, data: Buffer, signature?: Buffer) => Promise<unknown>} */
  const run = (algorithm, key, data, signature) =>
    later((callback) => {
      const { sign, verify } = require("internal/crypto/signature");
      const options = { key: wrapKey(key.type, key.material), ...optionsOf(algorithm, key) };
      if (signature) verify(options.hash?.name, data, options, signature, callback);
      else sign(options.hash?.name, data, options, callback);
    });
  return { usages: SIGNING, sign: [members, run], verify: [members, run] };
}

/** @type {(algorithm: any, key: any, length: number | null) => Promise<Buffer>} */
async function agree({ public: other }, key, length) {
  ensure(other.type === "public", "InvalidAccessError", "algorithm.public must be a public key");
  ensure(key.type === "private", "InvalidAccessError", "baseKey must be a private key");
  ensure(other.algorithm.name === key.algorithm.name, "InvalidAccessError", "key algorithm mismatch");
  ensure(other.algorithm.namedCurve === key.algorithm.namedCurve, "InvalidAccessError", "Named curve mismatch");
  const secret = await work("agree", key.material, other.material);
  if (length === null) return secret;
  ensure(length <= secret.length * 8, "OperationError", "derived bit length is too small");
  const bits = Buffer.copyBytesFrom(secret, 0, Math.ceil(length / 8));
  if (length % 8 !== 0) bits[bits.length - 1] &= 0xff00 >> (length % 8);
  return bits;
}
const AGREEMENT = { usages: AGREEING, deriveBits: ["public:key", agree] };

/** @type {(jwkName: (bits: string) => string, operations: object) => object} */
const rsa = (jwkName, operations) => ({
  keyType: "RSA",
  generateKey: [
    "modulusLength:uint32 publicExponent:bytes hash:hash",
    (/** @type {any} */ { modulusLength, publicExponent }) => {
      const isSmall = toBigInt(publicExponent) < 2n ** 32n;
      ensure(isSmall, "OperationError", "The publicExponent must be equivalent to an unsigned 32-bit value");
      return ["bits", modulusLength, "e", [publicExponent]];
    },
  ],
  importKey: [
    "hash:hash",
    (/** @type {any} */ { name, hash }, /** @type {unknown} */ handle) => ({
      name,
      modulusLength: native.describeKey(handle)[1],
      publicExponent: new Uint8Array(native.keyPart(handle, "e")),
      hash,
    }),
  ],
  jwkAlgorithm: (/** @type {any} */ { hash }) =>
    hash.name.startsWith("SHA-") ? jwkName(hash.name.slice(4)) : undefined,
  ...operations,
});

/** @type {(direction: string) => unknown[]} */
const oaep = (direction) => [
  "label:bytes?",
  (/** @type {any} */ { label }, /** @type {any} */ key, /** @type {Buffer} */ data) => {
    const parameters = [
      "pad-mode",
      OAEP_PADDING,
      "digest",
      key.algorithm.hash.name,
      "oaep-label",
      label?.length ? label : undefined,
    ];
    return work("transform", key.material, direction, data, parameters);
  },
];

const ELLIPTIC = {
  keyType: "EC",
  check: (/** @type {any} */ { namedCurve = "P-256" }) =>
    ensure(Object.hasOwn(ECDSA_NAMES, namedCurve), "NotSupportedError", "Unrecognized namedCurve"),
  generateKey: ["namedCurve:text", (/** @type {any} */ { namedCurve }) => ["group", namedCurve]],
  importKey: [
    "namedCurve:text",
    (/** @type {any} */ { name, namedCurve }, /** @type {unknown} */ handle, /** @type {string} */ type) => {
      ensure(native.keyPart(handle, "group") === CURVES[namedCurve], "DataError", "Named curve mismatch");
      ensure(native.checkKey(undefined, handle, type === "private"), "DataError", "Invalid keyData");
      return { name, namedCurve };
    },
  ],
};

/** @type {(name: string, operations: object) => object} */
const octetPair = (name, operations) => ({
  keyType: name.toUpperCase(),
  generateKey: ["", () => []],
  importKey: ["", () => ({ name })],
  ...operations,
});

/** @type {(name: string, members: string) => object} */
const edwards = (name, members) =>
  octetPair(name, { ...signing(members, ({ context }) => ({ context })), jwkAlgorithm: () => name });

module.exports = {
  "RSASSA-PKCS1-v1_5": rsa(
    (bits) => `RS${bits}`,
    signing("", (_, key) => ({ hash: key.algorithm.hash })),
  ),
  "RSA-PSS": rsa(
    (bits) => `PS${bits}`,
    signing("saltLength:uint32", ({ saltLength }, key) => ({
      hash: key.algorithm.hash,
      padding: PSS_PADDING,
      saltLength,
    })),
  ),
  "RSA-OAEP": rsa((bits) => (bits === "1" ? "RSA-OAEP" : `RSA-OAEP-${bits}`), {
    usages: { public: ["encrypt", "wrapKey"], private: ["decrypt", "unwrapKey"] },
    encrypt: oaep("publicEncrypt"),
    decrypt: oaep("privateDecrypt"),
  }),
  ECDSA: {
    ...ELLIPTIC,
    ...signing("hash:hash", ({ hash }) => ({ hash, dsaEncoding: "ieee-p1363" })),
    jwkAlgorithm: (/** @type {any} */ { namedCurve }) => ECDSA_NAMES[namedCurve],
  },
  ECDH: { ...ELLIPTIC, ...AGREEMENT },
  Ed25519: edwards("Ed25519", ""),
  Ed448: edwards("Ed448", "context:bytes?"),
  X25519: octetPair("X25519", AGREEMENT),
  X448: octetPair("X448", AGREEMENT),
};
