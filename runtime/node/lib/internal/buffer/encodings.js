// The names of Buffer's encodings, and the numbers by which native:encoding knows them.
// @ts-nocheck
"use strict";

const NAMES = ["utf8", "utf16le", "latin1", "ascii", "base64", "base64url", "hex"];
const NUMBERS = new Map(NAMES.map((name, number) => [name, number]));
for (const [alias, name] of [
  ["utf-8", "utf8"],
  ["utf-16le", "utf16le"],
  ["ucs2", "utf16le"],
  ["ucs-2", "utf16le"],
  ["binary", "latin1"],
]) {
  NUMBERS.set(alias, NUMBERS.get(name));
}

/**
 * @param {unknown} encoding
 * @returns {number | undefined}
 */
function findEncoding(encoding) {
  return NUMBERS.get(encoding) ?? NUMBERS.get(`${encoding}`.toLowerCase());
}

/**
 * UTF-8 if none is given.
 * @param {unknown} encoding
 * @returns {number}
 */
function encodingNumber(encoding) {
  const number = encoding === undefined ? 0 : findEncoding(encoding);
  if (number === undefined) throw require("internal/errors").unknownEncoding(encoding);
  return number;
}

/**
 * @param {unknown} encoding
 * @returns {string}
 */
function canonicalEncoding(encoding) {
  return NAMES[encodingNumber(encoding || undefined)];
}

module.exports = { NAMES, canonicalEncoding, encodingNumber, findEncoding };
