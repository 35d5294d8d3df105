// net.Server. listen.js gives it a handle.
"use strict";

/** @type {any} */
const EventEmitter = require("events");
const { channel } = require("diagnostics_channel");
const { codedError, errnoError } = require("internal/errors");
const { defineGetters } = require("internal/lazy");
const { keepAliveDelayOf, validateBlockList } = require("internal/net/arguments");
const { listen } = require("internal/net/listen");
const { Socket } = require("internal/net/socket");
const { nextTick } = require("internal/ticks");
const { refuseType, validateNumber } = require("internal/validate");

const serverSockets = channel("net.server.socket");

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
Object.setPrototypeOf(Server.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Server, EventEmitter);

/**
 * @param {any} server
 * @param {Record<string, any>} options
 * @param {unknown} listener
 */
function initialize(server, options, listener) {
  if (typeof options !== "object") refuseType("options", "Object", options);
  const { highWaterMark = -1, blockList } = options;
  validateNumber(highWaterMark, "options.highWaterMark");
  EventEmitter.call(server);
  Object.assign(server, {
    _connections: 0,
    _handle: null,
    _workers: [],
    _unref: false,
    _listeningId: 1, // Changed by each `listen` and `close`, which overtake a `listen` that is still under way.
    allowHalfOpen: options.allowHalfOpen || false,
    pauseOnConnect: Boolean(options.pauseOnConnect),
    noDelay: Boolean(options.noDelay),
    keepAlive: Boolean(options.keepAlive),
    keepAliveInitialDelay: keepAliveDelayOf(options),
    highWaterMark: highWaterMark < 0 ? require("stream").getDefaultHighWaterMark(false) : highWaterMark,
  });
  if (blockList) {
    validateBlockList(blockList, "options.blockList");
    server.blockList = blockList;
  }
  if (typeof listener === "function") server.on("connection", listener);
}

/**
 * @param {any} server
 * @param {any} handle
 * @returns {boolean} Whether the connection may stay.
 */
function admits(server, handle) {
  const isFull = server.maxConnections != null && server._connections >= server.maxConnections;
  if (!isFull && !server.blockList) return true;
  /** @type {import("./handles").Place[]} */
  const [local, peer] = [{}, {}];
  handle.getsockname?.(local);
  handle.getpeername?.(peer);
  if (!isFull) return !(peer.address && server.blockList.check(peer.address, peer.family));
  const details = {
    localAddress: local.address,
    localPort: local.port,
    localFamily: local.family,
    remoteAddress: peer.address,
    remotePort: peer.port,
    remoteFamily: peer.family,
  };
  server.emit("drop", handle.getsockname && Object.assign(Object.create(null), details));
  return false;
}

/**
 * @param {any} server
 * @param {number} status
 * @param {any} handle
 */
function accept(server, status, handle) {
  if (status < 0) return void server.emit("error", errnoError(status, "accept"));
  if (!admits(server, handle)) return void handle.close();
  const { allowHalfOpen, highWaterMark, pauseOnConnect } = server;
  /** @type {any} */
  const socket = new Socket({ handle, allowHalfOpen, highWaterMark, pauseOnCreate: pauseOnConnect });
  if (server.noDelay) socket.setNoDelay(true);
  if (server.keepAlive) socket.setKeepAlive(true, server.keepAliveInitialDelay * 1000);
  socket.server = socket._server = server;
  server._connections++;
  server.emit("connection", socket);
  if (serverSockets.hasSubscribers) serverSockets.publish({ socket });
}

/** @type {ThisType<any> & Record<string | symbol, Function>} */
const methods = {
  /** @param {...any} parameters Options, a handle, a path, or a port and a host; then a backlog and a listener. */
  listen(...parameters) {
    listen(this, parameters, (/** @type {number} */ status, /** @type {any} */ handle) => accept(this, status, handle));
    return this;
  },

  address() {
    if (!this._handle?.getsockname) return this._pipeName ?? null;
    const place = {};
    const status = this._handle.getsockname(place);
    if (status < 0) throw errnoError(status, "address");
    return place;
  },

  /**
   * 'close' follows once the last connection has gone.
   * @param {(error?: Error) => void} [callback]
   */
  close(callback) {
    this._listeningId++;
    const error = this._handle ? undefined : codedError(Error, "ERR_SERVER_NOT_RUNNING", "Server is not running.");
    if (typeof callback === "function") this.once("close", error ? () => callback(error) : callback);
    this._handle?.close();
    this._handle = null;
    // Each process that was sent connections counts as one, until it has none left.
    this._connections += this._workers.length;
    if (this._workers.length === 0) this._emitCloseIfDrained();
    for (const worker of this._workers.slice()) {
      worker.close(() => {
        this._connections--;
        this._emitCloseIfDrained();
      });
    }
    return this;
  },

  _emitCloseIfDrained() {
    if (!this._handle && this._connections === 0) nextTick(() => this.emit("close"));
  },

  /**
   * Notes another process that holds connections of this server.
   * @param {any} worker Has `getConnections(callback)` and `close(callback)`, and emits 'exit'.
   */
  _setupWorker(worker) {
    this._workers.push(worker);
    worker.once("exit", () => (this._workers = this._workers.filter((/** @type {unknown} */ each) => each !== worker)));
  },

  /** @param {(error: Error | null, count?: number) => void} callback */
  getConnections(callback) {
    let total = this._connections;
    let awaited = this._workers.length;
    if (awaited === 0) nextTick(callback, null, total);
    for (const worker of this._workers) {
      worker.getConnections((/** @type {Error | null} */ error, /** @type {number} */ count) => {
        if (awaited === 0) return;
        awaited = error ? 0 : awaited - 1;
        total += count;
        if (awaited === 0) nextTick(callback, error ?? null, error ? undefined : total);
      });
    }
    return this;
  },

  ref() {
    this._unref = false;
    this._handle?.ref();
    return this;
  },

  unref() {
    this._unref = true;
    this._handle?.unref();
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  },

  /**
   * @param {Error} error
   * @param {string} event
   * @param {any} socket
   */
  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === "connection") socket.destroy(error);
    else this.emit("error", error);
  },
};
Object.assign(Server.prototype, methods);
defineGetters(Server.prototype, { listening: (/** @type {any} */ server) => Boolean(server._handle) });

exports.Server = Server;
