// https.Server: a tls.Server that serves HTTP on each secured connection.
"use strict";

const { captureRejectionSymbol } = /** @type {any} */ (require("events"));
const { configureServer, serveConnection, serverMethods, stopServing } = require("internal/http/server");
const { Server: TlsServer } = require("internal/tls/server");
const { validateObject } = require("internal/validate");

/**
 * @constructor
 * @this {any}
 * @param {any} [options]
 * @param {Function} [listener]
 */
function Server(options, listener) {
  if (!(this instanceof Server)) return new /** @type {any} */ (Server)(options, listener);
  if (typeof options === "function") initialize(this, {}, options);
  else initialize(this, options ?? {}, listener);
}
Object.setPrototypeOf(Server.prototype, TlsServer.prototype);
Object.setPrototypeOf(Server, TlsServer);

/**
 * @param {any} server
 * @param {Record<string, any>} options
 * @param {Function} [listener]
 */
function initialize(server, options, listener) {
  validateObject(options, "options");
  const ALPNProtocols = options.ALPNProtocols ?? (options.ALPNCallback ? undefined : ["http/1.1"]);
  TlsServer.call(server, { noDelay: true, ...options, ALPNProtocols }, serveConnection);
  configureServer(server, options);
  if (listener) server.on("request", listener);
  server.on("tlsClientError", (/** @type {Error} */ error, /** @type {any} */ socket) => {
    server.emit("clientError", error, socket);
  });
}

Object.assign(Server.prototype, serverMethods, {
  /** @param {Function} [callback] */
  close(callback) {
    stopServing(this);
    return TlsServer.prototype.close.call(this, callback);
  },

  /**
   * @param {Error} error
   * @param {string} event
   * @param {...unknown} values
   */
  [captureRejectionSymbol](error, event, ...values) {
    const owner = event === "request" ? serverMethods : TlsServer.prototype;
    owner[captureRejectionSymbol].call(this, error, event, ...values);
  },
});

exports.Server = Server;
