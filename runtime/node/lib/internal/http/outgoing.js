// http.OutgoingMessage: the headers and the framing of a request or a response, held back until it has its socket.
// @ts-nocheck
"use strict";

const { Buffer } = require("buffer");
const { Stream } = require("stream");
const { codedError } = require("internal/errors");
const { defineHidden } = require("internal/lazy");
const { invalidChunk, streamError } = require("internal/stream/errors");
const { asBuffer } = require("internal/stream/support");
const { nextTick } = require("internal/ticks");
const { validateString } = require("internal/validate");

const STATE = Symbol("state");
const HIGH_WATER_MARK = 16 * 1024;

/**
 * @param {unknown} name
 * @param {string} [label]
 */
function validateHeaderName(name, label = "Header name") {
  if (typeof name === "string" && /^[\w^`!#$%&'*+.|~-]+$/.test(name)) return;
  throw codedError(TypeError, "ERR_INVALID_HTTP_TOKEN", `${label} must be a valid HTTP token ["${name}"]`);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function validateHeaderValue(name, value) {
  if (value === undefined)
    throw codedError(TypeError, "ERR_HTTP_INVALID_HEADER_VALUE", `Invalid value "undefined" for header "${name}"`);
  if (/[^\t\x20-\x7e\x80-\xff]/.test(value))
    throw codedError(TypeError, "ERR_INVALID_CHAR", `Invalid character in header content ["${name}"]`);
}

/**
 * @param {OutgoingMessage} message
 * @param {string} verb
 */
function checkUnsent(message, verb) {
  if (message._header)
    throw codedError(Error, "ERR_HTTP_HEADERS_SENT", `Cannot ${verb} headers after they are sent to the client`);
}

/**
 * @param {object | unknown[] | undefined} headers An object, pairs, or names and values in turn.
 * @returns {[string, unknown][]}
 */
function headerPairs(headers) {
  if (!Array.isArray(headers)) return headers?.[Symbol.iterator] ? [...headers] : Object.entries(headers ?? {});
  return Array.isArray(headers[0])
    ? headers
    : headers.flatMap((name, index) => (index % 2 === 0 ? [[name, headers[index + 1]]] : []));
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {string}
 */
function headerLines(name, value) {
  if (!Array.isArray(value)) return `${name}: ${value}\r\n`;
  return name.toLowerCase() === "cookie"
    ? headerLines(name, value.join("; "))
    : value.map((each) => headerLines(name, each)).join("");
}

/** @constructor */
function OutgoingMessage() {
  Stream.call(this);
  Object.assign(this, {
    socket: null,
    writable: true,
    destroyed: false,
    finished: false,
    sendDate: false,
    shouldKeepAlive: true,
    chunkedEncoding: false,
    useChunkedEncodingByDefault: true,
    _header: null,
    _headerSent: false,
    _hasBody: true,
    _contentLength: null,
    _trailer: "",
    _keepAliveTimeout: 0,
    _closed: false,
  });
  // `headers` has [name, value] under each name in lower case. `queue` has the writes that wait for the socket.
  defineHidden(this, STATE, {
    headers: new Map(),
    removed: new Set(),
    queue: [],
    queuedSize: 0,
    needsDrain: false,
    hasFlushed: false,
    error: null,
  });
}
Object.setPrototypeOf(OutgoingMessage.prototype, Stream.prototype);
Object.setPrototypeOf(OutgoingMessage, Stream);

/**
 * The headers that say how the body ends and whether the connection goes on.
 * @param {OutgoingMessage} message
 * @returns {string}
 */
function framingLines(message) {
  const { headers, removed } = message[STATE];
  const isOpen = (name) => !headers.has(name) && !removed.has(name);
  let lines = "";
  message.chunkedEncoding = message._hasBody && /\bchunked\b/i.test(headers.get("transfer-encoding")?.[1]);
  if (message._hasBody && !headers.has("content-length") && !headers.has("transfer-encoding")) {
    const mayFrame = message.useChunkedEncodingByDefault;
    if (mayFrame && message._contentLength !== null && isOpen("content-length") && !headers.has("trailer"))
      lines = `Content-Length: ${message._contentLength}\r\n`;
    else if (mayFrame && isOpen("transfer-encoding"))
      [lines, message.chunkedEncoding] = ["Transfer-Encoding: chunked\r\n", true];
    else if (message.statusCode !== undefined) message.shouldKeepAlive = false; // Only closing can end this response.
  }
  if (headers.has("connection")) {
    message.shouldKeepAlive &&= !/\bclose\b/i.test(headers.get("connection")[1]);
    return lines;
  }
  if (removed.has("connection")) return lines;
  const timeout = message.shouldKeepAlive && message._keepAliveTimeout > 0 && isOpen("keep-alive");
  const keepAlive = timeout ? `Keep-Alive: timeout=${Math.floor(message._keepAliveTimeout / 1000)}\r\n` : "";
  return `Connection: ${message.shouldKeepAlive ? "keep-alive" : "close"}\r\n${keepAlive}${lines}`;
}

/**
 * Sends bytes as they are, or queues them.
 * @param {OutgoingMessage} message
 * @param {Buffer} bytes
 * @param {Function} [callback]
 * @returns {boolean}
 */
function writeRaw(message, bytes, callback) {
  const { socket, [STATE]: state } = message;
  if (socket?.destroyed || (socket && socket.writable === false)) return false;
  if (socket) return socket.write(bytes, callback);
  state.queue.push([bytes, callback]);
  return (state.queuedSize += bytes.length) < HIGH_WATER_MARK;
}

/**
 * Sends the head if it is still to go, and then a piece of the body.
 * @param {OutgoingMessage} message
 * @param {Buffer | undefined} body
 * @param {boolean} isLast
 * @param {Function} [callback]
 * @returns {boolean}
 */
function send(message, body, isLast, callback) {
  if (!message._header) message._implicitHeader();
  const hasBytes = message._hasBody && body?.length > 0;
  let before = message._headerSent ? "" : message._header;
  let after = "";
  message._headerSent = true;
  if (message.chunkedEncoding && hasBytes) [before, after] = [`${before}${body.length.toString(16)}\r\n`, "\r\n"];
  if (message.chunkedEncoding && isLast) after += `0\r\n${message._trailer}\r\n`;
  const parts = [Buffer.from(before, "latin1"), ...(hasBytes ? [body] : []), Buffer.from(after, "latin1")];
  const hasRoom = writeRaw(message, Buffer.concat(parts), callback);
  if (!hasRoom) message[STATE].needsDrain = true;
  return hasRoom;
}

/**
 * @param {unknown} chunk
 * @param {string | undefined} encoding
 * @returns {Buffer}
 */
function toBody(chunk, encoding) {
  if (chunk === null) throw streamError("ERR_STREAM_NULL_VALUES");
  const bytes = typeof chunk === "string" ? Buffer.from(chunk, encoding) : asBuffer(chunk);
  if (bytes === undefined) throw invalidChunk(chunk);
  return bytes;
}

/**
 * @param {OutgoingMessage} message
 * @param {Function} [callback]
 * @returns {false}
 */
function refuseLateWrite(message, callback) {
  const error = message.finished
    ? streamError("ERR_STREAM_WRITE_AFTER_END")
    : streamError("ERR_STREAM_DESTROYED", "write");
  if (callback) nextTick(callback, error);
  if (!message.destroyed) nextTick(() => message._closed || message.emit("error", error));
  return false;
}

Object.assign(OutgoingMessage.prototype, {
  /**
   * @param {string} name
   * @param {unknown} value
   * @returns {this}
   */
  setHeader(name, value) {
    checkUnsent(this, "set");
    validateHeaderName(name);
    validateHeaderValue(name, value);
    this[STATE].headers.set(name.toLowerCase(), [name, value]);
    return this;
  },

  /**
   * @param {Map<string, unknown>} headers
   * @returns {this}
   */
  setHeaders(headers) {
    for (const [name, value] of headers) this.setHeader(name, value);
    return this;
  },

  /**
   * @param {string} name
   * @param {unknown} value
   * @returns {this}
   */
  appendHeader(name, value) {
    checkUnsent(this, "append");
    const [spelling = name, earlier] = this[STATE].headers.get(`${name}`.toLowerCase()) ?? [];
    return this.setHeader(spelling, earlier === undefined ? value : [earlier, value].flat());
  },

  /**
   * @param {string} name
   * @returns {unknown}
   */
  getHeader(name) {
    validateString(name, "name");
    return this[STATE].headers.get(name.toLowerCase())?.[1];
  },

  /**
   * @param {string} name
   * @returns {boolean}
   */
  hasHeader(name) {
    return this.getHeader(name) !== undefined;
  },

  /** @param {string} name */
  removeHeader(name) {
    validateString(name, "name");
    checkUnsent(this, "remove");
    this[STATE].headers.delete(name.toLowerCase());
    this[STATE].removed.add(name.toLowerCase());
  },

  /** @returns {string[]} */
  getHeaderNames() {
    return [...this[STATE].headers.keys()];
  },

  /** @returns {string[]} */
  getRawHeaderNames() {
    return Array.from(this[STATE].headers.values(), ([name]) => name);
  },

  /** @returns {Record<string, unknown>} */
  getHeaders() {
    const headers = Object.create(null);
    for (const [key, [, value]] of this[STATE].headers) headers[key] = value;
    return headers;
  },

  /**
   * Fixes the head.
   * @param {string} startLine
   */
  _storeHeader(startLine) {
    const { headers, removed } = this[STATE];
    let head = startLine;
    for (const [name, value] of headers.values()) head += headerLines(name, value);
    if (this.sendDate && !headers.has("date") && !removed.has("date")) head += `Date: ${new Date().toUTCString()}\r\n`;
    this._header = `${head}${framingLines(this)}\r\n`;
  },

  /**
   * @param {string} text
   * @param {string} [encoding]
   * @param {Function} [callback]
   * @returns {boolean}
   */
  _writeRaw(text, encoding, callback) {
    return writeRaw(this, Buffer.from(text, encoding), callback);
  },

  /** @returns {void} */
  flushHeaders() {
    send(this, undefined, false);
  },

  /** @param {object | unknown[]} trailers */
  addTrailers(trailers) {
    for (const [name, value] of headerPairs(trailers)) {
      validateHeaderName(name, "Trailer name");
      validateHeaderValue(name, value);
      this._trailer += headerLines(name, value);
    }
  },

  /**
   * @param {string | Uint8Array} chunk
   * @param {string | Function} [encoding]
   * @param {Function} [callback]
   * @returns {boolean}
   */
  write(chunk, encoding, callback) {
    if (typeof encoding === "function") [encoding, callback] = [undefined, encoding];
    const body = toBody(chunk, encoding);
    return this.finished || this.destroyed ? refuseLateWrite(this, callback) : send(this, body, false, callback);
  },

  /**
   * @param {...any} parameters A chunk, its encoding and a callback, each optional.
   * @returns {this}
   */
  end(...parameters) {
    const callback = parameters.find((each) => typeof each === "function");
    const [chunk, encoding] = parameters.map((each) => (each === callback ? undefined : each));
    if (this.finished && chunk) return refuseLateWrite(this, callback), this;
    if (callback && this[STATE].hasFlushed) callback(streamError("ERR_STREAM_ALREADY_FINISHED", "end"));
    else if (callback) this.once("finish", callback);
    if (this.finished) return this;
    const body = chunk ? toBody(chunk, encoding) : undefined;
    if (!this._header) this._contentLength = body?.length ?? 0;
    send(this, body, true, (error) => {
      this[STATE].hasFlushed = !error;
      if (!error) this.emit("finish");
    });
    this.finished = true;
    return this;
  },

  /**
   * Its turn on the connection has come.
   * @param {object} socket
   */
  _attach(socket) {
    const state = this[STATE];
    this.socket = socket;
    socket._httpMessage = this;
    this.emit("socket", socket);
    state.queuedSize = 0;
    for (const [bytes, callback] of state.queue.splice(0)) writeRaw(this, bytes, callback);
    if (this.destroyed) socket.destroy(state.error);
    else if (!socket.writableNeedDrain) this._drained();
  },

  /**
   * The socket has room again.
   * @returns {void}
   */
  _drained() {
    if (!this[STATE].needsDrain || this.finished) return;
    this[STATE].needsDrain = false;
    this.emit("drain");
  },

  /** @returns {void} */
  _emitClose() {
    if (this._closed) return;
    this._closed = this.destroyed = true;
    this.emit("close");
  },

  /**
   * @param {Error} [error]
   * @returns {this}
   */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[STATE].error = error ?? null;
    this.socket?.destroy(error);
    return this;
  },

  /**
   * @param {number} delay
   * @param {Function} [listener]
   * @returns {this}
   */
  setTimeout(delay, listener) {
    if (listener) this.on("timeout", listener);
    if (this.socket) this.socket.setTimeout(delay);
    else this.once("socket", (socket) => socket.setTimeout(delay));
    return this;
  },

  /** @returns {void} */
  cork() {
    this.socket?.cork();
  },

  /** @returns {void} */
  uncork() {
    this.socket?.uncork();
  },

  /** @returns {void} */
  pipe() {
    this.emit("error", streamError("ERR_STREAM_CANNOT_PIPE"));
  },
});

const GETTERS = {
  connection: (message) => message.socket,
  headersSent: (message) => Boolean(message._header),
  closed: (message) => message._closed,
  errored: (message) => message[STATE]?.error,
  writableEnded: (message) => message.finished,
  writableFinished: (message) => message[STATE]?.hasFlushed,
  writableNeedDrain: (message) => message[STATE]?.needsDrain && !message.finished && !message.destroyed,
  writableLength: (message) => message[STATE]?.queuedSize + (message.socket?.writableLength ?? 0),
  writableHighWaterMark: () => HIGH_WATER_MARK,
  writableObjectMode: () => false,
};
require("internal/lazy").defineGetters(OutgoingMessage.prototype, GETTERS);

module.exports = { OutgoingMessage, checkUnsent, headerPairs, validateHeaderName, validateHeaderValue };
