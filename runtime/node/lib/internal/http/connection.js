// One connection to an HTTP/1 server. Its responses take the socket in the order of their requests.
"use strict";

const { AsyncResource } = require("async_hooks");
const { channel } = require("diagnostics_channel");
const { elapsed } = require("native:process");
const { codedError } = require("internal/errors");
const { UNIQUE } = require("internal/http/head");
const { connectionReset } = require("internal/http/incoming");
const { emitClose, emitDrain } = require("internal/http/outgoing");
const { HTTPParser, VERDICT } = require("internal/http/parser");
const { explainError, parsers, resumeReading } = require("internal/http/reader");
const { STATUS_CODES } = require("internal/http/status_codes");
const { startTiming } = require("internal/http/timing");
const { nextTick } = require("internal/ticks");

const requestStarted = channel("http.server.request.start");
const responseFinished = channel("http.server.response.finish");

/** @type {Record<string, number>} */
const STATUS_OF_ERROR = { HPE_HEADER_OVERFLOW: 431, HPE_CHUNK_EXTENSIONS_OVERFLOW: 413, ERR_HTTP_REQUEST_TIMEOUT: 408 };

/** @returns {never} */
function refuseEncoding() {
  const text = "Changing the socket encoding is not allowed per RFC7230 Section 3.";
  throw codedError(Error, "ERR_HTTP_SOCKET_ENCODING", text);
}

/** @param {any} request One with no body, which is spared the ticks that ending a stream takes. */
function closeUnread(request) {
  request._dumped = true;
  Object.assign(request._readableState, { ended: true, endEmitted: true, destroyed: true, closed: true });
  request._readableState.closeEmitted = true;
}

class Connection {
  /** @type {any[]} Those that are not finished, oldest first. */
  responses = [];
  /** When the request that is being read began, or the connection if none has yet. Zero between requests. */
  startTime = elapsed();
  isInRequest = false;
  hasHead = false;
  isKeptAlive = false;
  hasFailed = false;
  requestCount = 0;
  scope = new AsyncResource("HTTPINCOMINGMESSAGE");

  /**
   * @param {any} server
   * @param {any} socket
   * @param {import("internal/http/server").Settings} settings
   */
  constructor(server, socket, settings) {
    this.server = socket.server = server;
    this.socket = socket;
    this.settings = settings;
    this.Message = settings.IncomingMessage;
    /** @type {import("internal/http/reader").MessageReader | null} */
    this.reader = parsers.alloc().open(socket, HTTPParser.REQUEST, this, server);
    /** @type {Record<string, Function>} */
    this.listeners = {
      data: (/** @type {Buffer} */ bytes) => this.scope.runInAsyncScope(this.onData, this, bytes),
      end: () => this.onPeerEnd(),
      drain: () => this.onDrain(),
      error: (/** @type {Error} */ error) => this.hasFailed || this.onParseError(error),
      timeout: () => this.onTimeout(),
      close: () => this.onClose(),
    };
    socket._paused = false;
    socket.setEncoding = refuseEncoding;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    for (const event in this.listeners) socket.on(event, this.listeners[event]);
    settings.connections.add(this);
  }

  /** @returns {boolean} */
  get isIdle() {
    return !this.isInRequest && this.responses.every((response) => response.finished);
  }

  /** @param {number} now */
  checkDeadlines(now) {
    const { headersTimeout, requestTimeout } = this.server;
    const age = this.startTime && now - this.startTime;
    const isHeadLate = headersTimeout > 0 && !this.hasHead && age > headersTimeout;
    if (!isHeadLate && !(requestTimeout > 0 && age > requestTimeout)) return;
    this.startTime = 0;
    this.onParseError(codedError(Error, "ERR_HTTP_REQUEST_TIMEOUT", "Request timeout"));
  }

  /** @param {Buffer} bytes */
  onData(bytes) {
    this.reader?.feed(bytes);
  }

  /** @returns {void} */
  onStart() {
    this.startTime = elapsed();
    this.isInRequest = true;
    this.hasHead = false;
  }

  /**
   * @param {any} request
   * @param {boolean} keepsAlive
   * @returns {number}
   */
  onHead(request, keepsAlive) {
    const { server, socket, settings } = this;
    this.hasHead = true;
    if (this.isKeptAlive) socket.setTimeout(server.timeout || 0);
    this.isKeptAlive = false;
    request.upgrade &&= request.method === "CONNECT" || Boolean(settings.shouldUpgrade(server, request));
    if (request.upgrade) return VERDICT.UPGRADE;
    if (!socket._paused && this.isBackedUp()) {
      socket._paused = true;
      socket.pause();
    }

    const { rejectNonStandardBodyWrites } = server;
    const highWaterMark = socket.writableHighWaterMark;
    const response = new settings.ServerResponse(request, { highWaterMark, rejectNonStandardBodyWrites });
    response.shouldKeepAlive = keepsAlive;
    response._keepAliveTimeout = server.keepAliveTimeout;
    response._maxRequestsPerSocket = server.maxRequestsPerSocket;
    response[UNIQUE] = settings.uniqueHeaders;
    const endTiming = startTiming("HttpRequest");
    if (requestStarted.hasSubscribers) requestStarted.publish({ request, response, socket, server });
    const { headers } = request;
    if (settings.optimizeEmptyRequests && !("content-length" in headers || "transfer-encoding" in headers))
      closeUnread(request);
    this.responses.push(response);
    if (!socket._httpMessage) response.assignSocket(socket);
    response.on("finish", () => {
      endTiming?.(request, response);
      this.onFinish(request, response);
    });
    this.dispatch(request, response);
    return VERDICT.NO_UPGRADE;
  }

  /** @returns {boolean} Whether the client sends requests faster than it reads the answers. */
  isBackedUp() {
    const { socket, responses } = this;
    let waiting = 0;
    for (let index = responses.length - 1; index > 0 && waiting < socket.writableHighWaterMark; index--)
      waiting += responses[index].outputSize;
    return socket.writableNeedDrain || waiting >= socket.writableHighWaterMark;
  }

  /** @returns {void} */
  onEnd() {
    this.startTime = 0;
    this.isInRequest = false;
  }

  /**
   * @param {any} request
   * @param {any} response
   * @returns {unknown}
   */
  dispatch(request, response) {
    const { server } = this;
    if (request.httpVersion !== "1.1") return server.emit("request", request, response);
    const { expect, host } = request.headers;
    if (host === undefined && server.requireHostHeader) return response.writeHead(400, ["Connection", "close"]).end();
    if (server.maxRequestsPerSocket > 0) {
      response.maxRequestsOnConnectionReached = ++this.requestCount >= server.maxRequestsPerSocket;
      if (this.requestCount > server.maxRequestsPerSocket) {
        server.emit("dropRequest", request, this.socket);
        return response.writeHead(503).end();
      }
    }
    if (expect !== undefined) {
      response._expect_continue = /\b100-continue\b/i.test(expect);
      if (server.emit(response._expect_continue ? "checkContinue" : "checkExpectation", request, response)) return true;
      if (!response._expect_continue) return response.writeHead(417).end();
      response.writeContinue();
    }
    return server.emit("request", request, response);
  }

  /**
   * @param {any} request
   * @param {Buffer} rest
   */
  onUpgrade(request, rest) {
    const { server, socket } = this;
    for (const event in this.listeners) socket.removeListener(event, this.listeners[event]);
    this.stopReading();
    delete socket.setEncoding;
    socket.readableFlowing = null;
    if (!server.emit(request.method === "CONNECT" ? "connect" : "upgrade", request, socket, rest)) socket.destroy();
  }

  /**
   * @param {any} request
   * @param {any} response
   */
  onFinish(request, response) {
    const { server, socket, responses } = this;
    if (responseFinished.hasSubscribers) responseFinished.publish({ request, response, socket, server });
    if (responses[0] !== response) return;
    responses.shift();
    if (!request._consuming && !request.readableDidRead) request._dump();
    if (request.readableEnded) this.forget(request);
    else request.once("end", () => this.forget(request));
    response.detachSocket(socket);
    nextTick(emitClose, response);
    if (response._last) {
      if (socket.destroySoon) socket.destroySoon();
      else socket.end();
      return;
    }
    if (responses.length > 0) {
      responses[0].assignSocket(socket);
    } else if (server.keepAliveTimeout > 0 && socket.setTimeout && this.reader) {
      // The client was told a shorter time, so that it does not send a request just as the server closes.
      socket.setTimeout(server.keepAliveTimeout + (server.keepAliveTimeoutBuffer ?? 0));
      this.isKeptAlive = true;
    }
    this.resumeIfClear();
  }

  /** @param {any} request One that an idle connection should not keep in memory. */
  forget(request) {
    if (this.reader?.incoming === request && request.complete) /** @type {any} */ (this.reader).incoming = null;
  }

  /** @returns {void} */
  resumeIfClear() {
    if (!this.socket._paused || this.isBackedUp()) return;
    this.socket._paused = false;
    resumeReading(this.socket);
  }

  /** @returns {void} */
  onDrain() {
    this.resumeIfClear();
    if (this.socket._httpMessage) emitDrain(this.socket._httpMessage);
  }

  /** @returns {void} */
  onPeerEnd() {
    const error = this.reader?.finish();
    if (error && !this.hasFailed) this.onParseError(explainError(error));
    else if (this.server.httpAllowHalfOpen && this.responses.length > 0) this.responses.at(-1)._last = true;
    else this.socket.end();
  }

  /** @returns {void} */
  onTimeout() {
    const request = this.isInRequest && this.hasHead ? this.reader?.incoming : null;
    const emitters = [request, this.socket._httpMessage, this.server];
    if (!emitters.map((emitter) => emitter?.emit("timeout", this.socket)).includes(true)) this.socket.destroy();
  }

  /** @param {any} error Also for an error of the socket, and a request that is too slow. */
  onParseError(error) {
    const { socket } = this;
    this.hasFailed = true;
    if (this.server.emit("clientError", error, socket)) return;
    const status = STATUS_OF_ERROR[error.code] ?? 400;
    if (socket.writable && !socket._httpMessage?._headerSent)
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    socket.destroy(error);
  }

  /** @returns {void} */
  stopReading() {
    this.settings.connections.delete(this);
    if (this.reader) this.scope.emitDestroy();
    this.reader?.release();
    this.reader = null;
  }

  /** @returns {void} */
  onClose() {
    const unfinished = this.isInRequest && this.hasHead ? this.reader?.incoming : null;
    this.stopReading();
    for (const response of this.responses.splice(0)) {
      response.req.destroy(connectionReset("aborted"));
      if (response !== this.socket._httpMessage) nextTick(emitClose, response);
    }
    unfinished?.destroy(connectionReset("aborted"));
  }
}

module.exports = { Connection };
