// net.Socket: a Duplex on a TCP connection or a pipe.
// @ts-nocheck
"use strict";

const native = require("native:socket");
const handles = require("native:handle");
const { Buffer } = require("buffer");
const { setTimeout: startTimeout } = require("timers");
const { Duplex } = require("stream");
const { codedError, errnoError } = require("internal/errors");
const { addressOf, endpointError, readEndpoint, toPort } = require("internal/net/arguments");
const { refMethods } = require("internal/net/ref");

const STATE = Symbol("state");

/**
 * @constructor
 * @param {Record<string, any>} [options]
 */
function Socket(options = {}) {
  if (!(this instanceof Socket)) return new Socket(options);
  Duplex.call(this, {
    ...options,
    allowHalfOpen: Boolean(options.allowHalfOpen),
    emitClose: false,
    autoDestroy: true,
    decodeStrings: true,
  });
  Object.assign(this, { connecting: false, bytesRead: 0, bytesWritten: 0, server: null, _handle: null });
  // `waiting` holds the callback of the request in progress, under the name of the event that ends it.
  const value = {
    waiting: {},
    isRefed: true,
    isReading: false,
    timer: null,
    peer: undefined,
    noDelay: options.noDelay,
  };
  Object.defineProperty(this, STATE, { value });
  if (options.fd === undefined) return;
  const status = native.open(attachHandle(this, false), options.fd);
  if (status < 0) throw errnoError(status, "open");
  if (options.readable !== false && !options.manualStart) this.read(0);
}
Object.setPrototypeOf(Socket.prototype, Duplex.prototype);
Object.setPrototypeOf(Socket, Duplex);

/**
 * Gives a socket a new handle, for the caller to connect.
 * @param {Socket} socket
 * @param {boolean} isTcp
 * @returns {object}
 */
function attachHandle(socket, isTcp) {
  const state = socket[STATE];
  const handle = native.create(isTcp, (event, detail) => {
    if (event === "closed") return state.onClosed?.(handle);
    if (socket._handle !== handle && event !== "written") return undefined;
    state.timer?.refresh();
    if (event === "data") return receive(socket, detail);
    if (event === "end") return receiveEnd(socket, detail);
    const callback = state.waiting[event];
    state.waiting[event] = undefined;
    return callback?.(detail);
  });
  socket._handle = handle;
  state.isReading = false;
  if (!state.isRefed) handles.unref(handle);
  if (state.noDelay) native.setNoDelay(handle, true);
  return handle;
}

/**
 * @param {Socket} socket
 * @param {Uint8Array} bytes
 */
function receive(socket, bytes) {
  socket.bytesRead += bytes.length;
  if (socket.push(Buffer.from(bytes.buffer)) || !socket[STATE].isReading) return;
  socket[STATE].isReading = false;
  native.stopReading(socket._handle);
}

/**
 * @param {Socket} socket
 * @param {number} status
 */
function receiveEnd(socket, status) {
  if (status < 0) return void socket.destroy(errnoError(status, "read"));
  socket.push(null);
  socket.read(0); // 'end' comes even if nobody reads, as long as nothing is left unread.
}

/**
 * Tries each address in turn.
 * @param {Socket} socket
 * @param {string[]} addresses IP addresses, or one path.
 * @param {number} [port]
 */
function connectToAny(socket, [address, ...others], port) {
  if (!socket.connecting) return;
  handles.close(socket._handle);
  const onConnected = (status) => {
    if (status < 0 && others.length > 0) return connectToAny(socket, others, port);
    if (status < 0) return void socket.destroy(endpointError(status, "connect", address, port));
    socket.connecting = false;
    socket[STATE].peer = addressOf(socket._handle, true);
    socket.emit("connect");
    socket.emit("ready");
    if (!socket.isPaused()) socket.read(0);
  };
  socket[STATE].waiting.connected = onConnected;
  const status = native.connect(attachHandle(socket, port !== undefined), address, port);
  if (status < 0) onConnected(status);
}

/**
 * Runs one request of a write or a shutdown, once there is a connection.
 * @param {Socket} socket
 * @param {string} event
 * @param {() => number} start
 * @param {(status: number) => void} finish
 */
function request(socket, event, start, finish) {
  if (socket.connecting) {
    const retry = () => socket.off("connect", retry).off("close", retry) && request(socket, event, start, finish);
    return void socket.on("connect", retry).on("close", retry);
  }
  socket[STATE].timer?.refresh();
  const status = start();
  if (status === 0) socket[STATE].waiting[event] = finish;
  else finish(status);
}

Object.assign(Socket.prototype, {
  /**
   * @param {...any} parameters Options, a path, or a port and a host; then a listener.
   * @returns {this}
   */
  connect(...parameters) {
    const [options, listener] = readEndpoint(parameters);
    if (!options.path && options.port === undefined) throw require("internal/errors").missingArguments("options");
    const port = options.path ? undefined : toPort(options.port);
    if (this.destroyed) this._undestroy();
    if (listener) this.once("connect", listener);
    this.connecting = true;
    const host = options.path || options.host || "localhost";
    if (options.path || native.ipVersion(host)) {
      require("internal/ticks").nextTick(connectToAny, this, [host], port);
      return this;
    }
    (options.lookup ?? require("dns").lookup)(host, { family: options.family, all: true }, (error, found) => {
      if (error) return void this.destroy(error);
      const addresses = typeof found === "string" ? [found] : found.map(({ address }) => address);
      this.emit("lookup", null, addresses[0], native.ipVersion(addresses[0]), host);
      connectToAny(this, addresses, port);
    });
    return this;
  },

  /** @returns {void} */
  _read() {
    if (this.connecting || !this._handle) return void this.once("connect", () => this._read());
    if (this[STATE].isReading) return;
    this[STATE].isReading = true;
    const status = native.startReading(this._handle);
    if (status < 0) this.destroy(errnoError(status, "read"));
  },

  /**
   * @param {Buffer} bytes
   * @param {string} _encoding
   * @param {(error?: Error) => void} callback
   */
  _write(bytes, _encoding, callback) {
    this.bytesWritten += bytes.length;
    request(
      this,
      "written",
      () => native.write(this._handle, bytes),
      (status) => {
        if (status >= 0) callback();
        else
          callback(
            this._handle ? errnoError(status, "write") : codedError(Error, "ERR_SOCKET_CLOSED", "Socket is closed"),
          );
      },
    );
  },

  /**
   * @param {{chunk: Buffer}[]} chunks
   * @param {(error?: Error) => void} callback
   */
  _writev(chunks, callback) {
    this._write(Buffer.concat(chunks.map(({ chunk }) => chunk)), "buffer", callback);
  },

  /**
   * A peer that has already gone is no error here.
   * @param {() => void} callback
   */
  _final(callback) {
    request(
      this,
      "shut",
      () => native.shutDown(this._handle),
      () => callback(),
    );
  },

  /**
   * @param {Error | null} error
   * @param {(error: Error | null) => void} callback
   */
  _destroy(error, callback) {
    const handle = this._handle;
    const state = this[STATE];
    Object.assign(this, { connecting: false, _handle: null });
    state.timer?.close();
    callback(error);
    const announce = () => this.emit("close", Boolean(error));
    if (handle === null) return require("internal/ticks").nextTick(announce);
    state.onClosed = (closed) => closed === handle && announce();
    handles.close(handle);
  },

  /** @returns {void} */
  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once("finish", () => this.destroy());
  },

  /**
   * @param {number} delay Of idleness. Zero turns it off.
   * @param {Function} [listener]
   * @returns {this}
   */
  setTimeout(delay, listener) {
    require("internal/validate").validateNumber(delay, "msecs");
    this.timeout = delay;
    this[STATE].timer?.close();
    this[STATE].timer = delay > 0 && !this.destroyed ? startTimeout(() => this.emit("timeout"), delay).unref() : null;
    if (listener) this[delay > 0 ? "once" : "removeListener"]("timeout", listener);
    return this;
  },

  /**
   * @param {boolean} [enabled]
   * @returns {this}
   */
  setNoDelay(enabled = true) {
    this[STATE].noDelay = enabled;
    native.setNoDelay(this._handle, Boolean(enabled));
    return this;
  },

  /**
   * @param {boolean} [enabled]
   * @param {number} [delay]
   * @returns {this}
   */
  setKeepAlive(enabled = false, delay = 0) {
    if (this.connecting) return this.once("connect", () => this.setKeepAlive(enabled, delay));
    native.setKeepAlive(this._handle, Boolean(enabled), Math.max(delay / 1000, 1));
    return this;
  },

  /** @returns {{address?: string, family?: string, port?: number}} */
  address() {
    return addressOf(this._handle, false) ?? {};
  },

  ...refMethods(STATE),
});
Socket.prototype.resetAndDestroy = Socket.prototype.destroy;

/**
 * @param {Socket} socket
 * @returns {object | undefined} Kept, since it is asked for after the connection has closed.
 */
function peerOf(socket) {
  return socket[STATE] && (socket[STATE].peer ??= addressOf(socket._handle, true));
}

const GETTERS = {
  remoteAddress: (socket) => peerOf(socket)?.address,
  remoteFamily: (socket) => peerOf(socket)?.family,
  remotePort: (socket) => peerOf(socket)?.port,
  localAddress: (socket) => socket.address().address,
  localFamily: (socket) => socket.address().family,
  localPort: (socket) => socket.address().port,
  pending: (socket) => socket.connecting || !socket._handle,
  bufferSize: (socket) => socket.writableLength,
  readyState: ({ connecting, readable, writable }) =>
    connecting ? "opening" : readable ? (writable ? "open" : "readOnly") : writable ? "writeOnly" : "closed",
};
require("internal/lazy").defineGetters(Socket.prototype, GETTERS);

module.exports = { Socket, attachHandle };
