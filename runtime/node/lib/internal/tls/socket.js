// tls.TLSSocket: a net.Socket whose handle encrypts. It checks no peer: connect.js and server.js do, on 'secure'.
"use strict";

const native = require("native:tls");
/** @type {any} */
const tls = require("tls");
const { Buffer } = require("buffer");
const { codedError } = require("internal/errors");
const { hasFlag } = require("internal/flags");
const { defineGetters } = require("internal/lazy");
const { Pipe, STATUS, TCP } = require("internal/net/handles");
const { Socket } = require("internal/net/socket");
const { adoptHandle } = require("internal/net/socket_state");
const { TlsHandle } = require("internal/tls/handle");
const { Hooks } = require("internal/tls/hooks");
const { Context, VIEWS } = require("internal/tls/secure_context");
const { nextTick } = require("internal/ticks");
const validate = require("internal/validate");

/**
 * @constructor
 * @this {any}
 * @param {any} [stream] To run over. Without one, call `connect`.
 * @param {Record<string, any>} [options]
 */
function TLSSocket(stream, options) {
  if (!(this instanceof TLSSocket)) return new /** @type {any} */ (TLSSocket)(stream, options);
  initialize(this, stream, { ...options });
}
Object.setPrototypeOf(TLSSocket.prototype, Socket.prototype);
Object.setPrototypeOf(TLSSocket, Socket);

/** @param {Record<string, any>} options */
function validateCallbacks(options) {
  for (const name of ["SNICallback", "ALPNCallback", "pskCallback"]) {
    if (options[name]) validate.validateFunction(options[name], `options.${name}`);
  }
  if (options.pskIdentityHint) validate.validateString(options.pskIdentityHint, "options.pskIdentityHint");
  if (options.enableTrace != null) validate.validateBoolean(options.enableTrace, "options.enableTrace");
  if (options.ALPNCallback && options.ALPNProtocols) {
    const message = "The ALPNCallback and ALPNProtocols TLS options are mutually exclusive";
    throw codedError(TypeError, "ERR_TLS_ALPN_CALLBACK_WITH_PROTOCOLS", message);
  }
}

/**
 * @param {any} socket
 * @param {any} stream
 * @param {Record<string, any>} options
 */
function initialize(socket, stream, options) {
  if (stream && (typeof stream.pause !== "function" || typeof stream.write !== "function")) {
    validate.refuseType("socket", ["net.Socket", "stream.Duplex"], stream);
  }
  validateCallbacks(options);
  const { context } = options.secureContext ?? tls.createSecureContext(options);
  if (!(context instanceof Context)) {
    throw codedError(TypeError, "ERR_TLS_INVALID_CONTEXT", "context must be a SecureContext");
  }
  const handle = new TlsHandle(context, Boolean(options.isServer));
  handle.hooks = new Hooks(socket, handle, options);
  const { highWaterMark, signal, noDelay, keepAlive, keepAliveInitialDelay, typeOfService, blockList } = options;
  Socket.call(socket, {
    ...{ highWaterMark, signal, noDelay, keepAlive, keepAliveInitialDelay, typeOfService, blockList },
    allowHalfOpen: (stream ?? options).allowHalfOpen,
    onread: options.onread,
  });
  Object.assign(socket, {
    _tlsOptions: options,
    _secureEstablished: false,
    _controlReleased: false,
    _SNICallback: options.SNICallback ?? null,
    _requestCert: Boolean(options.requestCert) || !options.isServer,
    _rejectUnauthorized: Boolean(options.rejectUnauthorized),
    secureConnecting: true,
    servername: null,
    alpnProtocol: null,
    authorized: false,
    authorizationError: null,
    encrypted: true,
    server: options.server,
  });
  socket.on("error", socket._tlsError);
  if (socket.destroyed) return void handle.close(); // By its signal.
  adoptHandle(socket, handle);
  configure(socket, options);
  if (stream) runOver(socket, stream);
  else socket.prependOnceListener("connect", () => nextTick(() => handle.start()));
  if (options.pauseOnConnect) socket.pause();
  socket.read(0);
}

/**
 * @param {any} socket
 * @param {Record<string, any>} options
 */
function configure(socket, options) {
  const { connection, hooks } = socket._handle;
  native.setVerification(connection, options.isServer && socket._requestCert, socket._rejectUnauthorized);
  /** @type {{ALPNProtocols?: Buffer}} */
  const wire = {};
  tls.convertALPNProtocols(options.ALPNProtocols, wire);
  if (options.isServer) hooks.ownProtocols = wire.ALPNProtocols;
  else if (wire.ALPNProtocols && native.offerProtocols(connection, wire.ALPNProtocols)) {
    validate.refuseValue("options.ALPNProtocols", options.ALPNProtocols);
  }
  if (options.requestOCSP && !options.isServer) native.requestStatus(connection);
  if (options.session && !options.isServer) socket.setSession(options.session);
  if (options.enableTrace ?? hasFlag("--trace-tls")) socket.enableTrace();
  if (options.pskCallback && native.useSharedKey(connection, options.pskIdentityHint)) {
    const error = codedError(Error, "ERR_TLS_PSK_SET_IDENTITY_HINT_FAILED", "Failed to set PSK identity hint");
    socket._handle.later(() => socket.destroy(error));
  }
}

/**
 * Takes over the handle of a net.Socket, so that no byte passes through two streams.
 * @param {any} handle
 * @param {any} stream
 */
function takeOver(handle, stream) {
  const transport = stream._handle;
  const hasEnded = stream._readableState.ended;
  transport.reading = true; // The plain socket must never start it again.
  transport.readStop();
  handle.attach(transport);
  // Later, since the caller may be about to `unshift` what it has read.
  nextTick(() => {
    while (stream.readableLength > 0 && !stream.destroyed) {
      const chunk = stream.read();
      if (chunk === null) break;
      transport.onread?.(chunk.length, Buffer.from(chunk, stream.readableEncoding));
    }
    if (hasEnded) transport.onread?.(STATUS.EOF);
    handle.start();
  });
}

/**
 * @param {any} socket
 * @param {any} stream
 */
function runOver(socket, stream) {
  const handle = socket._handle;
  const isSocket = /** @type {unknown} */ (stream) instanceof /** @type {any} */ (Socket);
  const begin = () => {
    if (isSocket && stream._handle && stream.writableLength === 0) return takeOver(handle, stream);
    handle.attach(new (require("internal/tls/duplex_handle").DuplexHandle)(stream));
    nextTick(() => handle.start());
  };
  stream.on("error", (/** @type {Error} */ error) => socket.destroy(error));
  stream.on("close", () => {
    // What arrived before a clean end is still the program's to read.
    if (stream.readableEnded && handle.isSecured && !socket.readableEnded) socket.once("end", () => socket.destroy());
    else socket.destroy();
  });
  if (stream.destroyed) return nextTick(() => socket.destroy());
  if (!isSocket) return begin();
  socket._parent = stream;
  socket.connecting = stream.connecting || !stream._handle;
  if (!socket.connecting) return begin();
  stream.once("connect", () => {
    if (socket.destroyed) return;
    begin();
    socket.connecting = false;
    socket.emit("connect");
  });
}

/**
 * @param {any} socket
 * @returns {unknown[]} The handles of the peer's certificate and of its issuers, as far as they are known.
 */
function peerChain(socket) {
  const { connection, context } = socket._handle;
  let [last, ...unused] = native.peerCertificates(connection) ?? [];
  const chain = [];
  const LONGEST = 100; // Certificates may have issued each other.
  for (; last && chain.length < LONGEST; last = native.isIssuer(last, last) ? null : context.issuerOf(last, unused)) {
    chain.push(last);
    unused = unused.filter((/** @type {unknown} */ each) => each !== last);
  }
  return chain;
}

/** @returns {typeof import("../crypto/x509")} */
function x509() {
  return require("internal/crypto/x509");
}

/** @type {Record<string, string>} OpenSSL's names for keys, where those of signatures differ. */
const SIGNATURE_NAMES = {
  rsaEncryption: "RSA",
  "RSASSA-PSS": "RSA-PSS",
  "id-ecPublicKey": "ECDSA",
  ED25519: "Ed25519",
  ED448: "Ed448",
};

/** @type {Record<string, (connection: unknown, socket: any, detailed?: boolean) => unknown>} Null once closed. */
const facts = {
  getProtocol: (connection) => native.version(connection),
  getSession: (connection) => native.session(connection),
  getTLSTicket: (connection) => native.ticket(connection),
  getFinished: (connection) => native.ownFinished(connection),
  getPeerFinished: (connection) => native.peerFinished(connection),
  isSessionReused: (connection) => native.isResumed(connection),
  enableTrace: (connection) => native.trace(connection),

  getCipher(connection) {
    const [name, standardName, version] = native.cipher(connection) ?? [];
    return name && { name, standardName, version };
  },

  getSharedSigalgs: (connection) =>
    native
      .sharedSignatures(connection)
      ?.map((/** @type {string[]} */ [key, digest]) => `${SIGNATURE_NAMES[key] ?? key}+${digest}`),

  getEphemeralKeyInfo(connection, socket) {
    if (socket._tlsOptions.isServer) return null;
    const [algorithm, curve, size] = native.ephemeralKey(connection) ?? [];
    if (algorithm === "DH") return { type: "DH", size };
    return algorithm ? { type: "ECDH", name: algorithm === "EC" ? curve : algorithm, size } : {};
  },

  getCertificate(connection) {
    const own = native.ownCertificate(connection);
    return own ? x509().legacyCertificate(own) : {};
  },

  getPeerCertificate(connection, socket, detailed) {
    const handles = detailed ? peerChain(socket) : (native.peerCertificates(connection) ?? []).slice(0, 1);
    const chain = handles.map((/** @type {unknown} */ each) => x509().legacyCertificate(each));
    for (let index = 0; detailed && index < chain.length; index++) {
      if (index + 1 < chain.length) chain[index].issuerCertificate = chain[index + 1];
      else if (native.isIssuer(handles[index], handles[index])) chain[index].issuerCertificate = chain[index];
    }
    return chain[0] ?? {};
  },
};
for (const [name, read] of Object.entries(facts)) {
  /** @type {any} */ (TLSSocket.prototype)[name] = function (/** @type {boolean} */ detailed) {
    return this._handle ? read(this._handle.connection, this, detailed) : null;
  };
}

/** @type {ThisType<any> & Record<string, Function>} */
const methods = {
  /** @param {...unknown} parameters */
  connect(...parameters) {
    if (this.destroyed && this._tlsOptions.signal?.aborted) return this;
    if (!this._handle) throw codedError(Error, "ERR_SOCKET_CLOSED", "A TLS socket cannot connect again once closed");
    const [options] = require("internal/net/arguments").readEndpoint(parameters);
    if (!this._handle.transport) this._renewHandle(!options.path);
    return Socket.prototype.connect.apply(this, parameters);
  },

  /** @param {boolean} isTcp */
  _renewHandle(isTcp) {
    this._handle.transport?.close();
    this._handle.attach(isTcp ? new TCP() : new Pipe());
  },

  /**
   * @param {Error | null} error
   * @param {Function} callback
   */
  _destroy(error, callback) {
    if (this._handle) this._handle.isAccepted = !this.secureConnecting;
    Socket.prototype._destroy.call(this, error, callback);
    this._parent?.destroy();
  },

  /**
   * Until the program has been given the socket, its errors are not the program's to catch.
   * @param {Error} error
   */
  _tlsError(error) {
    this.emit("_tlsError", error);
  },

  /** @returns {boolean} Whether this is the first time. */
  _releaseControl() {
    if (this._controlReleased) return false;
    this._controlReleased = true;
    this.off("error", this._tlsError);
    return true;
  },

  /** Begins a client's handshake. Packages that speak STARTTLS call this. */
  _start() {
    this._handle?.wake();
  },

  getX509Certificate() {
    const own = native.ownCertificate(this._handle?.connection);
    return own && x509().wrapCertificate(own);
  },

  getPeerX509Certificate() {
    /** @type {unknown[]} */
    const sent = native.peerCertificates(this._handle?.connection) ?? [];
    return sent.reduceRight((/** @type {any} */ issuer, each) => x509().wrapCertificate(each, issuer), undefined);
  },

  /**
   * @param {number} length
   * @param {string} label
   * @param {ArrayBufferView} [context]
   */
  exportKeyingMaterial(length, label, context) {
    validate.validateInteger(length, "length", 1, 2 ** 32 - 1);
    validate.validateString(label, "label");
    if (context !== undefined && !ArrayBuffer.isView(context)) validate.refuseType("context", VIEWS, context);
    if (!this._secureEstablished || !this._handle) {
      throw codedError(Error, "ERR_TLS_INVALID_STATE", "TLS socket connection must be securely established");
    }
    const material = Buffer.alloc(length);
    native.keyingMaterial(this._handle.connection, material, Buffer.from(label), context);
    return material;
  },

  /** @param {string} name */
  setServername(name) {
    validate.validateString(name, "name");
    if (this._tlsOptions.isServer) {
      throw codedError(Error, "ERR_TLS_SNI_FROM_SERVER", "Cannot issue SNI from a TLS server-side socket");
    }
    const error = native.setServerName(this._handle?.connection, name);
    if (error) this._handle.later(() => this.destroy(error));
  },

  /** @param {string | ArrayBufferView} session One that cannot be used only means a full handshake. */
  setSession(session) {
    const bytes = typeof session === "string" ? Buffer.from(session, "latin1") : session;
    if (!ArrayBuffer.isView(bytes)) validate.refuseType("session", ["string", ...VIEWS], session);
    native.setSession(this._handle?.connection, bytes);
  },

  /** @param {number} size */
  setMaxSendFragment(size) {
    validate.validateInteger(size, "size", -(2 ** 31), 2 ** 31 - 1);
    return Boolean(this._handle) && !native.setFragmentSize(this._handle.connection, size);
  },

  /** @param {any} given A SecureContext, or the options of one. */
  setKeyCert(given) {
    const { context } = given?.context instanceof Context ? given : tls.createSecureContext(given);
    const error = native.useContext(this._handle?.connection, context.native);
    if (error) throw error;
  },

  disableRenegotiation() {
    if (this._handle) this._handle.hooks.refusesRenegotiation = true;
  },

  /**
   * @param {{requestCert?: boolean, rejectUnauthorized?: boolean}} options
   * @param {(error: Error | null) => void} [callback]
   */
  renegotiate(options, callback) {
    validate.validateObject(options, "options");
    if (callback !== undefined) validate.validateFunction(callback, "callback");
    const handle = this._handle;
    if (!handle) return undefined;
    this._requestCert = Boolean(options.requestCert ?? this._requestCert);
    this._rejectUnauthorized = Boolean(options.rejectUnauthorized ?? this._rejectUnauthorized);
    native.setVerification(handle.connection, this._tlsOptions.isServer && this._requestCert, this._rejectUnauthorized);
    const error = native.renegotiate(handle.connection);
    if (error && callback) nextTick(callback, error);
    if (error) return false;
    if (callback) this.once("secure", () => callback(null));
    this.read(0);
    nextTick(() => handle.pump());
    return true;
  },
};
Object.assign(TLSSocket.prototype, methods);
defineGetters(TLSSocket.prototype, { ssl: (/** @type {any} */ socket) => socket._handle });

module.exports = { TLSSocket, validateCallbacks };
