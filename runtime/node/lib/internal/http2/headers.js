// Headers as programs give and get them, and as native:http2 does.
"use strict";

const { Buffer } = require("buffer");
const { invalidArgType, invalidArgValue } = require("internal/errors");
const { headerPairs } = require("internal/http/head");
const { validateHeaderName } = require("internal/http/syntax");
const { http2Error } = require("internal/http2/errors");

const sensitiveHeaders = Symbol("sensitiveHeaders");

const PSEUDO_HEADERS = [":status", ":method", ":authority", ":scheme", ":path", ":protocol"];
const CONNECTION_HEADERS = "connection upgrade http2-settings transfer-encoding keep-alive proxy-connection".split(" ");
const SINGLE_HEADERS = new Set([
  ...PSEUDO_HEADERS,
  ...`access-control-allow-credentials access-control-max-age access-control-request-method age authorization
  content-encoding content-language content-length content-location content-md5 content-range content-type date dnt etag
  expires from host if-match if-modified-since if-none-match if-range if-unmodified-since last-modified location
  max-forwards proxy-authorization range referer retry-after tk upgrade-insecure-requests user-agent
  x-content-type-options`.split(/\s+/),
]);

/** Headers on their way out, which a program gave as an object or as names and values in turn. */
class HeaderBlock {
  /** @param {any} [given] */
  constructor(given = {}) {
    if (given === null || typeof given !== "object") throw invalidArgType("headers", ["Object", "Array"], given);
    this.isList = Array.isArray(given);
    /** @type {[string, any][]} */
    this.pairs = [...headerPairs(given)];
    this.sensitive = given[sensitiveHeaders];
    if (this.sensitive !== undefined && !Array.isArray(this.sensitive))
      throw invalidArgValue("headers[http2.neverIndex]", this.sensitive);
  }

  /**
   * @param {string} key In lower case.
   * @returns {any}
   */
  get(key) {
    return this.pairs.find(([name, value]) => value !== undefined && name.toLowerCase() === key)?.[1];
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  set(key, value) {
    const index = this.pairs.findIndex(([name]) => name.toLowerCase() === key);
    this.pairs[index < 0 ? this.pairs.length : index] = [key, value];
  }

  /**
   * @param {string} key
   * @param {unknown} value For when it has none.
   * @returns {any} The one that it has.
   */
  ensure(key, value) {
    const given = this.get(key);
    if (given === undefined) this.set(key, value);
    return given === undefined ? value : given;
  }

  /** @returns {Record<string | symbol, any>} */
  toObject() {
    const headers = Object.create(null);
    for (const [name, value] of this.pairs) headers[name] = name in headers ? [headers[name], value].flat() : value;
    if (this.sensitive) headers[sensitiveHeaders] = this.sensitive;
    return headers;
  }

  /**
   * Checks them as it goes.
   * @param {string[]} allowed The pseudo-headers that this kind of block may have.
   * @param {boolean} [isStrict] Whether a header that takes one value may have only one.
   * @returns {[Buffer, Uint32Array]}
   */
  encode(allowed, isStrict = true) {
    const secrets = this.sensitive?.map((/** @type {string} */ name) => name.toLowerCase());
    const seen = new Set();
    // Pseudo-headers go first.
    const texts = ["", ""];
    /** @type {number[][]} */
    const sizes = [[], []];
    for (const [name, given] of this.pairs) {
      if (given === undefined || name === "") continue;
      const key = name.toLowerCase();
      const isPseudo = key[0] === ":";
      if (!isPseudo) validateHeaderName(key);
      else if (!allowed.includes(key)) throw http2Error("INVALID_PSEUDOHEADER", key);
      for (const each of Array.isArray(given) ? given : [given]) {
        const value = String(each);
        if (seen.has(key) && (isStrict || isPseudo)) throw http2Error("HEADER_SINGLE_VALUE", key);
        if (SINGLE_HEADERS.has(key)) seen.add(key);
        if (CONNECTION_HEADERS.includes(key) || (key === "te" && value !== "trailers"))
          throw http2Error("INVALID_CONNECTION_HEADERS", key);
        texts[isPseudo ? 0 : 1] += key + value;
        sizes[isPseudo ? 0 : 1].push(key.length, value.length, secrets?.includes(key) ? 1 : 0);
      }
    }
    return [Buffer.from(texts[0] + texts[1], "latin1"), new Uint32Array(sizes[0].concat(sizes[1]))];
  }
}

/**
 * @param {string[]} raw Names and values in turn.
 * @param {string[]} sensitive
 * @returns {Record<string | symbol, any>}
 */
function decodeHeaders(raw, sensitive) {
  const headers = Object.create(null);
  for (let index = 0; index < raw.length; index += 2) {
    const name = raw[index];
    const value = raw[index + 1];
    if (name === "set-cookie") (headers[name] ??= []).push(value);
    else if (headers[name] === undefined) headers[name] = name === ":status" ? Number(value) : value;
    else if (!SINGLE_HEADERS.has(name)) headers[name] += `${name === "cookie" ? ";" : ","} ${value}`;
  }
  headers[sensitiveHeaders] = sensitive;
  return headers;
}

module.exports = { HeaderBlock, PSEUDO_HEADERS, decodeHeaders, sensitiveHeaders };
