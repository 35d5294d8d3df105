// http.Server. The servers of https and http2 get the same behaviour from `configureServer` and `serveConnection`.
"use strict";

const { captureRejectionSymbol } = require("events");
const net = /** @type {any} */ (require("net"));
const { clearInterval, setInterval } = require("timers");
const { elapsed } = require("native:process");
const { outOfRange } = require("internal/errors");
const { Connection } = require("internal/http/connection");
const { uniqueNames } = require("internal/http/head");
const { IncomingMessage } = require("internal/http/incoming");
const { leniencyOf } = require("internal/http/parser");
const { ServerResponse } = require("internal/http/response");
const { STATUS_CODES } = require("internal/http/status_codes");
const { validateBoolean, validateFunction, validateInteger, validateObject } = require("internal/validate");

/**
 * @typedef {object} Settings What is not a property of the server.
 * @property {any} IncomingMessage
 * @property {any} ServerResponse
 * @property {Set<string> | null} uniqueHeaders
 * @property {boolean} optimizeEmptyRequests
 * @property {(server: any, request: any) => unknown} shouldUpgrade
 * @property {Set<Connection>} connections
 */

const SETTINGS = Symbol("settings");
const CHECK_TIMER = Symbol("http.server.connectionsCheckingInterval");

const NUMBER_DEFAULTS = {
  maxHeaderSize: undefined,
  requestTimeout: 300000,
  headersTimeout: 60000,
  keepAliveTimeout: 5000,
  keepAliveTimeoutBuffer: 1000,
  connectionsCheckingInterval: 30000,
};
const BOOLEAN_DEFAULTS = {
  insecureHTTPParser: undefined,
  requireHostHeader: true,
  joinDuplicateHeaders: undefined,
  rejectNonStandardBodyWrites: false,
};

/**
 * @param {Record<string, any>} options
 * @returns {Settings}
 */
function settingsFrom({ shouldUpgradeCallback, optimizeEmptyRequests = false, ...options }) {
  validateBoolean(optimizeEmptyRequests, "options.optimizeEmptyRequests");
  if (shouldUpgradeCallback !== undefined) validateFunction(shouldUpgradeCallback, "options.shouldUpgradeCallback");
  return {
    IncomingMessage: options.IncomingMessage ?? IncomingMessage,
    ServerResponse: options.ServerResponse ?? ServerResponse,
    uniqueHeaders: uniqueNames(options.uniqueHeaders),
    optimizeEmptyRequests,
    shouldUpgrade: (server, request) =>
      shouldUpgradeCallback ? shouldUpgradeCallback.call(server, request) : server.listenerCount("upgrade") > 0,
    connections: new Set(),
  };
}

/**
 * Gives a net.Server or a tls.Server the properties of an HTTP server.
 * @param {any} server
 * @param {Record<string, any>} options
 */
function configureServer(server, options) {
  for (const [name, fallback] of Object.entries(NUMBER_DEFAULTS)) {
    if (options[name] !== undefined) validateInteger(options[name], name, 0);
    server[name] = options[name] ?? fallback;
  }
  for (const [name, fallback] of Object.entries(BOOLEAN_DEFAULTS)) {
    if (options[name] !== undefined) validateBoolean(options[name], `options.${name}`);
    server[name] = options[name] ?? fallback;
  }
  server.insecureHTTPParser = leniencyOf(options);
  if (options.headersTimeout === undefined)
    server.headersTimeout = Math.min(server.headersTimeout, server.requestTimeout);
  if (server.requestTimeout > 0 && server.headersTimeout > server.requestTimeout)
    throw outOfRange("headersTimeout", "<= requestTimeout", server.headersTimeout);
  Object.assign(server, { httpAllowHalfOpen: false, timeout: 0, maxHeadersCount: null, maxRequestsPerSocket: 0 });
  server[SETTINGS] = settingsFrom(options);
  server.on("listening", startChecking);
}

/** @this {any} */
function startChecking() {
  clearInterval(this[CHECK_TIMER]);
  const { connections } = this[SETTINGS];
  const check = () => {
    const now = elapsed();
    for (const connection of connections) connection.checkDeadlines(now);
  };
  this[CHECK_TIMER] = setInterval(check, this.connectionsCheckingInterval).unref();
}

/**
 * The listener for 'connection' or 'secureConnection'.
 * @this {any} Packages also call it on servers of their own making.
 * @param {any} socket
 * @returns {void}
 */
function serveConnection(socket) {
  new Connection(this, socket, (this[SETTINGS] ??= settingsFrom({})));
}

/** @param {any} server One that is about to close. */
function stopServing(server) {
  serverMethods.closeIdleConnections.call(server);
  clearInterval(server[CHECK_TIMER]);
}

/** @type {Record<string | symbol, any> & ThisType<any>} */
const serverMethods = {
  /** @returns {void} */
  closeAllConnections() {
    for (const { socket } of this[SETTINGS]?.connections ?? []) socket.destroy();
  },

  /** @returns {void} */
  closeIdleConnections() {
    for (const { socket, isIdle } of this[SETTINGS]?.connections ?? []) if (isIdle) socket.destroy();
  },

  /**
   * @param {number} delay
   * @param {Function} [listener]
   * @returns {any}
   */
  setTimeout(delay, listener) {
    this.timeout = delay;
    return listener ? this.on("timeout", listener) : this;
  },

  /** @returns {Promise<void>} */
  [Symbol.asyncDispose]() {
    return require("util").promisify(this.close).call(this);
  },

  /**
   * @param {Error} error
   * @param {string} event
   * @param {...any} values
   */
  [captureRejectionSymbol](error, event, ...values) {
    const response = values[1];
    if (event !== "request") {
      net.Server.prototype[captureRejectionSymbol].call(this, error, event, ...values);
    } else if (response.headersSent || response.writableEnded) {
      response.destroy();
    } else {
      // They were meant for another answer, and may be private.
      for (const name of response.getHeaderNames()) response.removeHeader(name);
      response.statusCode = 500;
      response.end(STATUS_CODES[500]);
    }
  },
};

/**
 * @constructor
 * @this {any}
 * @param {any} [options]
 * @param {Function} [listener]
 */
function Server(options, listener) {
  if (!(this instanceof Server)) return new Server(options, listener);
  if (typeof options === "function") [options, listener] = [{}, options];
  validateObject((options ??= {}), "options");
  const { noDelay = true, keepAlive, keepAliveInitialDelay, highWaterMark, blockList } = options;
  net.Server.call(this, { allowHalfOpen: true, noDelay, keepAlive, keepAliveInitialDelay, highWaterMark, blockList });
  configureServer(this, options);
  const server = /** @type {any} */ (this);
  if (listener) server.on("request", listener);
  server.on("connection", serveConnection);
}
Object.setPrototypeOf(Server.prototype, net.Server.prototype);
Object.setPrototypeOf(Server, net.Server);

Object.assign(Server.prototype, serverMethods, {
  /**
   * @param {Function} [callback]
   * @returns {any}
   */
  close(callback) {
    stopServing(this);
    net.Server.prototype.close.call(this, callback);
    return this;
  },
});

module.exports = { CHECK_TIMER, Server, configureServer, serveConnection, serverMethods, stopServing };
