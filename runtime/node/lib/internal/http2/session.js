// Http2Session: what the sessions of clients and servers have in common.
"use strict";

const { AsyncResource } = require("async_hooks");
const { Buffer } = require("buffer");
const EventEmitter = /** @type {any} */ (require("events"));
const { elapsed } = require("native:process");
const { setImmediate } = require("timers");
const { invalidArgType } = require("internal/errors");
const { constants } = require("internal/http2/constants");
const { http2Error, libraryError } = require("internal/http2/errors");
const { IdleTimer } = require("internal/http2/idle_timer");
const { handleEvent } = require("internal/http2/receive");
const { MOST_CUSTOM, initialSettings, toEntries, withEntries } = require("internal/http2/settings");
const { sessionSocket } = require("internal/http2/socket_views");
const { CORE, EVENT, Transport } = require("internal/http2/transport");
const { nextTick } = require("internal/ticks");
const validate = require("internal/validate");

const { NGHTTP2_INTERNAL_ERROR, NGHTTP2_NO_ERROR } = constants;
const STATE_NAMES = `effectiveLocalWindowSize effectiveRecvDataLength nextStreamID localWindowSize lastProcStreamID
  remoteWindowSize outboundQueueSize deflateDynamicTableSize inflateDynamicTableSize`.split(/\s+/);

/** @type {WeakSet<object>} */
const boundSockets = new WeakSet();

/**
 * @param {Record<string, any>} options Of a session, or of a server for its sessions.
 * @returns {void}
 */
function validateSessionOptions(options) {
  for (const name of ["maxSessionInvalidFrames", "maxSessionRejectedStreams", "unknownProtocolTimeout"])
    if (options[name] !== undefined) validate.validateInteger(options[name], `options.${name}`, 0, 2 ** 32 - 1);
  if (options.strictSingleValueFields !== undefined)
    validate.validateBoolean(options.strictSingleValueFields, "options.strictSingleValueFields");
  if (options.remoteCustomSettings === undefined) return;
  validate.validateArray(options.remoteCustomSettings, "options.remoteCustomSettings");
  if (options.remoteCustomSettings.length > MOST_CUSTOM) throw http2Error("TOO_MANY_CUSTOM_SETTINGS");
}

/**
 * @param {string} type For async hooks.
 * @param {Function | undefined} callback
 * @returns {{answer: Function, elapsed: () => number}} A question to the peer, whose answer is timed.
 */
function ask(type, callback) {
  const start = elapsed();
  const scope = new AsyncResource(type);
  const answer = (/** @type {unknown[]} */ ...values) => {
    if (callback) scope.runInAsyncScope(callback, undefined, ...values);
    scope.emitDestroy();
  };
  return { answer, elapsed: () => elapsed() - start };
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateBytes(value, name) {
  if (!ArrayBuffer.isView(value)) throw invalidArgType(name, ["Buffer", "TypedArray", "DataView"], value);
}

class SessionCore {
  /** @type {Map<number, any>} The StreamCore of each that has an id. */
  streams = new Map();
  /** @type {Set<any>} Those that wait for the connection. */
  pendingStreams = new Set();
  /** @type {any[]} SETTINGS frames. */
  unacknowledged = [];
  /** @type {any[]} */
  pings = [];
  /** @type {(() => void)[]} */
  waiting = [];
  /** @type {Set<string> | undefined} */
  origins;
  /** @type {number | undefined} The one that the peer gave. */
  goawayCode;
  /** @type {any} */
  socketView;
  /** @type {any} Makes the stream that the peer has opened. */
  acceptStream;
  localSettings = initialSettings();
  remoteSettings = initialSettings();
  destroyCode = NGHTTP2_NO_ERROR;
  lastPeerStream = 0;
  isReady = false;
  isClosed = false;
  isDestroyed = false;

  /**
   * @param {any} session
   * @param {boolean} isServer
   * @param {Record<string, any>} options
   * @param {any} socket
   */
  constructor(session, isServer, options, socket) {
    this.session = session;
    this.isServer = isServer;
    this.options = options;
    this.socket = socket;
    this.timer = new IdleTimer(session);
    this.transport = new Transport(socket, isServer, options, (event) => handleEvent(session, event));
  }

  /** @returns {void} */
  listen() {
    const { session, socket, transport } = this;
    const onGone = () => transport.post([EVENT.SOCKET_GONE, 0]);
    socket.on("close", onGone).on("end", onGone);
    socket.on("error", (/** @type {any} */ error) => {
      // A peer that has said goodbye may well hang up.
      session.destroy(error.code === "ECONNRESET" && this.goawayCode !== undefined ? undefined : error);
    });
    if (socket.connecting || socket.secureConnecting)
      socket.once(socket.encrypted ? "secureConnect" : "connect", () => this.start());
    else if (socket.destroyed) nextTick(onGone);
    else this.start();
  }

  /** @returns {void} */
  start() {
    const { session, socket, transport } = this;
    if (!this.isDestroyed) {
      socket.setNoDelay?.();
      socket.disableRenegotiation?.();
      this.isReady = transport.isConnected = true;
      socket.on("data", (/** @type {Buffer} */ bytes) => transport.receive(bytes)).resume();
      transport.flushSoon();
    }
    nextTick(() => {
      for (const action of this.waiting.splice(0)) action();
      session.emit("connect", session, socket);
    });
  }

  /** @param {() => void} action */
  whenReady(action) {
    if (this.isReady && this.waiting.length === 0) action();
    else this.waiting.push(action);
  }

  /** @returns {any[]} */
  allStreams() {
    return [...this.streams.values(), ...this.pendingStreams];
  }

  /** @returns {Set<string>} */
  knownOrigins() {
    const { servername, remoteAddress, remoteFamily, remotePort } = this.socket;
    const host = servername || (remoteFamily === "IPv6" ? `[${remoteAddress}]` : remoteAddress);
    return (this.origins ??= new Set([new URL(`https://${host}${remotePort ? `:${remotePort}` : ""}`).origin]));
  }

  /** Throws if it is destroyed, and else counts as activity. */
  use() {
    if (this.isDestroyed) throw http2Error("INVALID_SESSION");
    this.timer.touch();
  }

  /** @returns {void} */
  destroyIfDone() {
    if (this.isClosed && this.streams.size === 0 && this.pendingStreams.size === 0) this.session.destroy();
  }

  /** @param {Error | null | undefined} error */
  releaseSocket(error) {
    const { session, socket } = this;
    const announce = () => {
      this.socket = undefined;
      if (error) session.emit("error", error);
      session.emit("close");
    };
    if (socket.destroyed) return nextTick(announce);
    socket.once("close", announce);
    if (socket.connecting || socket.secureConnecting) return socket.destroy();
    // After a graceful close the peer hangs up too. Not waiting for that could lose what it has yet to read.
    const waitsForPeer = this.isClosed && !error && !socket.readableEnded && socket.allowHalfOpen === false;
    return socket.resume().end(() => waitsForPeer || setImmediate(() => socket.destroy()));
  }
}

class Http2Session extends EventEmitter {
  /**
   * @param {boolean} isServer
   * @param {Record<string, any>} options
   * @param {any} socket
   */
  constructor(isServer, options, socket) {
    super();
    if (boundSockets.has(socket)) throw http2Error("SOCKET_BOUND");
    boundSockets.add(socket);
    /** @type {any} */ (this)[CORE] = new SessionCore(this, isServer, options, socket);
    this.settings(typeof options.settings === "object" ? options.settings : {});
    this.#core.listen();
  }

  /** @returns {SessionCore} */
  get #core() {
    return /** @type {any} */ (this)[CORE];
  }

  /**
   * @param {Record<string, any>} [settings]
   * @param {Function} [callback]
   */
  settings(settings, callback) {
    const core = this.#core;
    core.use();
    const entries = toEntries(settings);
    if (callback) validate.validateFunction(callback, "callback");
    if (core.unacknowledged.length >= (core.options.maxOutstandingSettings ?? 10)) {
      this.destroy(http2Error("MAX_PENDING_SETTINGS_ACK"));
      return;
    }
    core.unacknowledged.push({ entries, ...ask("HTTP2SETTINGS", callback) });
    // The peer need not know these, so its acknowledgement says nothing of them.
    if (settings?.customSettings)
      core.localSettings = withEntries(core.localSettings, toEntries({ customSettings: settings.customSettings }));
    const status = core.transport.submit("settings", new Uint32Array(entries));
    if (status < 0) this.destroy(libraryError(status));
  }

  /**
   * @param {any} payload
   * @param {any} [callback]
   * @returns {boolean}
   */
  ping(payload, callback) {
    const core = this.#core;
    core.use();
    if (typeof payload === "function") [payload, callback] = [undefined, payload];
    if (payload) validateBytes(payload, "payload");
    if (payload && payload.byteLength !== 8) throw http2Error("PING_LENGTH");
    validate.validateFunction(callback, "callback");
    const question = ask("HTTP2PING", callback);
    if (!core.isReady || core.isClosed || core.pings.length >= (core.options.maxOutstandingPings ?? 10)) {
      nextTick(question.answer, http2Error("PING_CANCEL"));
      return false;
    }
    core.pings.push(question);
    core.transport.submit("ping", payload || Buffer.from(new Float64Array([elapsed()]).buffer));
    return true;
  }

  /**
   * @param {number} [code]
   * @param {number} [lastStreamID]
   * @param {ArrayBufferView} [opaqueData]
   */
  goaway(code = 0, lastStreamID = 0, opaqueData = undefined) {
    const core = this.#core;
    core.use();
    if (opaqueData !== undefined) validateBytes(opaqueData, "opaqueData");
    validate.validateNumber(code, "code");
    validate.validateNumber(lastStreamID, "lastStreamID");
    core.whenReady(() => core.transport.submit("goaway", lastStreamID, code, opaqueData));
  }

  /** @param {number} id */
  setNextStreamID(id) {
    this.#core.use();
    validate.validateNumber(id, "id");
    if (id <= 0 || id >= 2 ** 32) validate.refuseRange("id", "> 0 and <= 4294967295", id);
    this.#core.transport.submit("setNextStream", id);
  }

  /** @param {number} windowSize */
  setLocalWindowSize(windowSize) {
    this.#core.use();
    validate.validateInteger(windowSize, "windowSize", 0, 2 ** 31 - 1);
    const status = this.#core.transport.submit("setWindow", windowSize);
    if (status < 0) this.destroy(libraryError(status));
  }

  /**
   * @param {number} delay
   * @param {Function} [listener]
   * @returns {this}
   */
  setTimeout(delay, listener) {
    this.#core.timer.set(delay, listener);
    return this;
  }

  /** @param {Function} [callback] */
  close(callback) {
    const core = this.#core;
    if (core.isClosed || core.isDestroyed) return;
    core.isClosed = true;
    if (typeof callback === "function") this.once("close", callback);
    this.goaway();
    core.destroyIfDone();
  }

  /**
   * @param {any} [cause] An error, or a code.
   * @param {number} [code]
   */
  destroy(cause, code) {
    const core = this.#core;
    if (core.isDestroyed) return;
    const error = typeof cause === "number" ? cause !== NGHTTP2_NO_ERROR && http2Error("SESSION_ERROR", cause) : cause;
    const impliedCode = error ? NGHTTP2_INTERNAL_ERROR : NGHTTP2_NO_ERROR;
    core.destroyCode = typeof cause === "number" ? cause : (code ?? impliedCode);
    core.isDestroyed = true;
    core.timer.stop();
    this.removeAllListeners("timeout");
    for (const stream of core.pendingStreams) {
      const canceled = http2Error("STREAM_CANCEL", error?.message ? ` (caused by: ${error.message})` : "");
      stream.owner.destroy(error ? Object.assign(canceled, { cause: error }) : canceled);
    }
    for (const stream of core.streams.values()) stream.owner.destroy(error || undefined);
    core.transport.close(core.destroyCode);
    for (const { answer } of core.pings.splice(0)) nextTick(answer, http2Error("PING_CANCEL"));
    core.releaseSocket(error);
  }

  /** @returns {void} */
  ref() {
    this.#core.socket?.ref?.();
  }

  /** @returns {void} */
  unref() {
    this.#core.socket?.unref?.();
  }

  /**
   * @param {Error} error
   * @param {string} event
   * @param {any} stream
   */
  [EventEmitter.captureRejectionSymbol](error, event, stream) {
    (event === "stream" ? stream : this).destroy(error);
  }
}

/** @type {Record<string, (core: SessionCore) => unknown>} */
const PROPERTIES = {
  type: (core) => (core.isServer ? constants.NGHTTP2_SESSION_SERVER : constants.NGHTTP2_SESSION_CLIENT),
  connecting: (core) => !core.isReady,
  closed: (core) => core.isClosed,
  destroyed: (core) => core.isDestroyed,
  encrypted: (core) => (core.isReady ? Boolean(core.transport.socket.encrypted) : undefined),
  alpnProtocol: ({ isReady, transport: { socket } }) =>
    isReady ? (socket.encrypted ? socket.alpnProtocol : "h2c") : undefined,
  originSet: (core) => (core.session.encrypted && !core.isDestroyed ? [...core.knownOrigins()] : undefined),
  pendingSettingsAck: (core) => core.unacknowledged.length > 0,
  localSettings: (core) => (core.isReady && !core.isDestroyed ? core.localSettings : {}),
  remoteSettings: (core) => (core.isReady && !core.isDestroyed ? core.remoteSettings : {}),
  socket: (core) => (core.isDestroyed && !core.socket ? undefined : (core.socketView ??= sessionSocket(core))),
  state(core) {
    const numbers = core.isReady ? core.transport.stateOf(0) : undefined;
    return Object.fromEntries(numbers?.map((number, index) => [STATE_NAMES[index], number]) ?? []);
  },
};
for (const [name, read] of Object.entries(PROPERTIES)) {
  Object.defineProperty(Http2Session.prototype, name, {
    configurable: true,
    get() {
      return read(this[CORE]);
    },
  });
}

module.exports = { Http2Session, validateSessionOptions };
