// Http2ServerRequest: a stream's request, in the shape of http.IncomingMessage.
"use strict";

const { Readable } = /** @type {any} */ (require("stream"));
const { invalidArgValue } = require("internal/errors");
const { streamSocket } = require("internal/http2/socket_views");
const { CORE } = require("internal/http2/transport");
const { nextTick } = require("internal/ticks");
const { validateString } = require("internal/validate");

/** @type {WeakMap<object, object>} */
const sockets = new WeakMap();

/**
 * @param {object} stream
 * @returns {object} The same one for its request and its response.
 */
function socketOf(stream) {
  if (!sockets.has(stream)) sockets.set(stream, streamSocket(stream));
  return /** @type {object} */ (sockets.get(stream));
}

const STATE = Symbol("state");
/** @type {(request: any) => Record<string, any>} */
const stateOf = (request) => request[STATE];

class Http2ServerRequest extends Readable {
  /**
   * @param {any} stream
   * @param {Record<string, any>} headers
   * @param {object} [options]
   * @param {string[]} [rawHeaders]
   */
  constructor(stream, headers, options, rawHeaders) {
    super({ autoDestroy: false, ...options });
    const state = { stream, headers, rawHeaders, trailers: {}, rawTrailers: [], aborted: false };
    /** @type {any} */ (this)[STATE] = Object.assign(state, { isClosed: false, didRead: false });
    stream[CORE].request = this;
    stream.on("trailers", (/** @type {any[]} */ ...[trailers, , raw]) => {
      Object.assign(state.trailers, trailers);
      stateOf(this).rawTrailers.push(...raw);
    });
    stream.on("end", () => this.push(null));
    // As in HTTP/1, the program hears of a failure through 'aborted' and 'close'.
    stream.on("error", () => {});
    stream.on("aborted", () => {
      state.aborted = true;
      this.emit("aborted");
    });
    stream.on("timeout", () => this.emit("timeout"));
    stream.on("close", () => {
      stateOf(this).isClosed = true;
      this.push(null);
      if (!stateOf(this).didRead && !this._readableState.resumeScheduled) this.resume();
      this.emit("close");
    });
    this.on("pause", () => stream.pause()).on("resume", () => stream.resume());
  }

  /** @returns {void} */
  _read() {
    const state = stateOf(this);
    const { stream } = state;
    if (state.didRead) nextTick(() => stream.resume());
    else stream.on("data", (/** @type {Buffer} */ bytes) => this.push(bytes) || stream.pause());
    state.didRead = true;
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
}

/** @type {Record<string, (state: Record<string, any>, request: any) => unknown>} */
const GETTERS = {
  stream: (state) => state.stream,
  headers: (state) => state.headers,
  rawHeaders: (state) => state.rawHeaders,
  trailers: (state) => state.trailers,
  rawTrailers: (state) => state.rawTrailers,
  aborted: (state) => state.aborted,
  complete: (state, request) => state.aborted || request.readableEnded || state.isClosed || state.stream.destroyed,
  httpVersionMajor: () => 2,
  httpVersionMinor: () => 0,
  httpVersion: () => "2.0",
  socket: (state) => socketOf(state.stream),
  connection: (state) => socketOf(state.stream),
  method: (state) => state.headers[":method"],
  authority: (state) => state.headers[":authority"] ?? state.headers.host,
  scheme: (state) => state.headers[":scheme"],
  url: (state) => state.headers[":path"],
};

/** @type {Record<string, (this: any, value: string) => void>} */
const SETTERS = {
  method(method) {
    validateString(method, "method");
    if (method.trim() === "") throw invalidArgValue("method", method);
    this.headers[":method"] = method;
  },
  url(url) {
    this.headers[":path"] = url;
  },
};
for (const [name, read] of Object.entries(GETTERS)) {
  Object.defineProperty(Http2ServerRequest.prototype, name, {
    configurable: true,
    get() {
      return read(this[STATE], this);
    },
    set: SETTERS[name],
  });
}

module.exports = { Http2ServerRequest, socketOf };
