// Web IDL's conversions, for the arguments of SubtleCrypto and the members of its dictionaries.
"use strict";

const { classOf } = require("native:engine");
const { Buffer } = require("buffer");
const { cryptoKeys } = require("internal/crypto/brands");
const { bytesOf, fail } = require("internal/crypto/common");

/** @typedef {(value: any, place: string) => any} Converter `place` names the value in messages. */

const USAGES = "encrypt decrypt sign verify deriveKey deriveBits wrapKey unwrapKey".split(" ");
USAGES.push("encapsulateKey", "encapsulateBits", "decapsulateKey", "decapsulateBits");
const FORMATS = ["raw", "raw-public", "raw-seed", "raw-secret", "raw-private", "spki", "pkcs8", "jwk"];
const JWK_TEXTS = "kty use alg crv x y d n e p q dp dq qi k pub priv".split(" ");

/** @type {(place: string, problem: string) => never} */
const refuse = (place, problem) => fail("ERR_INVALID_ARG_TYPE", `${place} ${problem}.`, TypeError);

/** @type {(value: unknown) => boolean} */
const isObject = (value) => Object(value) === value;

/** @type {(value: unknown) => boolean} */
const isBufferSource = (value) => ArrayBuffer.isView(value) || classOf(value) === "ArrayBuffer";

/** @type {Converter} A copy, since a program may change its bytes before they are used. */
function bytes(value, place) {
  if (!isBufferSource(value)) refuse(place, "is not instance of ArrayBuffer, Buffer, TypedArray, or DataView");
  if (ArrayBuffer.isView(value) && classOf(value.buffer) === "SharedArrayBuffer") {
    refuse(place, "is a view on a SharedArrayBuffer, which is not allowed");
  }
  return value.byteLength === 0 ? Buffer.alloc(0) : Buffer.copyBytesFrom(bytesOf(value, place));
}

/** @type {Converter} */
const text = (value, place) =>
  typeof value === "symbol" ? refuse(place, "is a Symbol and cannot be converted to a string") : `${value}`;

/** @type {(bits: number) => Converter} With [EnforceRange]. */
const unsigned = (bits) => (value, place) => {
  const number = Math.trunc(+value);
  if (!Number.isFinite(number)) refuse(place, "is not a finite number");
  if (number < 0 || number >= 2 ** bits) {
    fail("ERR_OUT_OF_RANGE", `${place} is outside the expected range of 0 to ${2 ** bits - 1}.`, TypeError);
  }
  return number + 0;
};

/** @type {(name: string, choices: string[]) => Converter} */
const enumeration = (name, choices) => (value, place) => {
  const choice = text(value, place);
  if (choices.includes(choice)) return choice;
  return fail(
    "ERR_INVALID_ARG_VALUE",
    `${place} value '${choice}' is not a valid enum value of type ${name}.`,
    TypeError,
  );
};

/** @type {(convert: Converter) => Converter} */
const sequence = (convert) => (value, place) => {
  if (!isObject(value) || !value[Symbol.iterator]) refuse(place, "can not be converted to sequence");
  return Array.from(value, (element, index) => convert(element, `${place}[${index}]`));
};

/** @type {Converter} */
function jwk(value, place) {
  if (value !== null && value !== undefined && !isObject(value)) refuse(place, "can not be converted to a dictionary");
  const members = JWK_TEXTS.map((name) => [name, value?.[name]]).filter(([, member]) => member !== undefined);
  const result = Object.fromEntries(members.map(([name, member]) => [name, text(member, `${name} in ${place}`)]));
  const { key_ops: operations, ext } = value ?? {};
  if (operations !== undefined) result.key_ops = sequence(text)(operations, `key_ops in ${place}`);
  if (ext !== undefined) result.ext = Boolean(ext);
  return result;
}

const usageList = sequence(enumeration("KeyUsage", USAGES));

/** @type {Record<string, Converter>} */
const CONVERTERS = {
  bytes,
  text,
  jwk,
  boolean: Boolean,
  uint8: unsigned(8),
  uint16: unsigned(16),
  uint32: unsigned(32),
  length: (value, place) => (value === undefined || value === null ? null : unsigned(32)(value, place)),
  format: enumeration("KeyFormat", FORMATS),
  usages: (value, place) => [...new Set(usageList(value, place))],
  algorithm: (value, place) => (isObject(value) ? value : text(value, place)),
  key: (value, place) => cryptoKeys.get(value) ?? refuse(place, "is not of type CryptoKey"),
  any: (value) => value,
};

module.exports = { CONVERTERS };
