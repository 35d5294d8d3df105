// net.Socket: a Duplex on a handle (see handles.js). connect.js finds and reaches its peer.
"use strict";

const { Buffer } = require("buffer");
const { setTimeout: startTimeout, clearTimeout } = require("timers");
const { Duplex } = /** @type {any} */ (require("stream"));
const { codedError, errnoError } = require("internal/errors");
const { defineGetters } = require("internal/lazy");
const { keepAliveDelayOf, readEndpoint, validateBlockList } = require("internal/net/arguments");
const { Pipe, STATUS, TCP, openHandle } = require("internal/net/handles");
const { STATE, SocketState, adoptHandle, startReading, stopReading } = require("internal/net/socket_state");
const { nextTick } = require("internal/ticks");
const validate = require("internal/validate");

const LONGEST_DELAY = 2 ** 31 - 1;
// Linux's limits for keep-alive probes. The gap is in seconds.
const [MOST_PROBES, LONGEST_PROBE_GAP] = [127, 32767];

/** @typedef {(error?: Error | null) => void} Callback */

/**
 * Beside the documented options, `handle` is one to take over, and `manualStart` leaves it unread for now.
 * @constructor
 * @this {any}
 * @param {any} [options]
 */
function Socket(options) {
  if (!(this instanceof Socket)) return new /** @type {any} */ (Socket)(options);
  initialize(this, typeof options === "number" ? { fd: options } : (options ?? {}));
}
Object.setPrototypeOf(Socket.prototype, Duplex.prototype);
Object.setPrototypeOf(Socket, Duplex);

/**
 * @param {any} socket
 * @param {Record<string, any>} options
 */
function initialize(socket, options) {
  for (const name of ["objectMode", "readableObjectMode", "writableObjectMode"]) {
    if (options[name]) validate.refuseValue(`options.${name}`, options[name], "is not supported");
  }
  if (options.blockList) validateBlockList(options.blockList, "options.blockList");
  if (options.typeOfService !== undefined) {
    validate.validateInteger(options.typeOfService, "options.typeOfService", 0, 255);
  }
  socket[STATE] = new SocketState(options, keepAliveDelayOf(options));
  socket.connecting = socket._hadError = false;
  socket._handle = socket._parent = socket._host = socket.server = socket._server = null;
  const allowHalfOpen = Boolean(options.allowHalfOpen);
  Duplex.call(socket, { ...options, allowHalfOpen, emitClose: false, autoDestroy: true, decodeStrings: false });
  socket.on("end", refuseLaterWrites);

  if (options.handle) adoptHandle(socket, options.handle);
  else if (options.fd !== undefined) {
    validate.validateInteger(options.fd, "fd", 0, 2 ** 31 - 1);
    adoptHandle(socket, openHandle(options.fd));
  }
  if (!socket._handle || options.readable === false) return;
  if (options.pauseOnCreate) socket.readableFlowing = false;
  else if (!options.manualStart) socket.read(0);
}

/** @this {any} */
function refuseLaterWrites() {
  if (!this.allowHalfOpen) this[STATE].isEndedByPeer = true;
}

/**
 * @param {string} text
 * @param {string} encoding A Writable lets "buffer" through, though it suits no string.
 * @returns {Buffer}
 */
function encode(text, encoding) {
  if (encoding === "buffer") throw codedError(TypeError, "ERR_INVALID_ARG_TYPE", "Second argument must be a buffer");
  return Buffer.from(text, encoding);
}

/**
 * Starts a write, once there is a connection.
 * @param {any} socket
 * @param {Uint8Array | string} data
 * @param {Callback} callback
 * @returns {void}
 */
function send(socket, data, callback) {
  const state = socket[STATE];
  if (socket.connecting) {
    const onClose = () => {
      const message = "Socket closed before the connection was established";
      socket.off("connect", onConnect);
      callback(codedError(Error, "ERR_SOCKET_CLOSED_BEFORE_CONNECTION", message));
    };
    const onConnect = () => send(socket.off("close", onClose), data, callback);
    state.unsent = data;
    return void socket.once("connect", onConnect).once("close", onClose);
  }
  state.unsent = "";
  const handle = socket._handle;
  if (!handle) return callback(codedError(Error, "ERR_SOCKET_CLOSED", "Socket is closed"));
  socket._unrefTimer();
  const status = handle.write(data, (/** @type {number} */ outcome, /** @type {Error=} */ cause) => {
    socket._unrefTimer();
    callback(outcome < 0 ? (cause ?? errnoError(outcome, "write")) : null);
  });
  if (status === 0) state.lastQueueSize = handle.writeQueueSize;
  else callback(status < 0 ? errnoError(status, "write") : null);
}

/**
 * @param {any} socket
 * @param {"getsockname" | "getpeername"} method
 * @returns {import("./handles").Place | undefined}
 */
function placeOf(socket, method) {
  const place = {};
  return socket._handle?.[method]?.(place) === 0 ? place : undefined;
}

/**
 * With `onread` no data passes through the stream, which therefore never asks for more.
 * @param {any} socket
 */
function resumeDirectReads(socket) {
  if (socket[STATE].onread && !socket.connecting && socket._handle) startReading(socket);
}

/** @type {ThisType<any> & Record<string, Function>} */
const methods = {
  /** @param {...any} parameters Options, a path, or a port and a host; then a listener. */
  connect(...parameters) {
    require("internal/net/connect").connect(this, ...readEndpoint(parameters));
    return this;
  },

  /**
   * Gives the socket a handle that has yet to connect, in place of any that it has.
   * @param {boolean} isTcp
   */
  _renewHandle(isTcp) {
    this._handle?.close();
    adoptHandle(this, isTcp ? new TCP() : new Pipe());
  },

  _read() {
    if (this.connecting || !this._handle) this.once("connect", () => this._read());
    else startReading(this);
  },

  /** @param {number} [size] */
  read(size) {
    resumeDirectReads(this);
    return Duplex.prototype.read.call(this, size);
  },

  pause() {
    if (this[STATE].onread && this._handle) stopReading(this);
    return Duplex.prototype.pause.call(this);
  },

  resume() {
    resumeDirectReads(this);
    return Duplex.prototype.resume.call(this);
  },

  /**
   * @param {unknown} chunk
   * @param {any} [encoding]
   * @param {Callback} [callback]
   */
  write(chunk, encoding, callback) {
    if (!this[STATE].isEndedByPeer || !this.writableEnded) {
      return Duplex.prototype.write.call(this, chunk, encoding, callback);
    }
    const error = Object.assign(new Error("This socket has been ended by the other party"), { code: "EPIPE" });
    const listener = typeof encoding === "function" ? encoding : callback;
    if (typeof listener === "function") nextTick(listener, error);
    this.destroy(error);
    return false;
  },

  /**
   * @param {Uint8Array | string} chunk
   * @param {string} encoding
   * @param {Callback} callback
   */
  _write(chunk, encoding, callback) {
    send(this, typeof chunk === "string" && encoding !== "utf8" ? encode(chunk, encoding) : chunk, callback);
  },

  /**
   * @param {{chunk: any, encoding: string}[]} chunks
   * @param {Callback} callback
   */
  _writev(chunks, callback) {
    const parts = chunks.map(({ chunk, encoding }) => (typeof chunk === "string" ? encode(chunk, encoding) : chunk));
    send(this, Buffer.concat(parts), callback);
  },

  /** @param {Callback} callback */
  _final(callback) {
    if (this.connecting) return void this.once("connect", () => this._final(callback));
    // A peer that has already gone is no error here.
    const status = this._handle ? this._handle.shutdown(() => callback()) : STATUS.ENOTCONN;
    if (status < 0) callback(status === STATUS.ENOTCONN ? null : errnoError(status, "shutdown"));
  },

  /**
   * @param {Error | null} error
   * @param {Callback} callback
   */
  _destroy(error, callback) {
    const { _handle: handle, _server: server, [STATE]: state } = this;
    const announce = () => this.emit("close", Boolean(error));
    this.connecting = false;
    for (let layer = this; layer; layer = layer._parent) clearTimeout(layer[STATE].timer);
    if (handle) {
      state.bytesRead = handle.bytesRead;
      state.bytesWritten = handle.bytesWritten;
      handle.onread = null;
      if (state.resets) handle.reset(announce);
      else handle.close(announce);
      this._handle = state.local = null;
    }
    callback(error);
    if (!handle) nextTick(announce);
    if (!server) return;
    server._connections--;
    server._emitCloseIfDrained?.();
  },

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once("finish", this.destroy);
  },

  resetAndDestroy() {
    if (!this._handle) return this.destroy(codedError(Error, "ERR_SOCKET_CLOSED", "Socket is closed"));
    if (!(this._handle instanceof TCP)) {
      throw codedError(TypeError, "ERR_INVALID_HANDLE_TYPE", "This handle type cannot be sent");
    }
    if (this.connecting) return this.once("connect", () => this._handle && this.resetAndDestroy());
    this[STATE].resets = true;
    return this.destroy();
  },

  /**
   * @param {number} delay Of idleness. Zero turns it off.
   * @param {Function} [listener]
   */
  setTimeout(delay, listener) {
    if (this.destroyed) return this;
    validate.validateNumber(delay, "msecs");
    if (!(delay >= 0 && delay < Infinity)) validate.refuseRange("msecs", "a non-negative finite number", delay);
    if (listener !== undefined) validate.validateFunction(listener, "callback");
    if (delay > LONGEST_DELAY) {
      const remedy = `Timer duration was truncated to ${LONGEST_DELAY}.`;
      const text = `${delay} does not fit into a 32-bit signed integer.`;
      require("process").emitWarning(`${text}\n${remedy}`, "TimeoutOverflowWarning");
    }
    const state = this[STATE];
    this.timeout = delay;
    clearTimeout(state.timer);
    state.timer = delay > 0 ? startTimeout(() => this._onTimeout(), Math.min(delay, LONGEST_DELAY)).unref() : null;
    if (listener) this[delay > 0 ? "once" : "removeListener"]("timeout", listener);
    return this;
  },

  /** Notes activity, also on the sockets that this one is layered on. */
  _unrefTimer() {
    for (let layer = this; layer; layer = layer._parent) layer[STATE].timer?.refresh();
  },

  /** A long write that is still making progress is not idleness. */
  _onTimeout() {
    const state = this[STATE];
    const queueSize = this._handle?.writeQueueSize;
    if (!(queueSize > 0) || queueSize === state.lastQueueSize) return void this.emit("timeout");
    state.lastQueueSize = queueSize;
    this._unrefTimer();
  },

  /** @param {unknown} [isOn] */
  setNoDelay(isOn = true) {
    const state = this[STATE];
    if (state.noDelay !== Boolean(isOn)) this._handle?.setNoDelay?.(Boolean(isOn));
    state.noDelay = Boolean(isOn);
    return this;
  },

  /**
   * @param {any} [isOn] Or all four, as `{enable, initialDelay, interval, count}`.
   * @param {number} [delay]
   * @param {number} [interval] Between probes, in milliseconds.
   * @param {number} [count] How many probes may go unanswered.
   */
  setKeepAlive(isOn = false, delay = 0, interval = undefined, count = undefined) {
    if (typeof isOn === "object" && isOn !== null) ({ enable: isOn, initialDelay: delay = 0, interval, count } = isOn);
    if (interval !== undefined) validate.validateNumber(interval, "interval");
    if (count !== undefined) validate.validateInteger(count, "count", 0, MOST_PROBES);
    const state = this[STATE];
    const seconds = Math.trunc(Number(delay) / 1000) || 0;
    const setsProbes = interval !== undefined || count !== undefined;
    if (state.keepAlive === Boolean(isOn) && state.keepAliveDelay === seconds && !setsProbes) return this;
    state.keepAlive = Boolean(isOn);
    state.keepAliveDelay = seconds;
    if (setsProbes) state.probes = [Math.min(Math.trunc(Number(interval) / 1000) || 0, LONGEST_PROBE_GAP), count ?? 0];
    this._handle?.setKeepAlive?.(state.keepAlive, seconds, ...state.probes);
    return this;
  },

  /** @param {number} value */
  setTypeOfService(value) {
    if (Number.isNaN(value)) validate.refuseType("tos", "number", value);
    validate.validateInteger(value, "tos", 0, 255);
    this[STATE].typeOfService = value;
    const status = this.connecting ? 0 : this._handle?.setTypeOfService?.(value);
    if (status < 0) throw errnoError(status, "setTypeOfService");
    return this;
  },

  getTypeOfService() {
    const value = (this.connecting ? undefined : this._handle?.getTypeOfService?.()) ?? this[STATE].typeOfService ?? 0;
    if (value < 0) throw errnoError(value, "getTypeOfService");
    return value;
  },

  address() {
    return this._getsockname();
  },

  _getsockname() {
    return (this[STATE] && (this[STATE].local ??= placeOf(this, "getsockname"))) ?? {};
  },

  /** The answer is kept, since it is asked for after the connection has closed. */
  _getpeername() {
    return (this[STATE] && (this[STATE].peer ??= this.connecting ? null : placeOf(this, "getpeername"))) ?? {};
  },

  ref() {
    this[STATE].isRefed = true;
    this._handle?.ref?.();
    return this;
  },

  unref() {
    this[STATE].isRefed = false;
    this._handle?.unref?.();
    return this;
  },
};
Object.assign(Socket.prototype, methods);

/**
 * @param {any} socket
 * @returns {number | undefined} With what is still queued.
 */
function countWritten(socket) {
  if (!socket[STATE]) return undefined;
  let count = socket._bytesDispatched + Buffer.byteLength(socket[STATE].unsent);
  for (const { chunk, encoding } of socket.writableBuffer) count += Buffer.byteLength(chunk, encoding);
  return count;
}

/** @type {Record<string, (socket: any) => unknown>} */
const getters = {
  remoteAddress: (socket) => socket._getpeername().address,
  remoteFamily: (socket) => socket._getpeername().family,
  remotePort: (socket) => socket._getpeername().port,
  localAddress: (socket) => socket._getsockname().address,
  localFamily: (socket) => socket._getsockname().family,
  localPort: (socket) => socket._getsockname().port,
  bytesRead: (socket) => (socket._handle ?? socket[STATE])?.bytesRead,
  bytesWritten: countWritten,
  _bytesDispatched: (socket) => (socket._handle ?? socket[STATE])?.bytesWritten,
  _connecting: (socket) => socket.connecting,
  pending: (socket) => socket.connecting || !socket._handle,
  bufferSize: (socket) => (socket._handle ? socket.writableLength : undefined),
  readyState: ({ connecting, readable, writable }) =>
    connecting ? "opening" : readable ? (writable ? "open" : "readOnly") : writable ? "writeOnly" : "closed",
};
defineGetters(Socket.prototype, getters);

module.exports = { Socket };
