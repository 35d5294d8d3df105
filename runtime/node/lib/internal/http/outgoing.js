// http.OutgoingMessage: the body of a request or a response, held back until it has its socket.
//
// Packages read and replace the members that begin with an underscore, so those have Node's names.
"use strict";

const { Buffer } = require("buffer");
const { captureRejectionSymbol } = require("events");
const { Stream, getDefaultHighWaterMark } = /** @type {any} */ (require("stream"));
const { isUint8Array } = /** @type {any} */ (require("util/types"));
const { codedError, invalidArgType } = require("internal/errors");
const { HEADERS, UNIQUE, headerMethods, storeHead } = require("internal/http/head");
const { connectionAlias } = require("internal/http/incoming");
const { defineGetters } = require("internal/lazy");
const { nextTick } = require("internal/ticks");

const STATE = Symbol("state");
const NOT_ASCII = /[\x80-\xff]/;

/**
 * @constructor
 * @this {any}
 * @param {{highWaterMark?: number, rejectNonStandardBodyWrites?: boolean}} [options]
 */
function OutgoingMessage(options) {
  Stream.call(this);
  this.outputData = []; // The writes that wait for the socket.
  this.outputSize = 0;
  this.socket = null;
  this.writable = this.shouldKeepAlive = this.useChunkedEncodingByDefault = this._hasBody = true;
  this.destroyed = this.finished = this.sendDate = this.chunkedEncoding = this.strictContentLength = false;
  this.maxRequestsOnConnectionReached = this._last = this._headerSent = this._closed = false;
  this._removedConnection = this._removedContLen = this._removedTE = false;
  this._header = this._contentLength = null;
  this._trailer = "";
  this._keepAliveTimeout = 0;
  this[HEADERS] = this[UNIQUE] = null;
  this[STATE] = {
    highWaterMark: options?.highWaterMark ?? getDefaultHighWaterMark(false),
    rejectsBody: options?.rejectNonStandardBodyWrites ?? false,
    corks: 0,
    bodySize: 0,
    needsDrain: false,
    error: null,
  };
}
Object.setPrototypeOf(OutgoingMessage.prototype, Stream.prototype);
Object.setPrototypeOf(OutgoingMessage, Stream);

/**
 * @param {any} message
 * @returns {boolean} Whether its turn on the connection has come.
 */
function ownsSocket(message) {
  return message.socket?._httpMessage === message && message.socket.writable;
}

/**
 * @param {any} message
 * @returns {void}
 */
function flushQueue(message) {
  const { socket } = message;
  message.outputSize = 0;
  socket.cork();
  for (const { data, encoding, callback } of message.outputData.splice(0)) socket.write(data, encoding, callback);
  socket.uncork();
}

/**
 * Gives a message its turn on the connection.
 * @param {any} message
 * @param {any} socket
 */
function attach(message, socket) {
  socket._httpMessage = message;
  message.socket = socket;
  for (let count = message[STATE].corks; count > 0; count--) socket.cork();
  message.emit("socket", socket);
  if (!ownsSocket(message)) return;
  if (message.outputData.length > 0) flushQueue(message);
  if (message.finished) message._finish();
  else if (!socket.writableNeedDrain) emitDrain(message);
}

/** @param {any} message Its socket has room again. */
function emitDrain(message) {
  if (!message[STATE].needsDrain || message.finished) return;
  message[STATE].needsDrain = false;
  message.emit("drain");
}

/** @param {any} message */
function emitClose(message) {
  if (message._closed) return;
  message._closed = message.destroyed = true;
  message.emit("close");
}

/**
 * @param {any} message
 * @param {Error} error
 * @param {Function} [callback]
 */
function refuseLateWrite(message, error, callback) {
  const isHeard = !message.destroyed;
  nextTick(() => {
    if (typeof callback === "function") callback(error);
    if (isHeard && !message._closed) message.emit("error", error);
  });
}

const writeAfterEnd = () => codedError(Error, "ERR_STREAM_WRITE_AFTER_END", "write after end");
const writeAfterDestroy = () =>
  codedError(Error, "ERR_STREAM_DESTROYED", "Cannot call write after a stream was destroyed");

/**
 * @param {any} message
 * @param {number} size Of the whole body so far.
 * @param {boolean} isLast
 */
function checkLength(message, size, isLast) {
  if (!message.strictContentLength || !message._hasBody || message.chunkedEncoding) return;
  const promised = message._header ? message._contentLength : Number(message.getHeader("content-length") ?? NaN);
  if (promised === null || Number.isNaN(promised) || (isLast ? size === promised : size <= promised)) return;
  const text =
    `Response body's content-length of ${size} byte(s) does not match ` +
    `the content-length of ${promised} byte(s) set in header`;
  throw codedError(Error, "ERR_HTTP_CONTENT_LENGTH_MISMATCH", text);
}

/**
 * @param {unknown} chunk
 * @param {string | undefined} encoding
 * @returns {number}
 */
function sizeOf(chunk, encoding) {
  if (typeof chunk === "string") return Buffer.byteLength(chunk, encoding);
  if (chunk === null) throw codedError(TypeError, "ERR_STREAM_NULL_VALUES", "May not write null values to stream");
  if (!isUint8Array(chunk)) throw invalidArgType("chunk", ["string", "Buffer", "Uint8Array"], chunk);
  return /** @type {Uint8Array} */ (chunk).length;
}

/**
 * @param {unknown} data
 * @param {string | undefined} encoding
 * @returns {boolean} Whether ASCII can be joined to it, to make one write of two.
 */
function isText(data, encoding) {
  return typeof data === "string" && (!encoding || encoding === "utf8" || encoding === "latin1");
}

/**
 * Fixes the head, if that is still to do, and counts a piece of the body.
 * @param {any} message
 * @param {number} size
 * @param {boolean} isLast
 */
function admit(message, size, isLast) {
  const state = message[STATE];
  checkLength(message, state.bodySize + size, isLast);
  if (!message._header) {
    if (isLast) message._contentLength = size;
    message._implicitHeader();
  }
  if (!message._hasBody && state.rejectsBody && (size > 0 || !isLast)) {
    const text = "Adding content for this request method or response status is not allowed.";
    throw codedError(Error, "ERR_HTTP_BODY_NOT_ALLOWED", text);
  }
  state.bodySize += size;
}

/**
 * @param {any} message
 * @param {any} chunk
 * @param {string | undefined} encoding
 * @param {number} size
 * @param {Function} [callback]
 * @returns {boolean}
 */
function sendBody(message, chunk, encoding, size, callback) {
  if (!message.chunkedEncoding || size === 0) return message._send(chunk, encoding, callback);
  const prefix = `${size.toString(16)}\r\n`;
  if (isText(chunk, encoding)) return message._send(`${prefix}${chunk}\r\n`, encoding, callback);
  message._send(prefix, "latin1");
  message._send(chunk, encoding);
  return message._send("\r\n", "latin1", callback);
}

/** @param {any} socket */
function uncorkSocket(socket) {
  socket.uncork();
}

/** @type {Record<string | symbol, any> & ThisType<any>} */
const methods = {
  /** @returns {void} */
  _implicitHeader() {
    throw codedError(Error, "ERR_METHOD_NOT_IMPLEMENTED", "The _implicitHeader() method is not implemented");
  },

  /**
   * @param {string} startLine
   * @param {object} [headers]
   */
  _storeHeader(startLine, headers) {
    if (storeHead(this, startLine, headers).has("expect")) this._send("");
  },

  /**
   * Sends the head if it is still to go, and then `data`.
   * @param {any} data
   * @param {string} [encoding]
   * @param {Function} [callback]
   * @returns {boolean}
   */
  _send(data, encoding, callback) {
    if (this._headerSent || this._header === null) return this._writeRaw(data, encoding, callback);
    this._headerSent = true;
    if (data.length === 0) return this._writeRaw(this._header, "latin1", callback);
    if (isText(data, encoding) && !NOT_ASCII.test(this._header))
      return this._writeRaw(this._header + data, encoding, callback);
    this._writeRaw(this._header, "latin1");
    return this._writeRaw(data, encoding, callback);
  },

  /**
   * Sends bytes as they are, or queues them.
   * @param {any} data
   * @param {any} [encoding]
   * @param {Function} [callback]
   * @returns {boolean}
   */
  _writeRaw(data, encoding, callback) {
    if (typeof encoding === "function") return this._writeRaw(data, undefined, encoding);
    if (this.socket?.destroyed) return false;
    if (ownsSocket(this)) {
      if (this.outputData.length > 0) flushQueue(this);
      return this.socket.write(data, encoding, callback);
    }
    this.outputData.push({ data, encoding, callback });
    return (this.outputSize += data.length) < this[STATE].highWaterMark;
  },

  /** All of it has been handed to the socket. */
  _finish() {
    this.emit("prefinish");
  },

  /** @returns {void} */
  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this._send("");
  },

  /**
   * @param {string | Uint8Array} chunk
   * @param {any} [encoding]
   * @param {Function} [callback]
   * @returns {boolean}
   */
  write(chunk, encoding, callback) {
    if (typeof encoding === "function") [encoding, callback] = [undefined, encoding];
    const size = sizeOf(chunk, encoding);
    if (this.finished || this.destroyed) {
      refuseLateWrite(this, this.finished ? writeAfterEnd() : writeAfterDestroy(), callback);
      return false;
    }
    admit(this, size, false);
    if (!this._hasBody) {
      if (typeof callback === "function") nextTick(callback);
      return true;
    }
    if (this.socket && !this.socket.writableCorked) {
      // The writes of one turn then leave in one packet.
      this.socket.cork();
      nextTick(uncorkSocket, this.socket);
    }
    const hasRoom = sendBody(this, chunk, encoding, size, callback);
    if (!hasRoom) this[STATE].needsDrain = true;
    return hasRoom;
  },

  /**
   * @param {any} [chunk]
   * @param {any} [encoding]
   * @param {Function} [callback]
   * @returns {any}
   */
  end(chunk, encoding, callback) {
    if (typeof chunk === "function") [chunk, encoding, callback] = [undefined, undefined, chunk];
    else if (typeof encoding === "function") [encoding, callback] = [undefined, encoding];
    if (this.finished) return endAgain(this, chunk, callback);
    const size = chunk ? sizeOf(chunk, encoding) : 0;
    admit(this, size, true);
    if (typeof callback === "function") this.once("finish", callback);
    const { socket } = this;
    const onFlushed = () => this.socket?._hadError || this.emit("finish");
    const hasBytes = size > 0 && this._hasBody;
    socket?.cork();
    if (this.chunkedEncoding && this._hasBody) {
      if (hasBytes) sendBody(this, chunk, encoding, size);
      this._send(`0\r\n${this._trailer}\r\n`, "latin1", onFlushed);
    } else if (hasBytes) {
      this._send(chunk, encoding, onFlushed);
    } else if (!this._headerSent || this.writableLength > 0) {
      this._send("", "latin1", onFlushed);
    } else {
      nextTick(onFlushed);
    }
    this[STATE].corks = 0;
    for (let count = socket ? socket.writableCorked || 1 : 0; count > 0; count--) socket.uncork();
    this.finished = true;
    if (this.outputData.length === 0 && socket?._httpMessage === this) this._finish();
    return this;
  },

  /**
   * @param {Error} [error]
   * @returns {any}
   */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[STATE].error = error;
    if (this.socket) this.socket.destroy(error);
    else this.once("socket", (/** @type {any} */ socket) => socket.destroy(error));
    return this;
  },

  /**
   * @param {number} delay
   * @param {Function} [listener]
   * @returns {any}
   */
  setTimeout(delay, listener) {
    if (listener) this.on("timeout", listener);
    if (this.socket) this.socket.setTimeout(delay);
    else this.once("socket", (/** @type {any} */ socket) => socket.setTimeout(delay));
    return this;
  },

  /** @returns {void} */
  cork() {
    this[STATE].corks++;
    this.socket?.cork();
  },

  /** @returns {void} */
  uncork() {
    if (this[STATE].corks > 0) this[STATE].corks--;
    this.socket?.uncork();
  },

  /** @returns {void} */
  pipe() {
    this.emit("error", codedError(Error, "ERR_STREAM_CANNOT_PIPE", "Cannot pipe, not readable"));
  },

  /** @param {Error} error */
  [captureRejectionSymbol](error) {
    this.destroy(error);
  },
};

/**
 * @param {any} message
 * @param {unknown} chunk
 * @param {Function} [callback]
 * @returns {any}
 */
function endAgain(message, chunk, callback) {
  if (chunk) refuseLateWrite(message, writeAfterEnd(), callback);
  else if (typeof callback !== "function") return message;
  else if (!message.writableFinished) message.on("finish", callback);
  else callback(codedError(Error, "ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished"));
  return message;
}

Object.assign(OutgoingMessage.prototype, headerMethods, methods);
Object.defineProperty(OutgoingMessage.prototype, "connection", connectionAlias);
defineGetters(OutgoingMessage.prototype, {
  headersSent: (message) => Boolean(message._header),
  closed: (message) => message._closed,
  errored: (message) => message[STATE]?.error,
  writableCorked: (message) => message[STATE]?.corks,
  writableEnded: (message) => message.finished,
  writableFinished: (message) => message.finished && message.writableLength === 0,
  writableNeedDrain: (message) => message[STATE]?.needsDrain && !message.finished && !message.destroyed,
  writableLength: (message) => message.outputSize + (message.socket?.writableLength ?? 0),
  writableHighWaterMark: (message) => message.socket?.writableHighWaterMark ?? message[STATE]?.highWaterMark,
  writableObjectMode: () => false,
});

module.exports = { OutgoingMessage, STATE, attach, emitClose, emitDrain };
