// SubtleCrypto: the steps that its methods share, whatever the algorithm. The algorithms load on first use.
"use strict";

const { Buffer } = require("buffer");
const { fail } = require("internal/crypto/common");
const { checkReceiver, defineInterface, refuseConstruction } = require("internal/crypto/web/interface");
const { ensure } = require("internal/crypto/web/work");
const { defineHidden } = require("internal/lazy");

const ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th"];

const algorithms = () => require("internal/crypto/web/normalize");
/** @type {() => any} */
const keys = () => require("internal/crypto/web/keys");
const converters = () => require("internal/crypto/web/arguments").CONVERTERS;

/** @type {(given: unknown, operation: string) => any} */
const normalize = (given, operation) => algorithms().normalize(given, operation);

/** @type {(result: any) => unknown} Bytes leave as an ArrayBuffer that holds nothing else. */
function present(result) {
  if (!(result instanceof Buffer)) return result;
  return result.length === result.buffer.byteLength ? result.buffer : new Uint8Array(result).buffer;
}

/**
 * @param {any} algorithm
 * @param {string} operation
 * @param {string} usage
 * @param {any} key
 * @param {...unknown} inputs
 * @returns {Promise<any>}
 */
function useKey(algorithm, operation, usage, key, ...inputs) {
  const isDerivation = operation === "deriveBits";
  const refusal = isDerivation ? `baseKey does not have ${usage} usage` : `Unable to use this key to ${usage}`;
  ensure(key.algorithm.name === algorithm.name, "InvalidAccessError", "Key algorithm mismatch");
  ensure(key.usages.includes(usage), "InvalidAccessError", refusal);
  return algorithms().apply(algorithm, operation, key, ...inputs);
}

/** @type {(operation: string) => Function} */
const keyed =
  (operation) => (/** @type {unknown} */ algorithm, /** @type {unknown} */ key, /** @type {unknown} */ data) =>
    useKey(normalize(algorithm, operation), operation, operation, key, data);

/** @type {(given: unknown, own: string, fallback: string) => [any, string]} Most ciphers wrap by encrypting. */
function normalizeWrapping(given, own, fallback) {
  try {
    return [normalize(given, own), own];
  } catch {
    return [normalize(given, fallback), fallback];
  }
}

/** @type {(bytes: Buffer) => unknown} */
function parseJwk(bytes) {
  try {
    return converters().jwk(JSON.parse(bytes.toString()), "The wrapped key");
  } catch {
    return ensure(false, "DataError", "Invalid wrapped JWK key");
  }
}

const lacksEncapsulation = () => ensure(false, "NotSupportedError", "ML-KEM is not available: OpenSSL 3.0 lacks it");

/** @type {Record<string, [string, Function]>} The types of each method's arguments, and what it does with them. */
const METHODS = {
  encrypt: ["algorithm key bytes", keyed("encrypt")],
  decrypt: ["algorithm key bytes", keyed("decrypt")],
  sign: ["algorithm key bytes", keyed("sign")],
  verify: [
    "algorithm key bytes bytes",
    (/** @type {any[]} */ ...[algorithm, key, signature, data]) =>
      useKey(normalize(algorithm, "verify"), "verify", "verify", key, data, signature),
  ],
  digest: [
    "algorithm bytes",
    (/** @type {any[]} */ ...[algorithm, data]) => algorithms().apply(normalize(algorithm, "digest"), "digest", data),
  ],
  generateKey: [
    "algorithm boolean usages",
    (/** @type {any[]} */ ...[algorithm, ...rest]) => keys().generateKey(normalize(algorithm, "generateKey"), ...rest),
  ],
  deriveKey: [
    "algorithm key algorithm boolean usages",
    async (/** @type {any[]} */ ...[given, key, derivedType, ...rest]) => {
      const algorithm = normalize(given, "deriveBits");
      const derived = normalize(derivedType, "importKey");
      const length = algorithms().apply(normalize(derivedType, "keyLength"), "keyLength");
      return keys().importKey(
        "raw-secret",
        await useKey(algorithm, "deriveBits", "deriveKey", key, length),
        derived,
        ...rest,
      );
    },
  ],
  deriveBits: [
    "algorithm key length",
    (/** @type {any[]} */ ...[algorithm, key, length]) =>
      useKey(normalize(algorithm, "deriveBits"), "deriveBits", "deriveBits", key, length),
  ],
  importKey: [
    "format any algorithm boolean usages",
    (/** @type {any[]} */ ...[format, data, algorithm, ...rest]) => {
      const converted = converters()[format === "jwk" ? "jwk" : "bytes"](
        data,
        "Failed to execute 'importKey' on 'SubtleCrypto': 2nd argument",
      );
      return keys().importKey(format, converted, normalize(algorithm, "importKey"), ...rest);
    },
  ],
  exportKey: ["format key", (/** @type {any[]} */ ...[format, key]) => keys().exportKey(format, key)],
  wrapKey: [
    "format key key algorithm",
    (/** @type {any[]} */ ...[format, key, wrappingKey, given]) => {
      const [algorithm, operation] = normalizeWrapping(given, "wrapKey", "encrypt");
      let bytes = keys().exportKey(format, key);
      if (format === "jwk") {
        // AES-KW takes only whole blocks of 8 bytes, and JSON may end in spaces.
        const text = JSON.stringify(bytes);
        bytes = Buffer.from(operation === "wrapKey" ? text.padEnd(Math.ceil(text.length / 8) * 8) : text);
      }
      return useKey(algorithm, operation, "wrapKey", wrappingKey, bytes);
    },
  ],
  unwrapKey: [
    "format bytes key algorithm algorithm boolean usages",
    async (/** @type {any[]} */ ...[format, wrapped, key, given, unwrappedType, ...rest]) => {
      const [algorithm, operation] = normalizeWrapping(given, "unwrapKey", "decrypt");
      const unwrapped = normalize(unwrappedType, "importKey");
      const bytes = await useKey(algorithm, operation, "unwrapKey", key, wrapped);
      return keys().importKey(format, format === "jwk" ? parseJwk(bytes) : bytes, unwrapped, ...rest);
    },
  ],
  getPublicKey: [
    "key usages",
    (/** @type {any[]} */ ...[{ type, material, algorithm }, usages]) => {
      ensure(
        type === "private",
        type === "secret" ? "NotSupportedError" : "InvalidAccessError",
        "key must be a private key",
      );
      return keys().adopt({ type: "public", material }, algorithm, true, usages);
    },
  ],
  encapsulateBits: ["algorithm key", lacksEncapsulation],
  encapsulateKey: ["algorithm key algorithm boolean usages", lacksEncapsulation],
  decapsulateBits: ["algorithm key bytes", lacksEncapsulation],
  decapsulateKey: ["algorithm key bytes algorithm boolean usages", lacksEncapsulation],
};

/** @type {(operation: string, algorithm: unknown, extra: any) => boolean} Throws for some that it lacks. */
function isSupported(operation, algorithm, extra) {
  const { ALGORITHMS, apply } = algorithms();
  const hasExtra = extra !== undefined && extra !== null;
  if (operation === "exportKey" || operation === "getPublicKey") {
    const name = (Object(algorithm).name ?? algorithm).toLowerCase();
    const row = ALGORITHMS[Object.keys(ALGORITHMS).find((each) => each.toLowerCase() === name) ?? ""];
    return Boolean(operation === "exportKey" ? row.generateKey : row.keyType);
  }
  if (operation === "wrapKey" || operation === "unwrapKey") {
    const wraps = operation === "wrapKey";
    normalizeWrapping(algorithm, operation, wraps ? "encrypt" : "decrypt");
    return !hasExtra || isSupported(wraps ? "exportKey" : "importKey", extra, undefined);
  }
  if (operation === "deriveKey") {
    return (
      normalize(extra, "importKey") &&
      isSupported("deriveBits", algorithm, apply(normalize(extra, "keyLength"), "keyLength"))
    );
  }
  const normalized = Object.hasOwn(METHODS, operation) && normalize(algorithm, operation);
  if (operation === "generateKey") apply(normalized, operation);
  return operation === "deriveBits" && !normalized.public ? hasExtra && extra % 8 === 0 : Boolean(normalized);
}

class SubtleCrypto {
  constructor() {
    refuseConstruction();
  }

  /**
   * @param {string} operation
   * @param {unknown} algorithm
   * @param {unknown} [lengthOrAdditionalAlgorithm]
   */
  static supports(operation, algorithm, lengthOrAdditionalAlgorithm = null) {
    checkReceiver(this === SubtleCrypto, "SubtleCrypto constructor");
    try {
      return isSupported(`${operation}`, algorithm, lengthOrAdditionalAlgorithm);
    } catch {
      return false;
    }
  }
}

const subtle = Object.create(SubtleCrypto.prototype);

for (const [name, [signature, run]] of Object.entries(METHODS)) {
  const types = signature.split(" ");
  const required = types.filter((type) => type !== "length").length;
  const prefix = `Failed to execute '${name}' on 'SubtleCrypto':`;
  const { [name]: method } = {
    async [name](/** @type {unknown[]} */ ...given) {
      checkReceiver(this === subtle, "SubtleCrypto");
      if (given.length < required) {
        fail(
          "ERR_MISSING_ARGS",
          `${prefix} ${required} arguments required, but only ${given.length} present.`,
          TypeError,
        );
      }
      return present(
        await run(
          ...types.map((type, index) => converters()[type](given[index], `${prefix} ${ORDINALS[index]} argument`)),
        ),
      );
    },
  };
  defineHidden(SubtleCrypto.prototype, name, Object.defineProperty(method, "length", { value: required }));
}
defineInterface(SubtleCrypto);

/** @type {(state: object, algorithm: unknown, extractable: unknown, usages: unknown) => object} For `toCryptoKey`. */
function adoptKey(state, algorithm, extractable, usages) {
  const normalized = normalize(converters().algorithm(algorithm, "algorithm"), "importKey");
  return keys().adopt(state, normalized, Boolean(extractable), converters().usages(usages, "keyUsages"));
}

module.exports = { SubtleCrypto, adoptKey, subtle };
