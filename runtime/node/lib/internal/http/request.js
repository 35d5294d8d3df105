// http.ClientRequest.
"use strict";

const { AsyncResource } = require("async_hooks");
const { Buffer } = require("buffer");
const { channel } = require("diagnostics_channel");
const { addAbortSignal, finished } = /** @type {any} */ (require("stream"));
const { codedError, invalidArgType } = require("internal/errors");
const { isUrl } = require("internal/file_url");
const agents = require("internal/http/agent");
const { Exchange, emitError } = require("internal/http/exchange");
const { UNIQUE, checkUnsent, uniqueNames } = require("internal/http/head");
const { connectionReset } = require("internal/http/incoming");
const { OutgoingMessage, STATE, attach, emitClose } = require("internal/http/outgoing");
const { leniencyOf } = require("internal/http/parser");
const { validateHeaderName } = require("internal/http/syntax");
const { nextTick } = require("internal/ticks");
const { refuseRange, validateBoolean, validateInteger, validateNumber, validateString } = require("internal/validate");

const BODILESS_METHODS = ["GET", "HEAD", "DELETE", "OPTIONS", "TRACE", "CONNECT"];
const LONGEST_DELAY = 2 ** 31 - 1;
const SCOPE = Symbol("scope");
const EXCHANGE = Symbol("exchange");
const PATH = Symbol("path");

const created = channel("http.client.request.created");
const started = channel("http.client.request.start");

/**
 * @param {number} delay
 * @param {string} name
 * @returns {number}
 */
function checkDelay(delay, name) {
  validateNumber(delay, name);
  if (delay < 0 || !Number.isFinite(delay)) refuseRange(name, "a non-negative finite number", delay);
  if (delay <= LONGEST_DELAY) return delay;
  const text = `${delay} does not fit into a 32-bit signed integer.\nTimer duration was truncated to ${LONGEST_DELAY}.`;
  process.emitWarning(text, "TimeoutOverflowWarning");
  return LONGEST_DELAY;
}

/**
 * @param {any[]} parameters A URL, options and a listener, each optional.
 * @returns {Record<string, any>}
 */
function readOptions(parameters) {
  const options = Object.create(null);
  for (const each of parameters) {
    const url = typeof each === "string" ? new URL(each) : each;
    if (isUrl(url)) Object.assign(options, /** @type {any} */ (require("url")).urlToHttpOptions(url));
    else if (typeof url === "object") Object.assign(options, url);
  }
  for (const name of ["hostname", "host"]) {
    if (typeof (options[name] ?? "") !== "string")
      throw invalidArgType(`options.${name}`, ["string", "undefined", "null"], options[name]);
  }
  validateString(options.method ?? "", "options.method");
  validateHeaderName(options.method || "GET", "Method");
  if (options.maxHeaderSize !== undefined) validateInteger(options.maxHeaderSize, "maxHeaderSize", 0);
  for (const name of ["insecureHTTPParser", "joinDuplicateHeaders"])
    if (options[name] !== undefined) validateBoolean(options[name], `options.${name}`);
  return options;
}

/**
 * @param {Record<string, any>} options
 * @param {any} usual
 * @returns {any} Nothing if the request makes its own connection.
 */
function chooseAgent({ agent, createConnection }, usual) {
  if (agent === false) return new usual.constructor();
  if (agent === undefined || agent === null) return typeof createConnection === "function" ? undefined : usual;
  if (typeof agent.addRequest === "function") return agent;
  throw invalidArgType("options.agent", ["Agent-like Object", "undefined", "false"], agent);
}

/**
 * @param {any} request
 * @param {Record<string, any>} options
 * @param {number | undefined} defaultPort
 */
function setInitialHeaders(request, options, defaultPort) {
  const { headers, auth, port, setDefaultHeaders = true, setHost = setDefaultHeaders } = options;
  request._removedConnection = request._removedContLen = request._removedTE = !setDefaultHeaders;
  const isBareIpv6 = request.host.indexOf(":") !== request.host.lastIndexOf(":") && request.host[0] !== "[";
  const host = isBareIpv6 ? `[${request.host}]` : request.host;
  const authority = Number(port) === defaultPort ? host : `${host}:${port}`;
  const isList = Array.isArray(headers);
  if (!isList) {
    for (const name of Object.keys(headers ?? {})) request.setHeader(name, headers[name]);
    if (setHost && !request.getHeader("host")) request.setHeader("Host", authority);
    if (auth && !request.getHeader("authorization"))
      request.setHeader("Authorization", `Basic ${Buffer.from(auth).toString("base64")}`);
  }
  const forProxy = request.agent?.[agents.PROXY]?.redirect(request, options, authority) ?? [];
  if (isList) {
    const all = headers.concat(Array.isArray(headers[0]) ? forProxy : forProxy.flat());
    request._storeHeader(`${request.method} ${request.path} HTTP/1.1\r\n`, all);
    return;
  }
  for (const [name, value] of forProxy) request.setHeader(name, value);
  if (request.getHeader("expect")) request._implicitHeader();
}

/**
 * @param {any} request
 * @param {Record<string, any>} options
 */
function connectWithoutAgent(request, options) {
  const endpoint = { ...options, path: options.socketPath };
  const deliver = (/** @type {any} */ error, /** @type {any} */ socket) => request.onSocket(socket, error);
  try {
    agents.createWith(options.createConnection, endpoint, deliver);
  } catch (error) {
    deliver(error, undefined);
  }
}

/**
 * @constructor
 * @this {any}
 * @param {...any} parameters A URL, options and a listener, each optional. https passes its `_defaultAgent`.
 */
function ClientRequest(...parameters) {
  const { signal, ...options } = readOptions(parameters);
  OutgoingMessage.call(this, { highWaterMark: options.highWaterMark });
  const usual = options._defaultAgent ?? agents.globalAgent;
  const agent = (this.agent = chooseAgent(options, usual));
  const expected = agent?.protocol || usual.protocol;
  this.path = options.path || "/";
  this.protocol = options.protocol || usual.protocol;
  if (this.protocol !== expected) {
    const text = `Protocol "${this.protocol}" not supported. Expected "${expected}"`;
    throw codedError(TypeError, "ERR_INVALID_PROTOCOL", text);
  }

  const defaultPort = options.defaultPort || agent?.defaultPort;
  options.port ||= defaultPort || 80;
  this.host = options.host = options.hostname || options.host || "localhost";
  this.method = (options.method || "GET").toUpperCase();
  this.socketPath = options.socketPath;
  this.maxHeaderSize = options.maxHeaderSize;
  this.insecureHTTPParser = leniencyOf(options);
  this.joinDuplicateHeaders = options.joinDuplicateHeaders;
  this.timeout = options.timeout === undefined ? undefined : checkDelay(options.timeout, "timeout");
  this.res = this.parser = this.maxHeadersCount = this.timeoutCb = this[EXCHANGE] = null;
  this.aborted = this.reusedSocket = this.upgradeOrConnect = false;
  this.useChunkedEncodingByDefault = !BODILESS_METHODS.includes(this.method);
  this.shouldKeepAlive = Boolean(agent?.keepAlive || Number.isFinite(agent?.maxSockets));
  this._last = !this.shouldKeepAlive;
  this[UNIQUE] = uniqueNames(options.uniqueHeaders);
  this[SCOPE] = new AsyncResource("HTTPCLIENTREQUEST");
  this.once("close", destroyScope);
  if (signal) addAbortSignal(signal, this);
  const listener = parameters.find((each) => typeof each === "function");
  if (listener) this.once("response", listener);
  setInitialHeaders(this, options, defaultPort);

  if (agent) agent.addRequest(this, options);
  else connectWithoutAgent(this, options);
  if (created.hasSubscribers) created.publish({ request: this });
}
Object.setPrototypeOf(ClientRequest.prototype, OutgoingMessage.prototype);
Object.setPrototypeOf(ClientRequest, OutgoingMessage);

/** @this {any} */
function destroyScope() {
  this[SCOPE].emitDestroy();
}

/**
 * Ends a request that never had the use of a socket.
 * @param {any} request
 * @param {any} socket
 * @param {Error | null | undefined} failure Of connecting.
 */
function abandon(request, socket, failure) {
  const close = (/** @type {any} */ ofSocket = undefined) => {
    const hasSocketFailed = ofSocket?.code !== "ERR_STREAM_PREMATURE_CLOSE";
    const cause = failure ?? request[STATE].error ?? (hasSocketFailed ? ofSocket : null);
    const error = cause ?? (request.aborted ? null : connectionReset("socket hang up"));
    if (error && !socket?._hadError) emitError(request, error);
    emitClose(request);
  };
  request.destroyed = true;
  request[EXCHANGE]?.detach();
  if (!socket) return close();
  if (request.agent && !failure && !socket.destroyed) {
    socket.emit("free");
    return close();
  }
  finished(socket, close);
  return socket.destroy();
}

/**
 * @param {any} request
 * @param {(socket: any) => void} action
 */
function whenConnected(request, action) {
  const run = (/** @type {any} */ socket) =>
    socket.connecting ? socket.once("connect", () => action(socket)) : action(socket);
  if (request.socket) run(request.socket);
  else request.once("socket", run);
}

/** @type {Record<string, any> & ThisType<any>} */
const methods = {
  /** @returns {void} */
  _implicitHeader() {
    checkUnsent(this, "render");
    this._storeHeader(`${this.method} ${this.path} HTTP/1.1\r\n`);
  },

  /** @returns {void} */
  _finish() {
    this.emit("prefinish");
    if (started.hasSubscribers) started.publish({ request: this });
  },

  /**
   * Agents call this.
   * @param {any} socket
   * @param {Error | null} [error]
   */
  onSocket(socket, error) {
    const exchange = socket && !error ? (this[EXCHANGE] = new Exchange(this, socket, this[SCOPE])) : null;
    if (exchange) socket._httpMessage = this;
    this[SCOPE].runInAsyncScope(nextTick, null, () => {
      if (!exchange || this.destroyed) return abandon(this, socket, error);
      exchange.start();
      return attach(this, socket);
    });
  },

  /**
   * @param {Error} [error]
   * @returns {any}
   */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[STATE].error = error;
    this.res?._dump();
    this.socket?.destroy(error);
    return this;
  },

  /** @returns {void} */
  abort() {
    if (!this.aborted) nextTick(() => this.emit("abort"));
    this.aborted = true;
    this.destroy();
  },

  /**
   * @param {number} delay
   * @param {Function} [listener]
   * @returns {any}
   */
  setTimeout(delay, listener) {
    if (this.res?.readableEnded) return this;
    const checked = checkDelay(delay, "msecs");
    if (listener) this.once("timeout", listener);
    const watch = () => this[EXCHANGE]?.watchTimeout();
    if (this.socket) watch();
    else this.once("socket", watch);
    whenConnected(this, (socket) => socket.setTimeout(checked));
    return this;
  },

  /** @param {Function} [listener] */
  clearTimeout(listener) {
    this.setTimeout(0, listener);
  },

  /** @param {boolean} [isOn] */
  setNoDelay(isOn) {
    whenConnected(this, (socket) => socket.setNoDelay(isOn));
  },

  /**
   * @param {boolean} [isOn]
   * @param {number} [delay]
   */
  setSocketKeepAlive(isOn, delay) {
    whenConnected(this, (socket) => socket.setKeepAlive(isOn, delay));
  },
};
Object.assign(ClientRequest.prototype, methods);

/** @type {PropertyDescriptor & ThisType<any>} */
const checkedPath = {
  configurable: true,
  enumerable: true,
  get() {
    return this[PATH];
  },
  set(path) {
    if (/[^\x21-\xff]/.test(String(path)))
      throw codedError(TypeError, "ERR_UNESCAPED_CHARACTERS", "Request path contains unescaped characters");
    this[PATH] = path;
  },
};
Object.defineProperties(ClientRequest.prototype, { path: checkedPath });

exports.ClientRequest = ClientRequest;
