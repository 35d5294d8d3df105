// Asymmetric keys as JSON Web Keys (RFC 7518 and RFC 8037).
"use strict";

const native = require("native:crypto");
const { Buffer } = require("buffer");
const { fail } = require("internal/crypto/common");
const { refuseValue, validateString } = require("internal/validate");

/** @type {Record<string, string>} OpenSSL's name for each member. */
const RSA_PRIVATE_PARTS = {
  d: "d",
  p: "rsa-factor1",
  q: "rsa-factor2",
  dp: "rsa-exponent1",
  dq: "rsa-exponent2",
  qi: "rsa-coefficient1",
};
/** @type {Record<string, string>} */
const CURVES = { "P-256": "prime256v1", secp256k1: "secp256k1", "P-384": "secp384r1", "P-521": "secp521r1" };
const OCTET_CURVES = ["Ed25519", "Ed448", "X25519", "X448"];

/** @type {(bytes: Buffer, size: number) => Buffer} */
const padded = (bytes, size) =>
  bytes.length < size ? Buffer.concat([Buffer.alloc(size - bytes.length), bytes]) : bytes;

/**
 * @param {unknown} handle
 * @param {boolean} isPrivate
 * @returns {Record<string, string>}
 */
function writeJwk(handle, isPrivate) {
  const [algorithm, bits] = native.describeKey(handle);
  /** @type {(name: string, size?: number) => string} */
  const part = (name, size = 0) => padded(native.keyPart(handle, name), size).toString("base64url");
  if (algorithm === "RSA") {
    const secrets = isPrivate ? Object.entries(RSA_PRIVATE_PARTS).map(([member, name]) => [member, part(name)]) : [];
    return { kty: "RSA", n: part("n"), e: part("e"), ...Object.fromEntries(secrets) };
  }
  if (algorithm === "EC") {
    const group = native.keyPart(handle, "group");
    const crv = Object.keys(CURVES).find((name) => CURVES[name] === group);
    if (!crv) fail("ERR_CRYPTO_JWK_UNSUPPORTED_CURVE", `Unsupported JWK EC curve: ${group}.`);
    const size = Math.ceil(bits / 8);
    return { kty: "EC", x: part("qx", size), y: part("qy", size), crv, ...(isPrivate && { d: part("priv", size) }) };
  }
  const crv = OCTET_CURVES.find((name) => name.toUpperCase() === algorithm);
  if (!crv) fail("ERR_CRYPTO_JWK_UNSUPPORTED_KEY_TYPE", "Unsupported JWK Key Type.");
  return { crv, ...(isPrivate && { d: part("priv") }), x: part("pub"), kty: "OKP" };
}

/**
 * @param {any} jwk
 * @param {string} member
 * @param {string[]} choices
 */
function validateChoice(jwk, member, choices) {
  if (choices.includes(jwk[member])) return;
  refuseValue(`key.${member}`, jwk[member], `must be one of: ${choices.map((name) => `'${name}'`).join(", ")}`);
}

/**
 * @param {any} jwk
 * @param {boolean} isPrivate
 * @returns {unknown} A handle.
 */
function readJwk(jwk, isPrivate) {
  /** @type {(name: string) => Buffer} */
  const member = (name) => {
    validateString(jwk[name], `key.${name}`);
    return Buffer.from(jwk[name], "base64url");
  };
  validateChoice(jwk, "kty", ["RSA", "EC", "OKP"]);
  let algorithm = jwk.kty;
  let parts;
  if (jwk.kty === "RSA") {
    parts = ["n", [member("n")], "e", [member("e")]];
    if (isPrivate) for (const [key, name] of Object.entries(RSA_PRIVATE_PARTS)) parts.push(name, [member(key)]);
  } else if (jwk.kty === "EC") {
    validateChoice(jwk, "crv", Object.keys(CURVES));
    const size = Math.ceil(Number(/\d{3}/.exec(jwk.crv)) / 8);
    const point = Buffer.concat([Buffer.of(4), padded(member("x"), size), padded(member("y"), size)]);
    parts = ["group", CURVES[jwk.crv], "pub", point, "priv", isPrivate ? [member("d")] : undefined];
  } else {
    validateChoice(jwk, "crv", OCTET_CURVES);
    algorithm = jwk.crv;
    const point = member("x");
    parts = isPrivate ? ["priv", member("d")] : ["pub", point];
  }
  try {
    return native.assembleKey(undefined, algorithm, parts);
  } catch {
    return fail("ERR_CRYPTO_INVALID_JWK", `Invalid JWK ${jwk.kty} key`, TypeError);
  }
}

module.exports = { CURVES, padded, readJwk, writeJwk };
