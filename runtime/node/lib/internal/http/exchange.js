// One request's use of a socket, from when it gets it until it closes or goes back to its Agent.
"use strict";

const { channel } = require("diagnostics_channel");
const { IncomingMessage, connectionReset } = require("internal/http/incoming");
const { emitClose, emitDrain } = require("internal/http/outgoing");
const { HTTPParser, VERDICT } = require("internal/http/parser");
const { parsers } = require("internal/http/reader");
const { startTiming } = require("internal/http/timing");
const { nextTick } = require("internal/ticks");

const requestFailed = channel("http.client.request.error");
const responseArrived = channel("http.client.response.finish");

/**
 * @param {any} request
 * @param {unknown} error
 */
function emitError(request, error) {
  if (requestFailed.hasSubscribers) requestFailed.publish({ request, error });
  request.emit("error", error);
}

class Exchange {
  Message = IncomingMessage;
  /** @type {import("internal/http/reader").MessageReader | null} */
  reader = null;
  /** @type {Record<string, Function>} */
  listeners = {};
  isOver = false;
  endTiming = startTiming("HttpClient");

  /**
   * @param {any} request
   * @param {any} socket
   * @param {any} scope The AsyncResource of the request, whose socket another may have opened.
   */
  constructor(request, socket, scope) {
    this.request = request;
    this.socket = socket;
    this.scope = scope;
    this.listen("error", this.onError);
  }

  /**
   * @param {string} event
   * @param {Function} method
   */
  listen(event, method) {
    this.listeners[event] = (/** @type {unknown} */ value) => this.scope.runInAsyncScope(method, this, value);
    this.socket.on(event, this.listeners[event]);
  }

  /** @returns {void} */
  start() {
    const { request, socket } = this;
    request.parser = this.reader = parsers.alloc().open(socket, HTTPParser.RESPONSE, this, request);
    this.listen("data", this.onData);
    this.listen("end", this.onPeerEnd);
    this.listen("close", this.onClose);
    this.listen("drain", this.onDrain);
    if (request.timeout !== undefined || request.agent?.options?.timeout) this.watchTimeout();
  }

  /** @returns {void} */
  watchTimeout() {
    const { request, socket } = this;
    if (request.timeoutCb || this.isOver) return;
    request.timeoutCb = () => {
      request.timeoutCb = null;
      this.scope.runInAsyncScope(request.emit, request, "timeout");
    };
    socket.once("timeout", request.timeoutCb);
  }

  /** @returns {void} */
  stopReading() {
    this.reader?.release();
    this.request.parser = this.reader = null;
  }

  /** @returns {void} */
  detach() {
    this.isOver = true;
    for (const event in this.listeners) this.socket.removeListener(event, this.listeners[event]);
    if (this.request.timeoutCb) this.socket.removeListener("timeout", this.request.timeoutCb);
    this.stopReading();
  }

  /** @returns {void} */
  ignoreInput() {
    this.stopReading();
    for (const event of ["data", "end"]) if (this.listeners[event]) this.socket.off(event, this.listeners[event]);
  }

  /** @param {Buffer} bytes */
  onData(bytes) {
    const { reader, socket } = this;
    // Bytes that nobody asked for would be taken for the answer to the next request.
    if (!reader) socket.destroy();
    reader?.feed(bytes);
    if (this.request.res?.complete) this.stopReading();
  }

  /** @returns {void} */
  onDrain() {
    emitDrain(this.request);
  }

  /** @returns {void} */
  onTimeout() {
    this.request.res.emit("timeout");
  }

  /**
   * @param {any} response
   * @param {boolean} keepsAlive
   * @returns {number}
   */
  onHead(response, keepsAlive) {
    const { request, socket } = this;
    if (request.res) {
      // A second answer to one request.
      this.stopReading();
      socket.destroy();
      return VERDICT.NO_BODY;
    }
    response.upgrade ||= request.method === "CONNECT";
    const { statusCode } = response;
    if (!response.upgrade && statusCode >= 100 && statusCode < 200 && statusCode !== 101) {
      if (statusCode === 100) request.emit("continue");
      const { statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders } = response;
      const version = { httpVersion, httpVersionMajor, httpVersionMinor };
      request.emit("information", { statusCode, statusMessage, ...version, headers, rawHeaders });
      return VERDICT.NO_BODY;
    }
    request.res = response;
    if (response.upgrade) return VERDICT.UPGRADE;
    request.shouldKeepAlive &&= keepsAlive || (request.method === "HEAD" && persistsWithoutLength(response));
    response.req = request;
    this.endTiming?.(request, response);
    if (responseArrived.hasSubscribers) responseArrived.publish({ request, response });
    response.on("end", () => this.onResponseRead());
    this.listen("timeout", this.onTimeout);
    if (request.aborted || !request.emit("response", response)) response._dump();
    return request.method === "HEAD" ? VERDICT.NO_BODY : VERDICT.AS_SENT;
  }

  /** The end of a response matters only once the program has read it. */
  onEnd() {}

  /**
   * @param {any} response
   * @param {Buffer} rest
   */
  onUpgrade(response, rest) {
    const { request, socket } = this;
    const event = request.method === "CONNECT" ? "connect" : "upgrade";
    if (request.listenerCount(event) === 0) {
      this.stopReading();
      socket.destroy();
      return;
    }
    this.detach();
    request.upgradeOrConnect = true;
    socket.emit("agentRemove");
    socket._httpMessage = socket.readableFlowing = null;
    request.emit(event, response, socket, rest);
    emitClose(request);
  }

  /** @returns {void} */
  onResponseRead() {
    const { request, socket } = this;
    if (!request.shouldKeepAlive) {
      if (socket.writable) socket[socket.destroySoon ? "destroySoon" : "end"]();
    } else if (request.res.aborted) {
      socket.destroy();
    } else if (request.writableFinished) {
      this.giveBack();
    } else {
      request.once("finish", () => this.giveBack());
    }
  }

  /** @returns {void} */
  giveBack() {
    const { request, socket } = this;
    if (socket.destroyed) return;
    if (request.timeout !== undefined) socket.setTimeout?.(0);
    this.detach();
    // Neither may touch the socket's next user.
    request.destroyed = true;
    request.res.socket = null;
    const ignore = () => {};
    socket.on("error", ignore);
    nextTick(() => {
      emitClose(request);
      socket.removeListener("error", ignore).emit("free");
    });
  }

  /** @returns {void} */
  onPeerEnd() {
    this.checkAnswered();
    this.socket.destroy();
  }

  /** The connection has ended, which completes a response that has no length. */
  checkAnswered() {
    const { request, socket } = this;
    if (!request.res && !socket._hadError) this.fail(connectionReset("socket hang up"));
    this.reader?.finish();
    this.stopReading();
  }

  /** @param {Error} error */
  fail(error) {
    this.socket._hadError = true;
    emitError(this.request, error);
  }

  /** @param {Error} error */
  onParseError(error) {
    this.ignoreInput();
    this.socket.destroy();
    this.fail(error);
  }

  /** @param {Error} error */
  onError(error) {
    this.fail(error);
    this.reader?.finish();
    this.ignoreInput();
  }

  /** @returns {void} */
  onClose() {
    const { request } = this;
    request.destroyed = true;
    if (!request.res) this.checkAnswered();
    else if (!request.res.complete) request.res.destroy(connectionReset("aborted"));
    this.stopReading();
    emitClose(request);
  }
}

/**
 * @param {any} response To HEAD: the parser, not knowing that, expects the connection's end to end its body.
 * @returns {boolean}
 */
function persistsWithoutLength({ httpVersion, headers }) {
  return httpVersion === "1.1" && !/\bclose\b/i.test(headers.connection);
}

module.exports = { Exchange, emitError };
