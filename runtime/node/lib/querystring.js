// node:querystring.
// @ts-nocheck
"use strict";

/**
 * @param {unknown} text
 * @returns {string}
 */
function escape(text) {
  // As in Node, any surrogate is taken together with the unit after it.
  const paired = `${text}`.replace(/[\ud800-\udfff][^]?/g, (pair) => {
    if (pair.length === 1) throw require("internal/errors").codedError(URIError, "ERR_INVALID_URI", "URI malformed");
    return String.fromCharCode(0xd800 | (pair.charCodeAt(0) & 0x3ff), 0xdc00 | (pair.charCodeAt(1) & 0x3ff));
  });
  return encodeURIComponent(paired);
}

/**
 * @param {string} text
 * @param {boolean} [decodesSpaces]
 * @returns {Uint8Array}
 */
function unescapeBuffer(text, decodesSpaces) {
  const spaced = decodesSpaces ? text.replaceAll("+", " ") : text;
  const bytes = spaced.replace(/%([\da-f]{2})/gi, (_, digits) => String.fromCharCode(parseInt(digits, 16)));
  return require("buffer").Buffer.from(bytes, "latin1");
}

/**
 * Never throws: a stray "%" stays, and bad UTF-8 becomes U+FFFD.
 * @param {string} text
 * @returns {string}
 */
function unescape(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text.replace(/(?:%[\da-f]{2})+/gi, (run) =>
      require("buffer").Buffer.from(run.replaceAll("%", ""), "hex").toString(),
    );
  }
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function toText(value) {
  return ["string", "bigint", "boolean"].includes(typeof value) || Number.isFinite(value) ? `${value}` : "";
}

/**
 * @param {object} fields
 * @param {string} [separator]
 * @param {string} [equals]
 * @param {{encodeURIComponent?: Function}} [options]
 * @returns {string}
 */
function stringify(fields, separator, equals, options) {
  if (fields === null || typeof fields !== "object") return "";
  const encode = options?.encodeURIComponent ?? module.exports.escape;
  const pairsOf = ([key, value]) =>
    (Array.isArray(value) ? value : [value]).map((each) => encode(key) + (equals || "=") + encode(toText(each)));
  return Object.entries(fields)
    .flatMap(pairsOf)
    .join(separator || "&");
}

/**
 * @param {string} query
 * @param {string} [separator]
 * @param {string} [equals]
 * @param {{maxKeys?: number, decodeURIComponent?: Function}} [options]
 * @returns {Record<string, string | string[]>}
 */
function parse(query, separator, equals, options) {
  const fields = Object.create(null);
  if (typeof query !== "string") return fields;
  const decode = (text) => {
    const spaced = text.replaceAll("+", "%20");
    try {
      return (options?.decodeURIComponent ?? module.exports.unescape)(spaced);
    } catch {
      return unescape(spaced);
    }
  };
  const limit = typeof options?.maxKeys === "number" ? options.maxKeys : 1000;
  const between = equals ? String(equals) : "=";
  for (const pair of query.split(
    separator ? String(separator) || /$^/ : "&",
    limit > 0 && limit < 2 ** 32 ? limit : undefined,
  )) {
    if (pair === "") continue;
    const at = pair.indexOf(between);
    const [key, value] =
      at < 0 ? [decode(pair), ""] : [decode(pair.slice(0, at)), decode(pair.slice(at + between.length))];
    if (Array.isArray(fields[key])) fields[key].push(value);
    else fields[key] = key in fields ? [fields[key], value] : value;
  }
  return fields;
}

module.exports = { escape, unescape, unescapeBuffer, stringify, parse, encode: stringify, decode: parse };
