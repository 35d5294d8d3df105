// What a TLSSocket does at each stage of a handshake. bindings/tls/hooks.c calls these methods by name.
"use strict";

const native = require("native:tls");
/** @type {any} */
const tls = require("tls");
const { Buffer } = require("buffer");
const { codedError } = require("internal/errors");
const { flagValues } = require("internal/flags");
const { Context, VIEWS } = require("internal/tls/secure_context");
const { refuseType, refuseValue, validateString } = require("internal/validate");

const keyLogPath = flagValues("--tls-keylog").at(-1);
let hasWarnedOfKeyLog = false;

/** @param {Buffer} line */
function appendToKeyLog(line) {
  const warning = "Using --tls-keylog makes TLS connections insecure by writing secret key material to file";
  if (!hasWarnedOfKeyLog) require("process").emitWarning(`${warning} ${keyLogPath}`);
  hasWarnedOfKeyLog = true;
  /** @type {any} */
  const fs = require("fs");
  fs.appendFile(keyLogPath, line, { mode: 0o600 }, (/** @type {Error | null} */ error) => {
    if (error) require("process").emitWarning(`Failed to write TLS keylog: ${error}`);
  });
}

/**
 * @param {Buffer} list In ALPN's wire format: each name after its length.
 * @returns {Map<string, number>} Where each starts.
 */
function placesOfProtocols(list) {
  const places = new Map();
  for (let place = 0; place < list.length; place += list[place] + 1) {
    places.set(list.toString("latin1", place + 1, place + 1 + list[place]), place);
  }
  return places;
}

class Hooks {
  refusesRenegotiation = false;
  /** @type {Buffer | undefined} A server's, in wire format. */
  ownProtocols;
  #socket;
  #handle;
  #options;
  /** @type {Set<string>} The questions that have been put to the program in this handshake. */
  #asked = new Set();
  /** @type {unknown} */
  #session;
  /** @type {unknown} */
  #status;
  /** @type {string} */
  #identity = "";
  /** @type {number[]} The times of a client's recent renegotiations. */
  #renegotiations = [];

  /**
   * @param {any} socket
   * @param {import("./handle").TlsHandle} handle
   * @param {Record<string, any>} options
   */
  constructor(socket, handle, options) {
    this.#socket = socket;
    this.#handle = handle;
    this.#options = options;
    this.takesSharedKeys = Boolean(options.pskCallback);
  }

  /**
   * Puts a question to the program, and holds the handshake until it has answered.
   * @param {(callback: (error?: unknown, answer?: any) => void) => void} ask
   * @param {(answer: any) => void} [use]
   */
  #await(ask, use) {
    this.#handle.later(() => {
      const release = this.#handle.hold();
      let hasAnswered = false;
      ask((error, answer) => {
        if (hasAnswered) error = codedError(Error, "ERR_MULTIPLE_CALLBACK", "Callback called multiple times");
        hasAnswered = true;
        if (error) return void this.#socket.destroy(error);
        if (!this.#socket.destroyed) use?.(answer);
        release();
      });
    });
  }

  /**
   * @param {string} question
   * @returns {boolean}
   */
  #isFirstTime(question) {
    return !this.#asked.has(question) && Boolean(this.#asked.add(question));
  }

  /** @param {string} event */
  #serverListensTo(event) {
    return this.#options.isServer && this.#socket.server?.listenerCount(event) > 0;
  }

  /** @param {Error} [error] */
  failed(error) {
    this.#socket.destroy(error);
  }

  started() {
    if (!this.#handle.isSecured || !this.#options.isServer) return;
    const now = Date.now();
    this.#renegotiations = [...this.#renegotiations.filter((time) => now - time < tls.CLIENT_RENEG_WINDOW * 1000), now];
    this.#handle.handshakes = this.#renegotiations.length;
    const refuse = (/** @type {string} */ code, /** @type {string} */ message) =>
      this.#handle.later(() => this.#socket.destroy(codedError(Error, code, message)));
    if (this.#renegotiations.length > tls.CLIENT_RENEG_LIMIT) {
      refuse("ERR_TLS_SESSION_ATTACK", "TLS session renegotiation attack detected");
    } else if (this.refusesRenegotiation) {
      refuse("ERR_TLS_RENEGOTIATION_DISABLED", "TLS session renegotiation disabled for this socket");
    }
  }

  secured() {
    this.#asked.clear();
    this.#handle.later(() => {
      const { connection } = this.#handle;
      this.#handle.isSecured = this.#socket._secureEstablished = true;
      this.#socket.alpnProtocol = native.chosenProtocol(connection);
      this.#socket.servername = native.serverName(connection) ?? false;
      this.#socket.emit("secure");
    });
  }

  /** @param {string} text */
  keyLine(text) {
    const socket = this.#socket;
    if (!keyLogPath && socket.listenerCount("keylog") === 0 && !this.#serverListensTo("keylog")) return;
    const line = Buffer.from(`${text}\n`);
    this.#handle.later(() => {
      if (keyLogPath) appendToKeyLog(line);
      if (this.#options.isServer) socket.server?.emit("keylog", line, socket);
      socket.emit("keylog", line);
    });
  }

  /**
   * @param {Buffer | undefined} id Of the session that the client would resume.
   * @returns {boolean} Whether to go on.
   */
  hello(id) {
    if (!id || !this.#serverListensTo("resumeSession") || !this.#isFirstTime("session")) return true;
    this.#await(
      (callback) => this.#socket.server.emit("resumeSession", id, callback),
      (session) => (this.#session = session),
    );
    return false;
  }

  storedSession() {
    return this.#session;
  }

  /**
   * @param {Buffer} id
   * @param {Buffer} session
   */
  session(id, session) {
    const socket = this.#socket;
    if (this.#serverListensTo("newSession")) {
      this.#await((callback) => socket.server.emit("newSession", id, session, () => callback()));
    } else if (!this.#options.isServer) {
      const announce = () => socket.destroyed || socket.emit("session", session);
      // A session with a server that fails its checks must not be kept.
      this.#handle.later(() => (this.#handle.isSecured ? announce() : socket.once("secure", announce)));
    }
  }

  /**
   * @param {string | undefined} name
   * @param {boolean} wantsStatus
   * @returns {boolean} Whether to go on.
   */
  certificate(name, wantsStatus) {
    const socket = this.#socket;
    if (name) socket.servername = name;
    if (name && socket._SNICallback && this.#isFirstTime("context")) {
      this.#await(
        (callback) => socket._SNICallback(name, callback),
        (answer) => answer && this.#useContext(answer.context ?? answer),
      );
      return false;
    }
    if (!wantsStatus || !this.#serverListensTo("OCSPRequest") || !this.#isFirstTime("status")) return true;
    const { context } = this.#handle;
    const [own, ...chain] = context.chain;
    const { wrapCertificate } = /** @type {any} */ (require("internal/crypto/x509"));
    const pair = [own, own && context.issuerOf(own, chain)].map((each) => (each ? wrapCertificate(each).raw : null));
    this.#await(
      (callback) => socket.server.emit("OCSPRequest", ...pair, callback),
      (response) => (this.#status = response),
    );
    return false;
  }

  /** @param {unknown} context */
  #useContext(context) {
    if (!(context instanceof Context)) return void this.#socket.destroy(new TypeError("Invalid SNI context"));
    this.#handle.context = context;
    const error = native.useContext(this.#handle.connection, /** @type {any} */ (context).native);
    if (error) this.#socket.destroy(error);
  }

  storedStatus() {
    return this.#status;
  }

  /** @param {Buffer | null} response */
  status(response) {
    this.#handle.later(() => this.#socket.emit("OCSPResponse", response));
  }

  /**
   * @param {Buffer} offer
   * @returns {number | null | undefined} The place of the choice, null for no opinion, or undefined to refuse.
   */
  protocols(offer) {
    const places = placesOfProtocols(offer);
    const { ALPNCallback: choose } = this.#options;
    if (!choose) {
      if (!this.ownProtocols?.length) return null;
      return places.get([...placesOfProtocols(this.ownProtocols).keys()].find((name) => places.has(name)) ?? "");
    }
    const protocols = [...places.keys()];
    const servername = native.serverName(this.#handle.connection) ?? false;
    const choice = choose.call(this.#socket, { servername, protocols: [...protocols] });
    if (choice === undefined || places.has(choice)) return places.get(choice);
    const message =
      `ALPN callback returned a value (${choice}) that did not match any of the client's offered protocols ` +
      `(${protocols.join(", ")})`;
    throw codedError(TypeError, "ERR_TLS_ALPN_CALLBACK_INVALID_RESULT", message);
  }

  /**
   * @param {string | undefined} name For a server the client's identity, and for a client the server's hint.
   * @param {number} room
   * @returns {unknown}
   */
  sharedKey(name, room) {
    const { isServer, pskCallback } = this.#options;
    const answer = isServer ? pskCallback(this.#socket, name) : pskCallback(name ?? null);
    if (!answer) return undefined;
    if (typeof answer !== "object") refuseType("ret", "Object", answer);
    const key = isServer && ArrayBuffer.isView(answer) ? answer : answer.psk;
    if (!ArrayBuffer.isView(key)) refuseType("psk", VIEWS, key);
    if (key.byteLength > room) refuseValue("psk", key, `Pre-shared key exceeds ${room} bytes`);
    if (!isServer) validateString((this.#identity = answer.identity), "identity");
    return key;
  }

  /** @param {number} room */
  keyIdentity(room) {
    const bytes = Buffer.from(this.#identity);
    if (bytes.length > room) refuseValue("identity", this.#identity, `PSK identity exceeds ${room} bytes`);
    return bytes;
  }
}

exports.Hooks = Hooks;
