// Http2ServerResponse: a stream's response, in the shape of http.ServerResponse.
"use strict";

const { Stream } = /** @type {any} */ (require("stream"));
const { codedError } = require("internal/errors");
const { headerPairs } = require("internal/http/head");
const { joinLinks, validateHeaderName } = require("internal/http/syntax");
const { http2Error } = require("internal/http2/errors");
const { PSEUDO_HEADERS } = require("internal/http2/headers");
const { Http2ServerRequest, socketOf } = require("internal/http2/request");
const { BODILESS_STATUSES } = require("internal/http2/server_stream");
const { CORE } = require("internal/http2/transport");
const { nextTick } = require("internal/ticks");
const { validateFunction, validateObject, validateString } = require("internal/validate");

const STATE = Symbol("state");
/** @type {(response: any) => Record<string, any>} */
const stateOf = (response) => response[STATE];
const givenWarnings = new Set();

/** @param {string} text */
function warnOnce(text) {
  if (!givenWarnings.has(text)) process.emitWarning(text, "UnsupportedWarning");
  givenWarnings.add(text);
}
const warnOfReason = () => warnOnce("Status message is not supported by HTTP/2 (RFC7540 8.1.2.4)");

/**
 * @param {string} name
 * @returns {string}
 */
function keyOf(name) {
  validateString(name, "name");
  return name.trim().toLowerCase();
}

/**
 * @param {Record<string, unknown>} fields
 * @param {string} name
 * @param {unknown} value
 * @param {boolean} [appends]
 */
function putField(fields, name, value, appends) {
  const key = keyOf(name);
  if (PSEUDO_HEADERS.includes(key)) throw http2Error("PSEUDOHEADER_NOT_ALLOWED");
  validateHeaderName(key[0] === ":" ? key.slice(1) : key);
  if (key[0] === ":") throw http2Error("INVALID_PSEUDOHEADER", key);
  if (value === undefined || value === null) throw http2Error("INVALID_HEADER_VALUE", value, key);
  if (key === "connection" && value !== "trailers") {
    warnOnce(
      "The provided connection header is not valid, " +
        "the value will be dropped from the header and will never be in use.",
    );
    return;
  }
  fields[key] = appends && key in fields ? [fields[key], value].flat() : value;
}

/** @param {any} response */
function checkUnsent(response) {
  if (stateOf(response).stream.headersSent) throw http2Error("HEADERS_SENT");
}

/** @param {any} response */
function announceEnd(response) {
  const state = stateOf(response);
  if (state.isClosed) return;
  state.isClosed = true;
  response.emit("finish");
  response.emit("close");
}

class Http2ServerResponse extends Stream {
  /**
   * @param {any} stream
   * @param {object} [options]
   */
  constructor(stream, options) {
    super(options);
    const [headers, trailers] = [Object.create(null), Object.create(null)];
    const state = { stream, headers, trailers, status: 200, sendsDate: true, isEnding: false, isClosed: false };
    /** @type {any} */ (this)[STATE] = state;
    this.writable = true;
    this.req = stream[CORE].request;
    stream.on("error", () => {});
    stream.on("drain", () => this.emit("drain"));
    stream.on("timeout", () => this.emit("timeout"));
    stream.on("wantTrailers", () => stream.sendTrailers(trailers));
    // The stream of a HEAD request closes with its headers, but the response is over only when the program ends it.
    stream.on("close", () => (!stream.headRequest || state.isEnding || !stream.headersSent) && announceEnd(this));
  }

  /**
   * @param {string} name
   * @param {unknown} value
   * @returns {this}
   */
  setHeader(name, value) {
    validateString(name, "name");
    checkUnsent(this);
    putField(stateOf(this).headers, name, value);
    return this;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   * @returns {this}
   */
  appendHeader(name, value) {
    checkUnsent(this);
    putField(stateOf(this).headers, name, value, true);
    return this;
  }

  /**
   * @param {string} name
   * @returns {unknown}
   */
  getHeader(name) {
    return stateOf(this).headers[keyOf(name)];
  }

  /**
   * @param {string} name
   * @returns {boolean}
   */
  hasHeader(name) {
    return keyOf(name) in stateOf(this).headers;
  }

  /** @returns {string[]} */
  getHeaderNames() {
    return Object.keys(stateOf(this).headers);
  }

  /** @returns {object} */
  getHeaders() {
    return Object.assign(Object.create(null), stateOf(this).headers);
  }

  /** @param {string} name */
  removeHeader(name) {
    const key = keyOf(name);
    checkUnsent(this);
    if (key === "date") stateOf(this).sendsDate = false;
    delete stateOf(this).headers[key];
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  setTrailer(name, value) {
    putField(stateOf(this).trailers, name, value);
  }

  /** @param {object} trailers */
  addTrailers(trailers) {
    for (const [name, value] of Object.entries(trailers)) this.setTrailer(name, value);
  }

  /** @returns {void} */
  flushHeaders() {
    const { stream, status } = stateOf(this);
    if (!stream.headersSent) this.writeHead(status);
  }

  /**
   * @param {number} status
   * @param {any} [reason]
   * @param {any} [given]
   * @returns {this}
   */
  writeHead(status, reason, given) {
    const state = stateOf(this);
    const { stream, headers } = state;
    if (stream.destroyed || stream.closed) return this;
    checkUnsent(this);
    if (typeof reason === "string") warnOfReason();
    const extra = given ?? (typeof reason === "object" ? reason : undefined) ?? {};
    const pairs = headerPairs(extra);
    for (const [name] of pairs) delete headers[keyOf(name)];
    for (const [name, value] of pairs) putField(headers, name, value, true);
    /** @type {any} */ (this).statusCode = status;
    headers[":status"] = state.status;
    const endStream = state.isEnding && Object.keys(state.trailers).length === 0;
    stream.respond(headers, { endStream, waitForTrailers: true, sendDate: state.sendsDate });
    return this;
  }

  /**
   * @param {any} chunk
   * @param {any} [encoding]
   * @param {Function} [callback]
   * @returns {boolean}
   */
  write(chunk, encoding, callback) {
    if (typeof encoding === "function") [encoding, callback] = [undefined, encoding];
    const state = stateOf(this);
    if (state.isClosed || state.isEnding) {
      const error = state.isEnding
        ? codedError(Error, "ERR_STREAM_WRITE_AFTER_END", "write after end")
        : http2Error("INVALID_STREAM");
      if (typeof callback === "function") nextTick(callback, error);
      this.destroy(error);
      return false;
    }
    if (state.isDestroyed) return false;
    this.flushHeaders();
    if (!state.stream.headRequest && !BODILESS_STATUSES.includes(state.status))
      return state.stream.write(chunk, encoding, callback);
    if (typeof callback === "function") nextTick(callback);
    return true;
  }

  /**
   * @param {any} [chunk]
   * @param {any} [encoding]
   * @param {Function} [callback]
   * @returns {this}
   */
  end(chunk, encoding, callback) {
    if (typeof chunk === "function") [chunk, callback] = [undefined, chunk];
    else if (typeof encoding === "function") [encoding, callback] = [undefined, encoding];
    const state = stateOf(this);
    const { stream } = state;
    if (state.isClosed || state.isEnding) {
      state.isEnding = true;
      if (typeof callback === "function") nextTick(callback);
      return this;
    }
    if (chunk !== undefined && chunk !== null) this.write(chunk, encoding);
    state.isEnding = true;
    if (typeof callback === "function") {
      if (stream.writableEnded) this.once("finish", callback);
      else stream.once("finish", callback);
    }
    this.flushHeaders();
    if (stream.destroyed) announceEnd(this);
    else stream.end();
    return this;
  }

  /** @param {Error} [error] */
  destroy(error) {
    stateOf(this).isDestroyed = true;
    stateOf(this).stream.destroy(error);
  }

  /** @returns {void} */
  cork() {
    stateOf(this).stream.cork();
  }

  /** @returns {void} */
  uncork() {
    stateOf(this).stream.uncork();
  }

  /**
   * @param {number} delay
   * @param {Function} [listener]
   * @returns {this}
   */
  setTimeout(delay, listener) {
    if (!stateOf(this).isClosed) stateOf(this).stream.setTimeout(delay, listener);
    return this;
  }

  /**
   * @param {object} headers
   * @param {Function} callback
   */
  createPushResponse(headers, callback) {
    validateFunction(callback, "callback");
    const { stream, isClosed } = stateOf(this);
    const deliver = (/** @type {any} */ error, /** @type {any} */ pushed) =>
      error ? callback(error) : callback(null, new Http2ServerResponse(pushed));
    if (isClosed) nextTick(callback, http2Error("INVALID_STREAM"));
    else stream.pushStream(headers, deliver);
  }

  /** @returns {boolean} */
  writeContinue() {
    return inform(this, { ":status": 100 });
  }

  /**
   * @param {Record<string, unknown>} hints
   * @returns {boolean}
   */
  writeEarlyHints(hints) {
    validateObject(hints, "hints");
    const link = joinLinks(hints.link);
    return link !== "" && inform(this, { ...hints, link, ":status": 103 });
  }
}

/**
 * @param {any} response
 * @param {object} headers
 * @returns {boolean} Whether there was still time.
 */
function inform(response, headers) {
  const { stream, isClosed } = stateOf(response);
  if (stream.headersSent || isClosed) return false;
  stream.additionalHeaders(headers);
  return true;
}

/** @type {Record<string, (state: Record<string, any>) => unknown>} */
const GETTERS = {
  stream: (state) => state.stream,
  socket: (state) => (state.isClosed ? undefined : socketOf(state.stream)),
  connection: (state) => (state.isClosed ? undefined : socketOf(state.stream)),
  headersSent: (state) => state.stream.headersSent,
  _header: (state) => state.stream.headersSent,
  finished: (state) => state.isEnding,
  writableEnded: (state) => state.isEnding,
  sendDate: (state) => state.sendsDate,
  statusCode: (state) => state.status,
  statusMessage: () => (warnOfReason(), ""),
};
for (const name of ["Corked", "HighWaterMark", "ObjectMode", "Finished", "Length", "NeedDrain"])
  GETTERS[`writable${name}`] = (state) => state.stream[`writable${name}`];

/** @type {Record<string, (this: any, value: any) => void>} */
const SETTERS = {
  statusMessage: warnOfReason,
  sendDate(value) {
    this[STATE].sendsDate = Boolean(value);
  },
  statusCode(value) {
    const status = value | 0;
    if (status >= 100 && status < 200) throw http2Error("INFO_STATUS_NOT_ALLOWED");
    if (status < 100 || status > 599) throw http2Error("STATUS_INVALID", status);
    this[STATE].status = status;
  },
};
for (const [name, read] of Object.entries(GETTERS)) {
  Object.defineProperty(Http2ServerResponse.prototype, name, {
    configurable: true,
    get() {
      return read(this[STATE]);
    },
    set: SETTERS[name],
  });
}

/**
 * Gives a server's 'request' listeners a new stream.
 * @param {any} server
 * @param {Record<string, any>} options
 * @param {any} stream
 * @param {Record<string, any>} headers
 * @param {string[]} raw
 * @returns {unknown}
 */
function serveStream(server, options, stream, headers, raw) {
  const request = new (options.Http2ServerRequest ?? Http2ServerRequest)(stream, headers, undefined, raw);
  const response = new (options.Http2ServerResponse ?? Http2ServerResponse)(stream);
  const refuse = (/** @type {number} */ status) => Object.assign(response, { statusCode: status }).end();
  if (headers[":method"] === "CONNECT") return server.emit("connect", request, response) || refuse(405);
  if (headers.expect !== undefined) {
    if (headers.expect !== "100-continue") return server.emit("checkExpectation", request, response) || refuse(417);
    if (server.emit("checkContinue", request, response)) return true;
    response.writeContinue();
  }
  return server.emit("request", request, response);
}

module.exports = { Http2ServerResponse, serveStream };
