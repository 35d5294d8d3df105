// http.IncomingMessage.
"use strict";

const { Readable, finished } = /** @type {any} */ (require("stream"));
const { resumeReading } = require("internal/http/reader");
const { nextTick } = require("internal/ticks");

const VIEWS = Symbol("views");
const HEADER_COUNT = Symbol("headerCount");

// Of these, only the first counts.
const SINGLE_HEADERS = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/),
);

/**
 * @constructor
 * @this {any}
 * @param {any} socket
 */
function IncomingMessage(socket) {
  Readable.call(this, socket ? { highWaterMark: socket.readableHighWaterMark } : undefined);
  // Nothing is read ahead until the program reads, which is how a server tells a body that nobody wants.
  this._readableState.readingMore = true;
  this.socket = socket;
  this.httpVersionMajor = this.httpVersionMinor = this.httpVersion = null;
  this.complete = false;
  this.rawHeaders = [];
  this.rawTrailers = [];
  this.joinDuplicateHeaders = this.aborted = false;
  this.upgrade = null;
  this.url = "";
  this.method = this.statusCode = this.statusMessage = null;
  this.client = socket;
  this._consuming = this._dumped = false;
  this[HEADER_COUNT] = 0;
  this[VIEWS] = { headers: null, headersDistinct: null, trailers: null, trailersDistinct: null, signal: null };
}
Object.setPrototypeOf(IncomingMessage.prototype, Readable.prototype);
Object.setPrototypeOf(IncomingMessage, Readable);

/** @type {Record<string, any> & ThisType<any>} */
const methods = {
  /**
   * @param {number} delay
   * @param {Function} [listener]
   * @returns {any}
   */
  setTimeout(delay, listener) {
    if (listener) this.on("timeout", listener);
    this.socket.setTimeout(delay);
    return this;
  },

  /** @returns {void} */
  _read() {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
    if (!this.complete) resumeReading(this.socket);
  },

  /** Discards the body, which nobody will read. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners("data");
    this.resume();
  },

  /**
   * @param {string[]} raw Names and values in turn: the headers, or the trailers of a message that is complete.
   * @param {number} count How much of it counts.
   */
  _addHeaderLines(raw, count) {
    const views = this[VIEWS];
    if (this.complete) {
      this.rawTrailers = raw;
      views.trailers = views.trailersDistinct = null;
      return;
    }
    this.rawHeaders = raw;
    this[HEADER_COUNT] = count;
    if (views.headers) fill(this, views.headers, raw, count);
  },

  /**
   * @param {string} name
   * @param {string} value
   * @param {Record<string, any>} headers
   */
  _addHeaderLine(name, value, headers) {
    const key = name.toLowerCase();
    const earlier = headers[key];
    if (key === "set-cookie") (headers[key] ??= []).push(value);
    else if (typeof earlier !== "string") headers[key] = value;
    else if (key === "cookie") headers[key] = `${earlier}; ${value}`;
    else if (this.joinDuplicateHeaders || !SINGLE_HEADERS.has(key)) headers[key] = `${earlier}, ${value}`;
  },

  /**
   * @param {Error | null} error
   * @param {Function} callback
   */
  _destroy(error, callback) {
    if (!this.complete || !this.readableEnded) {
      this.aborted = true;
      this.emit("aborted");
    }
    const report = (/** @type {unknown} */ cause) => callback(this.listenerCount("error") > 0 ? cause : null);
    const { socket } = this;
    if (!this.aborted || !socket || socket.destroyed) return nextTick(report, error);
    socket.destroy(error);
    const stopWatching = finished(socket, (/** @type {any} */ failure) => {
      stopWatching();
      nextTick(report, failure?.code === "ERR_STREAM_PREMATURE_CLOSE" ? error : (failure ?? error));
    });
    return undefined;
  },
};
Object.assign(IncomingMessage.prototype, methods);

/**
 * @param {any} message
 * @param {object} headers
 * @param {string[]} raw
 * @param {number} count
 * @returns {object}
 */
function fill(message, headers, raw, count) {
  for (let index = 0; index < count; index += 2) message._addHeaderLine(raw[index], raw[index + 1], headers);
  return headers;
}

/**
 * @param {string[]} raw
 * @param {number} count
 * @returns {Record<string, string[]>}
 */
function group(raw, count) {
  const groups = Object.create(null);
  for (let index = 0; index < count; index += 2) (groups[raw[index].toLowerCase()] ??= []).push(raw[index + 1]);
  return groups;
}

/**
 * @param {any} message
 * @returns {AbortSignal} One that aborts when the message closes.
 */
function signalOf(message) {
  const controller = new AbortController();
  if (message.destroyed) controller.abort();
  else message.once("close", () => controller.abort());
  return controller.signal;
}

/** @type {Record<string, (message: any) => unknown>} Each is computed when it is first read. */
const COMPUTED = {
  headers: (message) => fill(message, {}, message.rawHeaders, message[HEADER_COUNT]),
  headersDistinct: (message) => group(message.rawHeaders, message[HEADER_COUNT]),
  trailers: (message) => fill(message, {}, message.rawTrailers, message.rawTrailers?.length),
  trailersDistinct: (message) => group(message.rawTrailers, message.rawTrailers?.length),
  signal: signalOf,
};
for (const [name, compute] of Object.entries(COMPUTED)) {
  // Mocks inherit from the prototype without calling the constructor, and so have no views yet.
  Object.defineProperty(IncomingMessage.prototype, name, {
    configurable: true,
    get() {
      return ((Object.hasOwn(this, VIEWS) ? this[VIEWS] : (this[VIEWS] = {}))[name] ??= compute(this));
    },
    set(value) {
      (Object.hasOwn(this, VIEWS) ? this[VIEWS] : (this[VIEWS] = {}))[name] = value;
    },
  });
}

/** @type {PropertyDescriptor & ThisType<any>} */
const connectionAlias = {
  configurable: true,
  get() {
    return this.socket;
  },
  set(socket) {
    this.socket = socket;
  },
};
Object.defineProperty(IncomingMessage.prototype, "connection", connectionAlias);

/**
 * @param {string} message
 * @returns {Error}
 */
function connectionReset(message) {
  return Object.assign(new Error(message), { code: "ECONNRESET" });
}

module.exports = { IncomingMessage, connectionAlias, connectionReset };
