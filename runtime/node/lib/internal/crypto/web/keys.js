// Generating, importing and exporting the keys of Web Crypto. An algorithm's row gives:
//   usages        those allowed, for each type of key
//   keyType       OpenSSL's name for its key pairs; a row without one has secret keys
//   generateKey   the bits of a new secret, or OpenSSL's parameters for a new pair
//   importKey     checks the material, and gives the key's `algorithm`
//   jwkAlgorithm  the "alg" of a JWK, if it has one
//   lacksPlainRaw whether its raw format is only called "raw-secret"
"use strict";

const native = require("native:crypto");
const { Buffer } = require("buffer");
const { multiply } = require("internal/crypto/ecdh");
const { CURVES, readJwk, writeJwk } = require("internal/crypto/jwk");
const { makeCryptoKey } = require("internal/crypto/web/crypto_key");
const { webError } = require("internal/crypto/web/interface");
const { ALGORITHMS, apply } = require("internal/crypto/web/normalize");
const { ensure, work } = require("internal/crypto/web/work");

/** @typedef {import("internal/crypto/brands").KeyState} KeyState */

/** @type {(row: any) => boolean} The secret of a derivation is only ever imported. */
const isDerivation = (row) => !row.generateKey;

/** @type {(name: string, usages: string[], allowed: string[]) => void} */
function checkUsages(name, usages, allowed) {
  const article = name === "HMAC" ? "" : /^(PBKDF2|HKDF|ChaCha)/.test(name) ? "a " : "an ";
  ensure(
    usages.every((usage) => allowed.includes(usage)),
    "SyntaxError",
    `Unsupported key usage for ${article}${name} key`,
  );
}

/**
 * @param {KeyState} state
 * @param {any} algorithm Normalized for importKey or generateKey.
 * @param {boolean} extractable
 * @param {string[]} usages
 * @returns {object}
 */
function adopt({ type, material }, algorithm, extractable, usages) {
  const { name } = algorithm;
  const row = ALGORITHMS[name];
  ensure(row.usages[type], "NotSupportedError", "Unrecognized algorithm name");
  checkUsages(name, usages, row.usages[type]);
  ensure(!extractable || !isDerivation(row), "SyntaxError", `${name} keys are not extractable`);
  ensure(type === "secret" || native.describeKey(material)[0] === row.keyType, "DataError", "Invalid key type");
  const described = apply(algorithm, "importKey", material, type);
  ensure(type === "public" || usages.length > 0, "SyntaxError", `Usages cannot be empty when importing a ${type} key.`);
  return makeCryptoKey({ type, material, algorithm: described, extractable, usages });
}

/** @type {(algorithm: any, extractable: boolean, usages: string[]) => Promise<object>} */
async function generateKey(algorithm, extractable, usages) {
  const row = ALGORITHMS[algorithm.name];
  checkUsages(algorithm.name, usages, Object.values(row.usages).flat());
  const plan = apply(algorithm, "generateKey");
  /** @type {(type: string) => string[]} */
  const usagesOf = (type) => usages.filter((usage) => row.usages[type].includes(usage));
  ensure(
    usagesOf(row.keyType ? "private" : "secret").length > 0,
    "SyntaxError",
    "Usages cannot be empty when creating a key.",
  );
  if (!row.keyType)
    return adopt({ type: "secret", material: await work("randomBytes", plan / 8) }, algorithm, extractable, usages);
  const material = await work("generateKey", row.keyType, plan);
  return {
    publicKey: adopt({ type: "public", material }, algorithm, true, usagesOf("public")),
    privateKey: adopt({ type: "private", material }, algorithm, extractable, usagesOf("private")),
  };
}

/** @type {(row: any, type: string) => string[]} */
function formatsOf(row, type) {
  if (type === "secret")
    return ["raw-secret", ...(row.lacksPlainRaw ? [] : ["raw"]), ...(isDerivation(row) ? [] : ["jwk"])];
  if (type === "private") return ["pkcs8", "jwk"];
  return row.keyType === "RSA" ? ["spki", "jwk"] : ["spki", "jwk", "raw", "raw-public"];
}

/** @type {(jwk: any, algorithm: any, extractable: boolean, usages: string[]) => void} */
function checkJwk(jwk, { name, namedCurve }, extractable, usages) {
  const row = ALGORITHMS[name];
  const kty = !row.keyType ? "oct" : ["RSA", "EC"].includes(row.keyType) ? row.keyType : "OKP";
  ensure(jwk.kty !== undefined, "DataError", "Invalid keyData");
  ensure(jwk.kty === kty, "DataError", 'Invalid JWK "kty" Parameter');
  ensure(kty !== "EC" || jwk.crv === namedCurve, "DataError", 'JWK "crv" does not match the requested algorithm');
  ensure(kty !== "OKP" || jwk.crv === name, "DataError", 'JWK "crv" Parameter and algorithm name mismatch');
  const isRightUse = usages.length === 0 || jwk.use === undefined || jwk.use === (row.sign ? "sig" : "enc");
  ensure(isRightUse, "DataError", 'Invalid JWK "use" Parameter');
  if (jwk.key_ops) {
    ensure(new Set(jwk.key_ops).size === jwk.key_ops.length, "DataError", "Duplicate key operation");
    ensure(
      usages.every((usage) => jwk.key_ops.includes(usage)),
      "DataError",
      "Key operations and usage mismatch",
    );
  }
  ensure(jwk.ext !== false || !extractable, "DataError", 'JWK "ext" Parameter and extractable mismatch');
}

/** @type {(format: string, data: any, algorithm: any, type: string) => unknown} */
function readMaterial(format, data, { name, namedCurve }, type) {
  if (type === "secret") return format === "jwk" ? Buffer.from(data.k, "base64url") : data;
  if (format === "spki" || format === "pkcs8") return native.readKey(undefined, data, format, type === "public");
  if (format !== "jwk")
    return native.assembleKey(undefined, ALGORITHMS[name].keyType, ["group", CURVES[namedCurve], "pub", data]);
  const handle = readJwk(data, type === "private");
  if (data.kty === "OKP" && !native.keyPart(handle, "pub").equals(Buffer.from(data.x, "base64url"))) {
    throw new Error("The public and private keys do not match");
  }
  return handle;
}

/** @type {(format: string, data: any, algorithm: any, extractable: boolean, usages: string[]) => object} */
function importKey(format, data, algorithm, extractable, usages) {
  const { name } = algorithm;
  const row = ALGORITHMS[name];
  const isPrivate = format === "pkcs8" || (format === "jwk" && data.d !== undefined);
  const type = !row.keyType ? "secret" : isPrivate ? "private" : "public";
  ensure(formatsOf(row, type).includes(format), "NotSupportedError", `Unable to import ${name} using ${format} format`);
  checkUsages(name, usages, row.usages[type]);
  if (format === "jwk") checkJwk(data, algorithm, extractable, usages);
  let material;
  try {
    material = readMaterial(format, data, algorithm, type);
  } catch (cause) {
    throw webError("DataError", "Invalid keyData", cause);
  }
  if (format === "jwk" && data.alg !== undefined) {
    const wanted = row.jwkAlgorithm?.(apply(algorithm, "importKey", material, type)) ?? data.alg;
    const isRight = data.alg === wanted || (data.alg === "EdDSA" && name.startsWith("Ed"));
    ensure(isRight, "DataError", 'JWK "alg" does not match the requested algorithm');
  }
  return adopt({ type, material }, algorithm, extractable, usages);
}

/** @type {(format: string, key: any) => any} A Buffer of its own, or a JWK. */
function exportKey(format, { type, material, algorithm, extractable, usages }) {
  const row = ALGORITHMS[algorithm.name];
  ensure(!isDerivation(row), "NotSupportedError", `${algorithm.name} key export is not supported`);
  ensure(extractable, "InvalidAccessError", "key is not extractable");
  const isOfOtherHalf = type !== "secret" && formatsOf(row, type === "public" ? "private" : "public").includes(format);
  const message = `Unable to export ${algorithm.name} ${type} key using ${format} format`;
  ensure(formatsOf(row, type).includes(format), isOfOtherHalf ? "InvalidAccessError" : "NotSupportedError", message);
  if (format === "jwk") {
    const alg = row.keyType === "EC" ? undefined : row.jwkAlgorithm?.(algorithm);
    const members = row.keyType
      ? writeJwk(material, type === "private")
      : { kty: "oct", k: material.toString("base64url") };
    return { key_ops: [...usages], ext: true, ...(alg && { alg }), ...members };
  }
  if (type === "secret") return Buffer.copyBytesFrom(material);
  if (format === "pkcs8" || row.keyType === "RSA")
    return native.writeKey(undefined, material, type === "private", format, false);
  // A point is always exported uncompressed, however it came.
  const curve = CURVES[algorithm.namedCurve];
  const point = curve ? multiply(curve, undefined, native.keyPart(material, "pub")) : native.keyPart(material, "pub");
  if (format !== "spki") return point;
  return native.writeKey(
    undefined,
    native.assembleKey(undefined, row.keyType, ["group", curve, "pub", point]),
    false,
    format,
    false,
  );
}

module.exports = { adopt, exportKey, generateKey, importKey };
