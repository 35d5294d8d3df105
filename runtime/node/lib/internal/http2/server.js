// The servers of node:http2, plain and over TLS.
"use strict";

const { captureRejectionSymbol } = /** @type {any} */ (require("events"));
const net = /** @type {any} */ (require("net"));
const { clearTimeout, setTimeout } = require("timers");
const { promisify } = /** @type {any} */ (require("util"));
const { ServerHttp2Session } = require("internal/http2/server_session");
const { validateSessionOptions } = require("internal/http2/session");
const { toEntries } = require("internal/http2/settings");
const { validateFunction, validateObject } = require("internal/validate");

const OPTIONS = Symbol("options");
const SESSIONS = Symbol("sessions");

const NO_PROTOCOL_REPLY =
  "HTTP/1.0 403 Forbidden\r\nContent-Type: text/plain\r\n\r\nMissing ALPN Protocol, expected `h2` to be available.\n" +
  "If this is a HTTP request: The server was not configured with the `allowHTTP1` option or a listener for the " +
  "`unknownProtocol` event.\n";

/**
 * @param {Record<string, any>} [given]
 * @returns {Record<string, any>}
 */
function readOptions(given = {}) {
  validateObject(given, "options");
  if (given.settings !== undefined) validateObject(given.settings, "options.settings");
  toEntries(given.settings);
  validateSessionOptions(given);
  return { ...given, settings: { ...given.settings } };
}

/**
 * @param {any} server
 * @param {any} socket One over TLS that did not ask for HTTP/2.
 */
function serveOtherProtocol(server, socket) {
  const { allowHTTP1, unknownProtocolTimeout = 10000 } = server[OPTIONS];
  if (allowHTTP1 === true) {
    require("internal/http/server").serveConnection.call(server, socket);
  } else if (!server.emit("unknownProtocol", socket)) {
    const timer = setTimeout(() => socket.destroy(), unknownProtocolTimeout).unref();
    socket.once("close", () => clearTimeout(timer)).on("error", () => socket.destroy());
    socket.resume().end(NO_PROTOCOL_REPLY);
  }
}

/**
 * @this {any}
 * @param {any} socket
 * @returns {unknown}
 */
function onConnection(socket) {
  if (socket.alpnProtocol === false || socket.alpnProtocol === "http/1.1") return serveOtherProtocol(this, socket);
  const options = this[OPTIONS];
  const session = /** @type {any} */ (new ServerHttp2Session(options, socket, this));
  socket.server = this;
  this[SESSIONS].add(session);
  session.once("close", () => this[SESSIONS].delete(session));
  session.on("stream", (/** @type {unknown[]} */ ...values) => void this.emit("stream", ...values));
  session.on("error", (/** @type {Error} */ error) => void this.emit("sessionError", error, session));
  if (this.timeout) session.setTimeout(this.timeout, () => this.emit("timeout", session) || session.destroy());
  if (options.origins && socket.encrypted) session.origin(...options.origins);
  return this.emit("session", session);
}

/**
 * @this {any}
 * @param {string} event
 */
function onNewListener(event) {
  if (event !== "request") return;
  this.removeListener("newListener", onNewListener);
  const { serveStream } = require("internal/http2/response");
  this.on("stream", (/** @type {any[]} */ ...[stream, headers, , raw]) => {
    serveStream(this, this[OPTIONS], stream, headers, raw);
  });
}

/**
 * @param {any} stream Of a listener whose promise was rejected.
 * @param {any} response
 * @param {Error} error
 */
function answerFailure(stream, response, error) {
  if (stream.destroyed) return;
  if (stream.headersSent) {
    stream.destroy(response ? undefined : error);
  } else if (response) {
    // They were meant for another answer, and may be private.
    for (const name of response.getHeaderNames()) response.removeHeader(name);
    response.writeHead(500).end("Internal Server Error");
  } else {
    stream.respond({ ":status": 500 });
    stream.end();
  }
}

/**
 * @param {any} Base
 * @param {string} connectionEvent
 * @returns {any}
 */
function serverOn(Base, connectionEvent) {
  return class extends Base {
    /**
     * @param {Record<string, any>} options
     * @param {Function} [listener]
     */
    constructor(options, listener) {
      super(options);
      Object.assign(this, { timeout: 0, [OPTIONS]: options, [SESSIONS]: new Set() });
      this.on(connectionEvent, onConnection).on("newListener", onNewListener);
      if (typeof listener === "function") this.on("request", listener);
    }

    /**
     * @param {number} delay
     * @param {Function} [listener]
     * @returns {this}
     */
    setTimeout(delay, listener) {
      this.timeout = delay;
      if (listener === undefined) return this;
      validateFunction(listener, "callback");
      return this.on("timeout", listener);
    }

    /** @param {object} settings For the sessions to come. */
    updateSettings(settings) {
      toEntries(settings);
      Object.assign(/** @type {any} */ (this)[OPTIONS].settings, settings);
    }

    /**
     * @param {Function} [callback]
     * @returns {this}
     */
    close(callback) {
      super.close(callback);
      for (const session of /** @type {any} */ (this)[SESSIONS]) session.close();
      return this;
    }

    /** @returns {Promise<void>} */
    [Symbol.asyncDispose]() {
      return promisify(this.close).call(this);
    }

    /**
     * @param {Error} error
     * @param {string} event
     * @param {...any} values
     */
    [captureRejectionSymbol](error, event, ...values) {
      if (event === "stream") answerFailure(values[0], undefined, error);
      else if (event === "request" && values[1].stream) answerFailure(values[1].stream, values[1], error);
      else require("internal/http/server").serverMethods[captureRejectionSymbol].call(this, error, event, ...values);
    }
  };
}

class Http2Server extends serverOn(net.Server, "connection") {}

/** @returns {any} The class, which is made on first use so that a plain server does not load TLS. */
function secureServerClass() {
  const http1 = require("internal/http/server");
  return class Http2SecureServer extends serverOn(/** @type {any} */ (require("tls")).Server, "secureConnection") {
    /**
     * @param {Record<string, any>} options
     * @param {Function} [listener]
     */
    constructor(options, listener) {
      const ALPNProtocols = options.allowHTTP1 === true ? ["h2", "http/1.1"] : ["h2"];
      super(options.ALPNCallback ? options : { ...options, ALPNProtocols }, listener);
      const { Http1IncomingMessage: IncomingMessage, Http1ServerResponse: ServerResponse, http1Options } = options;
      if (options.allowHTTP1 === true)
        http1.configureServer(this, { IncomingMessage, ServerResponse, ...http1Options });
      this.on("tlsClientError", (/** @type {Error} */ error, /** @type {any} */ socket) => {
        if (!this.emit("clientError", error, socket)) socket.destroy(error);
      });
    }

    /** @returns {void} */
    closeIdleConnections() {
      http1.serverMethods.closeIdleConnections.call(this);
    }

    /**
     * @param {Function} [callback]
     * @returns {this}
     */
    close(callback) {
      http1.stopServing(this);
      return super.close(callback);
    }
  };
}

/** @type {any} */
let SecureServer;

/**
 * @param {any} [options]
 * @param {Function} [listener]
 * @returns {object}
 */
function createServer(options, listener) {
  if (typeof options === "function") [options, listener] = [undefined, options];
  return new /** @type {any} */ (Http2Server)(readOptions(options), listener);
}

/**
 * @param {any} [options]
 * @param {Function} [listener]
 * @returns {object}
 */
function createSecureServer(options, listener) {
  const checked = readOptions(options);
  SecureServer ??= secureServerClass();
  return new SecureServer(checked, listener);
}

/**
 * @param {any} socket
 * @param {Record<string, any>} [options]
 * @returns {ServerHttp2Session}
 */
function performServerHandshake(socket, options) {
  return new ServerHttp2Session(readOptions(options), socket);
}

module.exports = { createSecureServer, createServer, performServerHandshake };
