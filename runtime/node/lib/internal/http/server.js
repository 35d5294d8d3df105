// http.Server. The responses on a connection take its socket in the order of their requests.
// @ts-nocheck
"use strict";

const { Buffer } = require("buffer");
const net = require("internal/net/server");
const { IncomingMessage, MessageReader, connectionReset } = require("internal/http/incoming");
const { STATUS_CODES, ServerResponse } = require("internal/http/response");
const { nextTick } = require("internal/ticks");

const STATE = Symbol("state");
// A client that sends requests without reading the answers is not read further.
const MOST_WAITING_RESPONSES = 64;
// The client's idle limit is announced to be this much shorter than the real one, so that they do not race.
const KEEP_ALIVE_MARGIN = 1000;

class Connection {
  /**
   * Those that are not finished, oldest first.
   * @type {ServerResponse[]}
   */
  responses = [];
  isClosing = false;

  /**
   * @param {Server} server
   * @param {object} socket
   */
  constructor(server, socket) {
    Object.assign(this, { server, socket, Message: server[STATE].options.IncomingMessage ?? IncomingMessage });
    this.reader = new MessageReader(socket, true, this);
    this.listeners = {
      data: (bytes) => this.reader.isStopped || this.reader.feed(bytes),
      end: () => this.onPeerEnd(),
      drain: () => this.responses[0]?._drained(),
      error: (error) => this.onError(error),
      timeout: () => this.onTimeout(),
      close: () => this.onClose(),
    };
    for (const event in this.listeners) socket.on(event, this.listeners[event]);
    server[STATE].connections.add(this);
    socket.setTimeout?.(server.timeout || server.headersTimeout);
  }

  /** @returns {boolean} */
  get isIdle() {
    return this.responses.length === 0 && this.reader.message === null;
  }

  /**
   * @param {IncomingMessage} request
   * @param {boolean} keepsAlive
   * @returns {boolean} Whether it is an upgrade.
   */
  onHead(request, keepsAlive) {
    const { server, socket } = this;
    socket.setTimeout?.(server.timeout);
    request.upgrade &&= request.method === "CONNECT" || server.listenerCount("upgrade") > 0;
    if (request.upgrade) return true;

    const response = new (server[STATE].options.ServerResponse ?? ServerResponse)(request);
    Object.assign(response, { shouldKeepAlive: keepsAlive, _keepAliveTimeout: server.keepAliveTimeout });
    response.on("finish", () => this.onFinish(response));
    if (this.responses.push(response) === 1) response._attach(socket);
    this.dispatch(request, response);
    return false;
  }

  /** @returns {void} */
  onEnd() {
    if (this.responses.length > MOST_WAITING_RESPONSES) this.socket.pause();
  }

  /**
   * @param {IncomingMessage} request
   * @param {ServerResponse} response
   */
  dispatch(request, response) {
    const { server } = this;
    const { expect, host } = request.httpVersion === "1.1" ? request.headers : { host: "" };
    if (host === undefined && server[STATE].options.requireHostHeader !== false)
      return void response.writeHead(400, { Connection: "close" }).end();
    if (expect !== undefined) {
      const continues = /\b100-continue\b/i.test(expect);
      if (server.emit(continues ? "checkContinue" : "checkExpectation", request, response)) return;
      if (!continues) return void response.writeHead(417).end();
      response.writeContinue();
    }
    server.emit("request", request, response);
  }

  /**
   * @param {IncomingMessage} request
   * @param {Buffer} rest
   */
  onUpgrade(request, rest) {
    const { server, socket } = this;
    for (const event in this.listeners) socket.removeListener(event, this.listeners[event]);
    server[STATE].connections.delete(this);
    socket.readableFlowing = null;
    if (!server.emit(request.method === "CONNECT" ? "connect" : "upgrade", request, socket, rest)) socket.destroy();
  }

  /** @param {ServerResponse} response */
  onFinish(response) {
    const { server, socket, responses } = this;
    if (responses[0] !== response) return;
    responses.shift();
    if (!response.req._consuming) response.req._dump();
    response.detachSocket(socket);
    nextTick(() => response._emitClose());
    const isOver = responses.length === 0 && (this.isClosing || server[STATE].isClosed);
    if (!response.shouldKeepAlive || isOver) return void (socket.destroySoon ? socket.destroySoon() : socket.end());
    if (this.reader.message === null || this.reader.message._dumped) socket.resume();
    if (responses.length > 0) responses[0]._attach(socket);
    else if (server.keepAliveTimeout > 0) socket.setTimeout?.(server.keepAliveTimeout + KEEP_ALIVE_MARGIN);
  }

  /** @returns {void} */
  onPeerEnd() {
    if (!this.reader.isStopped) this.reader.feed(Buffer.alloc(0));
    this.isClosing = true;
    if (this.responses.length === 0 || !this.server.httpAllowHalfOpen) this.socket.end();
  }

  /** @returns {void} */
  onTimeout() {
    const heard = [this.reader.message, this.responses[0], this.server].map((emitter) =>
      emitter?.emit("timeout", this.socket),
    );
    if (!heard.includes(true)) this.socket.destroy();
  }

  /** @param {Error} error Of the parser or of the socket. */
  onError(error) {
    const { socket } = this;
    if (this.server.emit("clientError", error, socket)) return;
    const status = error.code === "HPE_HEADER_OVERFLOW" ? 431 : 400;
    if (socket.writable && !this.responses[0]?._headerSent)
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    socket.destroy();
  }

  /** @returns {void} */
  onClose() {
    this.server[STATE].connections.delete(this);
    for (const response of this.responses.splice(0)) {
      response.req.destroy(connectionReset("aborted"));
      response._emitClose();
    }
    this.reader.message?.destroy(connectionReset("aborted"));
  }
}

/**
 * @constructor
 * @param {Record<string, any> | Function} [options]
 * @param {Function} [listener]
 */
function Server(options, listener) {
  if (!(this instanceof Server)) return new Server(options, listener);
  if (typeof options === "function") [options, listener] = [{}, options];
  options ??= {};
  net.Server.call(this, { noDelay: true, ...options, allowHalfOpen: true });
  const { keepAliveTimeout = 5000, headersTimeout = 60000 } = options;
  Object.assign(this, { timeout: 0, keepAliveTimeout, headersTimeout, httpAllowHalfOpen: false });
  Object.defineProperty(this, STATE, { value: { options, connections: new Set(), isClosed: false } });
  if (listener) this.on("request", listener);
  this.on("connection", (socket) => new Connection(this, socket)).on("listening", () => (this[STATE].isClosed = false));
}
Object.setPrototypeOf(Server.prototype, net.Server.prototype);
Object.setPrototypeOf(Server, net.Server);

Object.assign(Server.prototype, {
  /**
   * @param {Function} [callback]
   * @returns {this}
   */
  close(callback) {
    this[STATE].isClosed = true;
    this.closeIdleConnections();
    return net.Server.prototype.close.call(this, callback);
  },

  /** @returns {void} */
  closeAllConnections() {
    for (const { socket } of this[STATE].connections) socket.destroy();
  },

  /** @returns {void} */
  closeIdleConnections() {
    for (const { socket, isIdle } of this[STATE].connections) if (isIdle) socket.destroy();
  },

  /**
   * @param {number} delay
   * @param {Function} [listener]
   * @returns {this}
   */
  setTimeout(delay, listener) {
    this.timeout = delay;
    return listener ? this.on("timeout", listener) : this;
  },
});

exports.Server = Server;
