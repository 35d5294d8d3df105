// tls.Server: a net.Server that hands on each connection once its handshake is done and its client has been checked.
"use strict";

/** @type {any} */
const EventEmitter = require("events");
/** @type {any} */
const tls = require("tls");
const { Buffer } = require("buffer");
const { setTimeout, clearTimeout } = require("timers");
const { codedError } = require("internal/errors");
const { Server: NetServer } = require("internal/net/server");
const { SecureContext, TICKET_KEYS_SIZE, VIEWS } = require("internal/tls/secure_context");
const { TLSSocket, validateCallbacks } = require("internal/tls/socket");
const { refuseType, validateNumber, validateObject } = require("internal/validate");

const SETTINGS = Symbol("settings");
const DEFAULT_HANDSHAKE_TIMEOUT = 120_000;
// A server shows these options of its context as its own properties.
const SHOWN =
  "pfx key passphrase cert ca minVersion maxVersion secureProtocol crl sigalgs ciphers ecdhCurve dhparam " +
  "honorCipherOrder secureOptions sessionIdContext";

/**
 * @constructor
 * @this {any}
 * @param {any} [options]
 * @param {any} [listener]
 */
function Server(options, listener) {
  if (!(this instanceof Server)) return new /** @type {any} */ (Server)(options, listener);
  if (typeof options === "function") initialize(this, {}, options);
  else initialize(this, options ?? {}, listener);
}
Object.setPrototypeOf(Server.prototype, NetServer.prototype);
Object.setPrototypeOf(Server, NetServer);

/**
 * @param {any} server
 * @param {Record<string, any>} options
 * @param {unknown} listener
 */
function initialize(server, options, listener) {
  if (typeof options !== "object") refuseType("options", "Object", options);
  validateCallbacks(options);
  const { SNICallback, pskCallback, pskIdentityHint, enableTrace } = options;
  const handshakeTimeout = options.handshakeTimeout || DEFAULT_HANDSHAKE_TIMEOUT;
  validateNumber(handshakeTimeout, "options.handshakeTimeout");
  server[SETTINGS] = { SNICallback, pskCallback, pskIdentityHint, enableTrace, handshakeTimeout };
  server._contexts = [];
  server.requestCert = options.requestCert === true;
  server.rejectUnauthorized = options.rejectUnauthorized !== false;
  server.ALPNCallback = options.ALPNCallback;
  tls.convertALPNProtocols(options.ALPNProtocols, server);
  server.setSecureContext(options);
  NetServer.call(server, options, secureConnection);
  if (typeof listener === "function") server.on("secureConnection", listener);
}

/**
 * The SNICallback of a server with `addContext`. The latest that matches wins.
 * @this {any}
 * @param {string} name
 * @param {(error: null, context: unknown) => void} callback
 */
function chooseAddedContext(name, callback) {
  callback(null, this.server._contexts.findLast((/** @type {[RegExp]} */ [pattern]) => pattern.test(name))?.[1]);
}

/**
 * @param {any} server
 * @param {any} socket
 */
function judgeClient(server, socket) {
  if (socket._requestCert) {
    const fault = socket._handle.verifyError();
    socket.authorized = !fault;
    socket.authorizationError = fault?.code ?? null;
    if (fault && socket._rejectUnauthorized) return void socket.destroy();
  }
  if (!socket._releaseControl()) return;
  socket.secureConnecting = false;
  server.emit("secureConnection", socket);
}

/**
 * @this {any}
 * @param {any} stream
 */
function secureConnection(stream) {
  const settings = this[SETTINGS];
  /** @type {any} */
  const socket = new TLSSocket(stream, {
    ...settings,
    SNICallback: settings.SNICallback ?? (this._contexts.length > 0 ? chooseAddedContext : undefined),
    secureContext: this._sharedCreds,
    isServer: true,
    server: this,
    requestCert: this.requestCert,
    rejectUnauthorized: this.rejectUnauthorized,
    ALPNProtocols: this.ALPNProtocols,
    ALPNCallback: this.ALPNCallback,
    pauseOnConnect: this.pauseOnConnect,
    highWaterMark: this.highWaterMark,
  });
  const expire = () => socket.destroy(codedError(Error, "ERR_TLS_HANDSHAKE_TIMEOUT", "TLS handshake timeout"));
  const timer = settings.handshakeTimeout > 0 ? setTimeout(expire, settings.handshakeTimeout).unref() : undefined;
  socket.on("secure", () => {
    clearTimeout(timer);
    judgeClient(this, socket);
  });
  socket.once("_tlsError", (/** @type {Error} */ error) => this.emit("tlsClientError", error, socket));
  socket.on("end", () => socket._controlReleased || socket.destroy());
  socket.on("close", (/** @type {boolean} */ hadError) => {
    clearTimeout(timer);
    if (hadError || socket._controlReleased) return;
    this.emit("tlsClientError", Object.assign(new Error("socket hang up"), { code: "ECONNRESET" }), socket);
  });
}

/** @returns {string} The same for every process of one program, so that they can resume each other's sessions. */
function defaultSessionScope() {
  /** @type {any} */
  const crypto = require("crypto");
  return crypto.createHash("sha1").update(require("process").argv.join(" ")).digest("hex").slice(0, 32);
}

/** @type {ThisType<any> & Record<string | symbol, Function>} */
const methods = {
  /** @param {Record<string, any>} options */
  setSecureContext(options) {
    validateObject(options, "options");
    /** @type {Record<string, any>} */
    const complete = { ...options };
    for (const name of SHOWN.split(" ")) complete[name] = options[name] || undefined;
    complete.honorCipherOrder = Boolean(options.honorCipherOrder ?? true);
    complete.sessionIdContext ??= defaultSessionScope();
    this._sharedCreds = tls.createSecureContext(complete);
    for (const name of SHOWN.split(" ")) this[name] = complete[name];
  },

  /**
   * @param {string} hostname May hold "*" for part of a label.
   * @param {any} context A SecureContext, or the options of one.
   */
  addContext(hostname, context) {
    if (!hostname) {
      const message = '"servername" is required parameter for Server.addContext';
      throw codedError(Error, "ERR_TLS_REQUIRED_SERVER_NAME", message);
    }
    const source = hostname.replace(/[^\w*]/g, "\\$&").replaceAll("*", "[^.]*");
    const secureContext = context instanceof SecureContext ? context : tls.createSecureContext(context);
    this._contexts.push([new RegExp(`^${source}$`, "i"), secureContext.context]);
  },

  getTicketKeys() {
    return this._sharedCreds.context.getTicketKeys();
  },

  /** @param {ArrayBufferView} keys */
  setTicketKeys(keys) {
    if (!ArrayBuffer.isView(keys)) refuseType("buffer", VIEWS, keys);
    if (keys.byteLength !== TICKET_KEYS_SIZE) {
      throw codedError(TypeError, "ERR_INVALID_ARG_VALUE", "Session ticket keys must be a 48-byte buffer");
    }
    this._sharedCreds.context.setTicketKeys(keys);
  },

  /** With `_setServerData`, this is how the workers of a cluster come to share their ticket keys. */
  _getServerData() {
    return { ticketKeys: this.getTicketKeys().toString("hex") };
  },

  /** @param {{ticketKeys: string}} data */
  _setServerData(data) {
    this.setTicketKeys(Buffer.from(data.ticketKeys, "hex"));
  },

  /**
   * @param {Error} error
   * @param {string} event
   * @param {any} socket
   */
  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === "secureConnection") socket.destroy(error);
    else NetServer.prototype[EventEmitter.captureRejectionSymbol].call(this, error, event, socket);
  },
};
Object.assign(Server.prototype, methods);

exports.Server = Server;
