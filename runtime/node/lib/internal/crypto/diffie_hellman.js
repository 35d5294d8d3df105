// DiffieHellman and DiffieHellmanGroup: key agreement modulo a prime.
"use strict";

const native = require("native:crypto");
const { Buffer } = require("buffer");
const {
  BYTE_TYPES,
  INT32_MAX,
  bytesOf,
  encode,
  fail,
  fromInteger,
  isBytes,
  toBigInt,
} = require("internal/crypto/common");
const { refuseType, validateInteger, validateString } = require("internal/validate");

const STATE = Symbol("state");
const USUAL_GENERATOR = 2;
const GROUP_BITS = new Map(
  Object.entries({
    modp1: 768,
    modp2: 1024,
    modp5: 1536,
    modp14: 2048,
    modp15: 3072,
    modp16: 4096,
    modp17: 6144,
    modp18: 8192,
  }),
);

/** @type {(name: string) => Buffer} */
const groupPrime = (name) =>
  native.groupPrime(
    undefined,
    GROUP_BITS.get(name.toLowerCase()) ?? fail("ERR_CRYPTO_UNKNOWN_DH_GROUP", "Unknown DH group"),
  );

/** @type {(value: unknown, name: string, encoding?: string) => Buffer} A copy, without leading zeros. */
function numberOf(value, name, encoding) {
  const bytes = bytesOf(value, name, encoding);
  const first = bytes.findIndex((byte) => byte !== 0);
  return Buffer.from(bytes.subarray(first < 0 ? bytes.length : first));
}

/**
 * @param {any} target
 * @param {Buffer} prime
 * @param {Buffer} generator
 */
function begin(target, prime, generator) {
  Object.defineProperty(target, STATE, { value: { prime, generator } });
  // Testing the prime is slow, and few programs ask.
  /** @type {number | undefined} */
  let faults;
  const get = () => (faults ??= native.checkGroup(undefined, prime, generator));
  Object.defineProperty(target, "verifyError", { get, enumerable: true });
}

/** @type {(this: any, sizeOrKey: any, keyEncoding?: any, generator?: any, generatorEncoding?: string) => any} */
function DiffieHellman(sizeOrKey, keyEncoding, generator, generatorEncoding) {
  if (!(this instanceof DiffieHellman))
    return createDiffieHellman(sizeOrKey, keyEncoding, generator, generatorEncoding);
  const types = ["number", "string", ...BYTE_TYPES];
  if (typeof sizeOrKey === "number") validateInteger(sizeOrKey, "sizeOrKey", -INT32_MAX - 1, INT32_MAX);
  else if (typeof sizeOrKey !== "string" && !isBytes(sizeOrKey)) refuseType("sizeOrKey", types, sizeOrKey);
  if (keyEncoding && keyEncoding !== "buffer" && !Buffer.isEncoding(keyEncoding)) {
    [keyEncoding, generator, generatorEncoding] = [undefined, keyEncoding, generator];
  }
  generator ||= USUAL_GENERATOR;
  if (typeof generator === "number") validateInteger(generator, "generator", -INT32_MAX - 1, INT32_MAX);
  else if (typeof generator !== "string" && !isBytes(generator)) refuseType("generator", types, generator);
  const base =
    typeof generator === "number"
      ? fromInteger(Math.max(generator, 0))
      : numberOf(generator, "generator", generatorEncoding);
  if (toBigInt(base) < 2n) fail("ERR_OSSL_DH_BAD_GENERATOR", "error:02800065:Diffie-Hellman routines::bad generator");
  if (typeof sizeOrKey !== "number")
    return begin(this, numberOf(sizeOrKey, "sizeOrKey", keyEncoding || undefined), base);
  if (typeof generator !== "number") refuseType("generator", "number", generator);
  return begin(this, native.generateGroup(undefined, sizeOrKey, generator), base);
}

/** @type {(this: any, name: string) => any} */
function DiffieHellmanGroup(name) {
  if (!(this instanceof DiffieHellmanGroup)) return createDiffieHellmanGroup(name);
  validateString(name, "name");
  return begin(this, groupPrime(name), Buffer.of(USUAL_GENERATOR));
}

/** @type {(...inputs: unknown[]) => any} */
const createDiffieHellman = (...inputs) => Reflect.construct(DiffieHellman, inputs);

/** @type {(name: string) => any} */
const createDiffieHellmanGroup = (name) => Reflect.construct(DiffieHellmanGroup, [name]);

/** @type {(key: Buffer | undefined, kind: string) => Buffer} */
const present = (key, kind) =>
  key ?? fail("ERR_CRYPTO_INVALID_STATE", `No ${kind} key - did you forget to generate one?`);

/** @type {ThisType<any> & Record<string, (...values: any[]) => unknown>} */
const SHARED = {
  generateKeys(encoding) {
    const state = this[STATE];
    [state.privateKey, state.publicKey] = native.groupKeys(undefined, state.prime, state.generator, state.privateKey);
    return this.getPublicKey(encoding);
  },

  computeSecret(key, inputEncoding, outputEncoding) {
    const { prime, generator, privateKey } = this[STATE];
    const other = bytesOf(key, "key", inputEncoding);
    if (!privateKey) fail("ERR_CRYPTO_INVALID_STATE", "Cannot compute shared secret without a private key");
    return encode(native.groupSecret(undefined, prime, generator, privateKey, other), outputEncoding);
  },

  getPrime(encoding) {
    return encode(Buffer.from(this[STATE].prime), encoding);
  },

  getGenerator(encoding) {
    return encode(Buffer.from(this[STATE].generator), encoding);
  },

  getPublicKey(encoding) {
    return encode(Buffer.from(present(this[STATE].publicKey, "public")), encoding);
  },

  getPrivateKey(encoding) {
    return encode(Buffer.from(present(this[STATE].privateKey, "private")), encoding);
  },
};

/** @type {typeof SHARED} */
const SETTERS = {
  setPublicKey(key, encoding) {
    this[STATE].publicKey = Buffer.from(bytesOf(key, "key", encoding));
    return this;
  },

  setPrivateKey(key, encoding) {
    this[STATE].privateKey = numberOf(key, "key", encoding);
    return this;
  },
};
Object.assign(DiffieHellmanGroup.prototype, SHARED);
Object.assign(DiffieHellman.prototype, SHARED, SETTERS);

module.exports = {
  DiffieHellman,
  DiffieHellmanGroup,
  createDiffieHellman,
  createDiffieHellmanGroup,
  getDiffieHellman: createDiffieHellmanGroup,
  groupPrime,
};
