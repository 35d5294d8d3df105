// node:querystring.
// @ts-nocheck
"use strict";

/**
 * @param {unknown} text
 * @returns {string}
 */
function escape(text) {
  if (`${text}`.isWellFormed()) return encodeURIComponent(text);
  throw require("internal/errors").codedError(URIError, "ERR_INVALID_URI", "URI malformed");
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
  const limit = options?.maxKeys ?? 1000;
  for (const pair of query.split(separator || "&", limit > 0 && limit < 2 ** 32 ? limit : undefined)) {
    if (pair === "") continue;
    const [name, ...rest] = pair.split(equals || "=");
    const [key, value] = [decode(name), decode(rest.join(equals || "="))];
    if (Array.isArray(fields[key])) fields[key].push(value);
    else fields[key] = key in fields ? [fields[key], value] : value;
  }
  return fields;
}

module.exports = { escape, unescape, stringify, parse, encode: stringify, decode: parse };
