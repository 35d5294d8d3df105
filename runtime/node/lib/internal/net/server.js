// net.Server.
// @ts-nocheck
"use strict";

const native = require("native:socket");
const handles = require("native:handle");
const EventEmitter = require("events");
const { codedError, errnoError } = require("internal/errors");
const { addressOf, endpointError, readEndpoint, toPort } = require("internal/net/arguments");
const { Socket, attachHandle } = require("internal/net/socket");
const { nextTick } = require("internal/ticks");
const { refMethods } = require("internal/net/ref");

const STATE = Symbol("state");
const DEFAULT_BACKLOG = 511;

/**
 * @constructor
 * @param {Record<string, any> | Function} [options]
 * @param {Function} [listener]
 */
function Server(options, listener) {
  if (!(this instanceof Server)) return new Server(options, listener);
  EventEmitter.call(this);
  if (typeof options === "function") [options, listener] = [{}, options];
  Object.assign(this, { _handle: null, _connections: 0 });
  // `attempt` stands for the latest call of listen, which close may overtake.
  Object.defineProperty(this, STATE, {
    value: { options: options ?? {}, path: undefined, isRefed: true, attempt: null },
  });
  if (listener) this.on("connection", listener);
}
Object.setPrototypeOf(Server.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Server, EventEmitter);

/** @param {Server} server */
function closeIfDrained(server) {
  if (!server._handle && server._connections === 0) nextTick(() => server.emit("close"));
}

/**
 * @param {Server} server
 * @param {number} status
 */
function accept(server, status) {
  if (status < 0) return void server.emit("error", errnoError(status, "accept"));
  const { options, path } = server[STATE];
  const { allowHalfOpen, highWaterMark, noDelay } = options;
  const socket = new Socket({ allowHalfOpen, highWaterMark, noDelay });
  const failed = native.accept(server._handle, attachHandle(socket, path === undefined)) < 0;
  if (failed || server._connections >= server.maxConnections) return void socket.destroy();
  socket.server = server;
  server._connections++;
  socket.once("close", () => {
    server._connections--;
    closeIfDrained(server);
  });
  if (options.pauseOnConnect) socket.pause();
  else socket.read(0);
  server.emit("connection", socket);
}

/**
 * @param {Server} server
 * @param {string} address An IP address or a path.
 * @param {number | undefined} port
 * @param {Record<string, any>} options
 * @returns {number}
 */
function tryListening(server, address, port, options) {
  const handle = native.create(port !== undefined, (event, status) => event === "connection" && accept(server, status));
  const status =
    native.bind(handle, address, port, Boolean(options.ipv6Only)) ||
    native.listen(handle, options.backlog ?? DEFAULT_BACKLOG);
  if (status < 0) handles.close(handle);
  else server._handle = handle;
  return status;
}

/**
 * @param {Server} server
 * @param {string | undefined} address None for every interface.
 * @param {number | undefined} port
 * @param {Record<string, any>} options
 */
function startListening(server, address, port, options) {
  let status = tryListening(server, address ?? "::", port, options);
  const lacksIpv6 = address === undefined && status < 0 && errnoError(status, "").code !== "EADDRINUSE";
  if (lacksIpv6) status = tryListening(server, (address = "0.0.0.0"), port, options);
  if (status < 0) return nextTick(() => server.emit("error", endpointError(status, "listen", address ?? "::", port)));
  if (!server[STATE].isRefed) server.unref();
  nextTick(() => server._handle && server.emit("listening"));
}

Object.assign(Server.prototype, {
  /**
   * @param {...any} parameters Options, a path, or a port and a host; then a listener.
   * @returns {this}
   */
  listen(...parameters) {
    if (this._handle)
      throw codedError(
        Error,
        "ERR_SERVER_ALREADY_LISTEN",
        "Listen method has been called more than once without closing.",
      );
    const [options, listener] = readEndpoint(parameters);
    if (options.fd !== undefined) throw require("internal/errors").notSupported("Listening on a descriptor");
    const port = options.path ? undefined : toPort(options.port ?? 0);
    const state = Object.assign(this[STATE], { path: options.path || undefined, attempt: options });
    if (listener) this.once("listening", listener);
    if (options.signal) EventEmitter.addAbortListener(options.signal, () => this.close());
    if (options.path || !options.host) return startListening(this, state.path, port, options), this;
    require("dns").lookup(options.host, (error, address) => {
      if (error) this.emit("error", error);
      else if (state.attempt === options) startListening(this, address, port, options);
    });
    return this;
  },

  /** @returns {object | string | null} */
  address() {
    return this._handle && (this[STATE].path ?? addressOf(this._handle, false));
  },

  /**
   * 'close' follows once the last connection has gone.
   * @param {(error?: Error) => void} [callback]
   * @returns {this}
   */
  close(callback) {
    const error = this._handle ? undefined : codedError(Error, "ERR_SERVER_NOT_RUNNING", "Server is not running.");
    if (typeof callback === "function") this.once("close", () => (error ? callback(error) : callback()));
    handles.close(this._handle);
    this._handle = this[STATE].attempt = null;
    closeIfDrained(this);
    return this;
  },

  /**
   * @param {(error: null, count: number) => void} callback
   * @returns {this}
   */
  getConnections(callback) {
    nextTick(callback, null, this._connections);
    return this;
  },

  ...refMethods(STATE),

  /** @returns {Promise<void>} */
  [Symbol.asyncDispose]() {
    return new Promise((resolve) => this.close(() => resolve()));
  },
});
require("internal/lazy").defineGetters(Server.prototype, { listening: (server) => Boolean(server._handle) });

exports.Server = Server;
