// The headers of an OutgoingMessage, and the text of its head.
"use strict";

const { codedError, invalidArgType, invalidArgValue } = require("internal/errors");
const { currentDate, validateCharacters, validateHeaderName, validateHeaderValue } = require("internal/http/syntax");
const { validateString } = require("internal/validate");

// A Map with [name, value] under each name in lower case, or null until one is set.
const HEADERS = Symbol("headers");
// A Set of the names, in lower case, whose values share one line.
const UNIQUE = Symbol("uniqueHeaders");

/**
 * @param {any} message
 * @param {string} verb
 */
function checkUnsent(message, verb) {
  if (message._header)
    throw codedError(Error, "ERR_HTTP_HEADERS_SENT", `Cannot ${verb} headers after they are sent to the client`);
}

/**
 * @param {any} headers An object, pairs, or names and values in turn.
 * @returns {[string, any][]}
 */
function headerPairs(headers) {
  if (!Array.isArray(headers)) return Object.entries(headers);
  if (Array.isArray(headers[0])) return headers;
  if (headers.length % 2 !== 0) throw invalidArgValue("headers", headers);
  return Array.from({ length: headers.length / 2 }, (_, index) => [headers[2 * index], headers[2 * index + 1]]);
}

/**
 * @param {unknown} names The option `uniqueHeaders`.
 * @returns {Set<string> | null}
 */
function uniqueNames(names) {
  return Array.isArray(names) ? new Set(names.map((name) => name.toLowerCase())) : null;
}

/**
 * @param {any} message
 * @param {string} name
 * @param {string} key The name in lower case.
 * @param {unknown} value
 * @returns {string}
 */
function headerLines(message, name, key, value) {
  if (!Array.isArray(value)) return `${name}: ${value}\r\n`;
  const sharesLine = (key === "cookie" && value.length > 1) || message[UNIQUE]?.has(key);
  return (sharesLine ? [value.join("; ")] : value).map((each) => `${name}: ${each}\r\n`).join("");
}

/**
 * @param {any} message
 * @param {Map<string, any>} given The headers that the program set, by their names in lower case.
 * @returns {string} The lines that say whether the connection goes on.
 */
function connectionLines(message, given) {
  if (given.has("connection")) {
    if (/\bclose\b/i.test(given.get("connection")[1])) message._last = true;
    else message.shouldKeepAlive = true;
    return "";
  }
  if (message._removedConnection) {
    message._last ||= !message.shouldKeepAlive;
    return "";
  }
  const canEndBody = given.has("content-length") || message.useChunkedEncodingByDefault || message.agent;
  if (!message.shouldKeepAlive || !canEndBody) {
    message._last = true;
    return "Connection: close\r\n";
  }
  if (message.maxRequestsOnConnectionReached) return "Connection: close\r\n";
  if (!message._keepAliveTimeout || given.has("keep-alive")) return "Connection: keep-alive\r\n";
  const most = message._maxRequestsPerSocket > 0 ? `, max=${message._maxRequestsPerSocket}` : "";
  return `Connection: keep-alive\r\nKeep-Alive: timeout=${Math.floor(message._keepAliveTimeout / 1000)}${most}\r\n`;
}

/**
 * @param {any} message
 * @param {Map<string, any>} given
 * @returns {string} The line that says how the body ends, if the program gave none.
 */
function framingLine(message, given) {
  if (given.has("content-length") || given.has("transfer-encoding")) return "";
  if (!message._hasBody) {
    message.chunkedEncoding = false;
    return "";
  }
  if (message.useChunkedEncodingByDefault) {
    if (message._contentLength !== null && !message._removedContLen && !given.has("trailer"))
      return `Content-Length: ${message._contentLength}\r\n`;
    message.chunkedEncoding = !message._removedTE;
    if (message.chunkedEncoding) return "Transfer-Encoding: chunked\r\n";
  }
  message._last = true; // Only closing can end this body.
  return "";
}

/**
 * Fixes the head.
 * @param {any} message
 * @param {string} startLine
 * @param {any} [headers] To send in place of those that were set.
 * @returns {Map<string, any>} The headers in it.
 */
function storeHead(message, startLine, headers) {
  let head = startLine;
  const given = (headers ? null : message[HEADERS]) ?? new Map();
  given.forEach((/** @type {any[]} */ entry, /** @type {string} */ key) => {
    head += headerLines(message, entry[0], key, entry[1]);
  });
  for (const [name, value] of headers ? headerPairs(headers) : []) {
    validateHeaderName(name);
    validateHeaderValue(name, value);
    const key = name.toLowerCase();
    head += headerLines(message, name, key, value);
    given.set(key, [name, given.has(key) ? [given.get(key)[1], value] : value]);
  }
  if (message.sendDate && !given.has("date")) head += `Date: ${currentDate()}\r\n`;
  if (given.has("content-length")) message._contentLength = Number(given.get("content-length")[1]);
  if (given.has("transfer-encoding") && /\bchunked\b/i.test(given.get("transfer-encoding")[1])) {
    // These have no body, but a client may wait for the last chunk: closing ends the doubt.
    message.chunkedEncoding = message.statusCode !== 204 && message.statusCode !== 304;
    message.shouldKeepAlive &&= message.chunkedEncoding;
  }
  head += connectionLines(message, given) + framingLine(message, given);
  if (given.has("trailer") && !message.chunkedEncoding)
    throw codedError(Error, "ERR_HTTP_TRAILER_INVALID", "Trailers are invalid with this transfer encoding");
  message._header = `${head}\r\n`;
  message._headerSent = false;
  return given;
}

/** @type {Record<string, any> & ThisType<any>} */
const headerMethods = {
  /**
   * @param {string} name
   * @param {unknown} value
   * @returns {any}
   */
  setHeader(name, value) {
    checkUnsent(this, "set");
    validateHeaderName(name);
    validateHeaderValue(name, value);
    (this[HEADERS] ??= new Map()).set(name.toLowerCase(), [name, value]);
    return this;
  },

  /**
   * @param {any} headers A Map or a Headers.
   * @returns {any}
   */
  setHeaders(headers) {
    checkUnsent(this, "set");
    if (Array.isArray(headers) || typeof headers?.keys !== "function" || typeof headers.get !== "function")
      throw invalidArgType("headers", ["Headers", "Map"], headers);
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === "set-cookie") cookies.push(value);
      else this.setHeader(name, value);
    }
    if (cookies.length > 0) this.setHeader("set-cookie", cookies.flat());
    return this;
  },

  /**
   * @param {string} name
   * @param {unknown} value
   * @returns {any}
   */
  appendHeader(name, value) {
    checkUnsent(this, "append");
    validateHeaderName(name);
    validateHeaderValue(name, value);
    const entry = this[HEADERS]?.get(name.toLowerCase());
    if (!entry) return this.setHeader(name, value);
    entry[1] = [entry[1], value].flat();
    return this;
  },

  /**
   * @param {string} name
   * @returns {unknown}
   */
  getHeader(name) {
    validateString(name, "name");
    return this[HEADERS]?.get(name.toLowerCase())?.[1];
  },

  /**
   * @param {string} name
   * @returns {boolean}
   */
  hasHeader(name) {
    validateString(name, "name");
    return this[HEADERS]?.has(name.toLowerCase()) ?? false;
  },

  /** @param {string} name */
  removeHeader(name) {
    validateString(name, "name");
    checkUnsent(this, "remove");
    const key = name.toLowerCase();
    this[HEADERS]?.delete(key);
    if (key === "connection") this._removedConnection = true;
    else if (key === "content-length") this._removedContLen = true;
    else if (key === "transfer-encoding") this._removedTE = true;
    else if (key === "date") this.sendDate = false;
  },

  /** @returns {string[]} */
  getHeaderNames() {
    return [...(this[HEADERS]?.keys() ?? [])];
  },

  /** @returns {string[]} */
  getRawHeaderNames() {
    return Array.from(this[HEADERS]?.values() ?? [], (/** @type {any[]} */ [name]) => name);
  },

  /** @returns {Record<string, unknown>} */
  getHeaders() {
    const headers = Object.create(null);
    for (const [key, [, value]] of this[HEADERS] ?? []) headers[key] = value;
    return headers;
  },

  /** @param {object} trailers */
  addTrailers(trailers) {
    let lines = "";
    for (const [name, value] of headerPairs(trailers)) {
      validateHeaderName(name, "Trailer name");
      validateCharacters(value, "trailer content", name);
      lines += headerLines(this, name, name.toLowerCase(), value);
    }
    this._trailer = lines;
  },
};

module.exports = { HEADERS, UNIQUE, checkUnsent, headerMethods, headerPairs, storeHead, uniqueNames };
