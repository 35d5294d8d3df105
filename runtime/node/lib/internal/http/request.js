// http.ClientRequest.
// @ts-nocheck
"use strict";

const { Buffer } = require("buffer");
const { AsyncResource } = require("async_hooks");
const { codedError } = require("internal/errors");
const { isUrl } = require("internal/file_url");
const { createWith } = require("internal/http/agent");
const { IncomingMessage, MessageReader, connectionReset } = require("internal/http/incoming");
const { OutgoingMessage, headerPairs, validateHeaderName } = require("internal/http/outgoing");
const { defineHidden } = require("internal/lazy");
const { nextTick } = require("internal/ticks");

const BODILESS_METHODS = ["GET", "HEAD", "DELETE", "OPTIONS", "TRACE", "CONNECT"];
// The context in which the request was made, for a socket that another one opened.
const SCOPE = Symbol("scope");

/** One request's use of a socket. */
class Exchange {
  Message = IncomingMessage;
  mayReuse = false;

  /**
   * @param {ClientRequest} request
   * @param {object} socket
   */
  constructor(request, socket) {
    Object.assign(this, { request, socket, reader: new MessageReader(socket, false, this) });
    this.reader.expectsNoBody = request.method === "HEAD";
    const listeners = {
      data: (bytes) => this.reader.isStopped || this.reader.feed(bytes),
      end: () => this.onPeerEnd(),
      drain: () => request._drained(),
      error: (error) => this.onError(error),
      timeout: () => [request, request.res].forEach((emitter) => emitter?.emit("timeout")),
      close: () => this.onClose(),
    };
    this.listeners = Object.entries(listeners).map(([event, listener]) => [event, request[SCOPE].bind(listener)]);
    for (const [event, listener] of this.listeners) socket.on(event, listener);
  }

  /** @returns {void} */
  detach() {
    for (const [event, listener] of this.listeners) this.socket.removeListener(event, listener);
    this.reader.isStopped = true;
    this.socket._httpMessage = null;
  }

  /**
   * @param {IncomingMessage} response
   * @param {boolean} keepsAlive
   * @returns {boolean} Whether it is an upgrade.
   */
  onHead(response, keepsAlive) {
    const { request } = this;
    if (response.upgrade || request.method === "CONNECT") return true;
    if (response.statusCode < 200 && response.statusCode !== 101) {
      if (response.statusCode === 100) request.emit("continue");
      request.emit("information", response);
      return false;
    }
    this.mayReuse = keepsAlive && request.shouldKeepAlive;
    request.res = Object.assign(response, { req: request });
    if (!request.emit("response", response)) response._dump();
    return false;
  }

  /**
   * @param {IncomingMessage} response
   * @param {Buffer} rest
   */
  onUpgrade(response, rest) {
    const { request, socket } = this;
    this.detach();
    socket.emit("agentRemove");
    socket.readableFlowing = null;
    if (!request.emit(request.method === "CONNECT" ? "connect" : "upgrade", response, socket, rest)) socket.destroy();
    request._emitClose();
  }

  /** @param {IncomingMessage} response */
  onEnd(response) {
    const { request, socket } = this;
    if (response !== request.res) return;
    this.reader.isStopped = true;
    const release = () => {
      if (!this.mayReuse || !request.agent) return void (socket.destroySoon ? socket.destroySoon() : socket.end());
      if (socket.destroyed) return;
      this.detach();
      request.destroyed = true; // So that destroying it cannot touch the socket's next user.
      nextTick(() => (request._emitClose(), socket.emit("free")));
    };
    // Before the program's own listeners, which may make the next request.
    response.prependOnceListener("end", () =>
      request.writableFinished || !this.mayReuse ? release() : request.once("finish", release),
    );
  }

  /** @returns {void} */
  onPeerEnd() {
    // This completes a response that has no length.
    if (!this.reader.isStopped && this.reader.message) this.reader.feed(Buffer.alloc(0));
    this.socket.destroy();
  }

  /** @param {Error} error */
  onError(error) {
    const isCutShort = error.code === "HPE_INVALID_EOF_STATE";
    this.socket.destroy();
    if (isCutShort || this.hasFailed) return;
    this.hasFailed = true;
    this.request.emit("error", error);
  }

  /** @returns {void} */
  onClose() {
    const { res: response } = this.request;
    if (!response) this.onError(connectionReset("socket hang up"));
    else if (!response.complete) response.destroy(connectionReset("aborted"));
    this.request._emitClose();
  }
}

/**
 * @param {any[]} parameters A URL, options and a listener, each optional.
 * @returns {Record<string, any>}
 */
function readOptions(parameters) {
  const options = {};
  for (const each of parameters) {
    const url = typeof each === "string" ? new (require("url").URL)(each) : each;
    if (typeof url === "object") Object.assign(options, isUrl(url) ? require("url").urlToHttpOptions(url) : url);
  }
  return options;
}

/**
 * @param {ClientRequest} request
 * @param {Record<string, any>} options
 * @param {number} defaultPort
 */
function setInitialHeaders(request, { headers, setHost = true, auth, port }, defaultPort) {
  for (const [name, value] of headerPairs(headers))
    request[Array.isArray(headers) ? "appendHeader" : "setHeader"](name, value);
  const host = request.host.includes(":") && request.host[0] !== "[" ? `[${request.host}]` : request.host;
  if (setHost && !request.hasHeader("host"))
    request.setHeader("Host", Number(port) === defaultPort ? host : `${host}:${port}`);
  if (auth && !request.hasHeader("authorization"))
    request.setHeader("Authorization", `Basic ${Buffer.from(auth).toString("base64")}`);
}

/**
 * @constructor
 * @param {...any} parameters A URL, options and a listener, each optional.
 */
function ClientRequest(...parameters) {
  OutgoingMessage.call(this);
  const options = readOptions(parameters);
  const { globalAgent } = require("http");
  const agent =
    options.agent === false
      ? new globalAgent.constructor()
      : (options.agent ?? (options.createConnection ? undefined : globalAgent));
  const expected = agent?.protocol ?? "http:";
  const protocol = options.protocol || expected;
  if (protocol !== expected)
    throw codedError(TypeError, "ERR_INVALID_PROTOCOL", `Protocol "${protocol}" not supported. Expected "${expected}"`);
  if (/[^\x21-\xff]/.test(options.path ?? ""))
    throw codedError(TypeError, "ERR_UNESCAPED_CHARACTERS", "Request path contains unescaped characters");
  validateHeaderName(options.method || "GET", "Method");

  const defaultPort = options.defaultPort ?? agent?.defaultPort ?? 80;
  Object.assign(options, { host: options.hostname || options.host || "localhost", port: options.port || defaultPort });
  const method = (options.method || "GET").toUpperCase();
  Object.assign(this, {
    agent,
    protocol,
    method,
    host: options.host,
    path: options.path || "/",
    res: null,
    aborted: false,
    reusedSocket: false,
    useChunkedEncodingByDefault: !BODILESS_METHODS.includes(method),
    shouldKeepAlive: Boolean(agent?.keepAlive || agent?.maxSockets < Infinity),
  });
  defineHidden(this, SCOPE, new AsyncResource("HTTPCLIENTREQUEST"));
  setInitialHeaders(this, options, defaultPort);
  const listener = parameters.find((each) => typeof each === "function");
  if (listener) this.once("response", listener);
  if (options.timeout !== undefined) this.setTimeout(options.timeout);
  if (options.signal) require("stream").addAbortSignal(options.signal, this);
  if (this.hasHeader("expect")) this.flushHeaders();

  const endpoint = { ...options, signal: undefined, path: options.socketPath };
  if (agent) agent.addRequest(this, endpoint);
  else createWith(options.createConnection, endpoint, (error, socket) => this.onSocket(socket, error));
}
Object.setPrototypeOf(ClientRequest.prototype, OutgoingMessage.prototype);
Object.setPrototypeOf(ClientRequest, OutgoingMessage);

Object.assign(ClientRequest.prototype, {
  /** @returns {void} */
  _implicitHeader() {
    this._storeHeader(`${this.method} ${this.path} HTTP/1.1\r\n`);
  },

  /**
   * @param {object | undefined} socket
   * @param {Error | null} [error]
   */
  onSocket(socket, error) {
    if (!error) new Exchange(this, socket);
    nextTick(() => {
      if (!error) return this._attach(socket);
      this.emit("error", error);
      return this._emitClose();
    });
  },

  /** @returns {void} */
  abort() {
    if (!this.aborted) nextTick(() => this.emit("abort"));
    this.aborted = true;
    this.destroy();
  },
});
for (const name of ["setNoDelay", "setKeepAlive"]) {
  ClientRequest.prototype[name === "setKeepAlive" ? "setSocketKeepAlive" : name] = function (...settings) {
    if (this.socket) this.socket[name](...settings);
    else this.once("socket", (socket) => socket[name](...settings));
  };
}

exports.ClientRequest = ClientRequest;
