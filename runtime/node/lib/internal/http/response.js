// http.ServerResponse.
"use strict";

const { channel } = require("diagnostics_channel");
const { codedError } = require("internal/errors");
const { HEADERS, checkUnsent, headerPairs } = require("internal/http/head");
const { OutgoingMessage, attach, emitClose } = require("internal/http/outgoing");
const { STATUS_CODES } = require("internal/http/status_codes");
const { joinLinks, validateCharacters, validateHeaderName, validateHeaderValue } = require("internal/http/syntax");
const { validateObject } = require("internal/validate");

const created = channel("http.server.response.created");

/**
 * @constructor
 * @this {any}
 * @param {any} request
 * @param {object} [options]
 */
function ServerResponse(request, options) {
  OutgoingMessage.call(this, options);
  this.req = request;
  this.sendDate = true;
  this._hasBody = request.method !== "HEAD";
  this._sent100 = this._expect_continue = false;
  if (request.httpVersionMajor < 1 || request.httpVersionMinor < 1) {
    this.useChunkedEncodingByDefault = /\bchunked\b/i.test(request.headers.te);
    this.shouldKeepAlive = false;
  }
  if (created.hasSubscribers) created.publish({ request, response: this });
}
Object.setPrototypeOf(ServerResponse.prototype, OutgoingMessage.prototype);
Object.setPrototypeOf(ServerResponse, OutgoingMessage);

/** @this {any} */
function onSocketClose() {
  if (this._httpMessage) emitClose(this._httpMessage);
}

/**
 * @param {any} response
 * @param {any} headers These replace any of the same name.
 */
function mergeHeaders(response, headers) {
  const pairs = headerPairs(headers).filter(([name]) => name);
  const isList = Array.isArray(headers);
  if (isList) for (const [name] of pairs) response[HEADERS].delete(String(name).toLowerCase());
  for (const [name, value] of pairs) response[isList ? "appendHeader" : "setHeader"](name, value);
}

/** @type {Record<string, any> & ThisType<any>} */
const methods = {
  statusCode: 200,
  statusMessage: undefined,

  /** @param {any} socket */
  assignSocket(socket) {
    if (socket._httpMessage)
      throw codedError(Error, "ERR_HTTP_SOCKET_ASSIGNED", "ServerResponse has an already assigned socket");
    socket.on("close", onSocketClose);
    attach(this, socket);
  },

  /** @param {any} socket */
  detachSocket(socket) {
    socket.removeListener("close", onSocketClose);
    socket._httpMessage = this.socket = null;
  },

  /** Packages replace `writeHead` to hear that the headers are about to go. */
  _implicitHeader() {
    this.writeHead(this.statusCode);
  },

  /**
   * @param {number} status
   * @param {string | object} [reason]
   * @param {object} [headers]
   * @returns {any}
   */
  writeHead(status, reason, headers) {
    checkUnsent(this, "write");
    const code = status | 0;
    if (code < 100 || code > 999) {
      const text = require("util").format("Invalid status code: %s", status);
      throw codedError(RangeError, "ERR_HTTP_INVALID_STATUS_CODE", text);
    }
    this.statusCode = code;
    this.statusMessage = typeof reason === "string" ? reason : this.statusMessage || STATUS_CODES[code] || "unknown";
    const given = typeof reason === "string" ? headers : (headers ?? reason);
    if (given && this[HEADERS]) mergeHeaders(this, given);
    validateCharacters(this.statusMessage, "statusMessage");
    if (code < 200 || code === 204 || code === 304) this._hasBody = false;
    // The client may or may not send the body that it held back, so the connection is of no more use.
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;
    this._storeHeader(`HTTP/1.1 ${code} ${this.statusMessage}\r\n`, this[HEADERS] ? undefined : given);
    return this;
  },

  /** @param {Function} [callback] */
  writeContinue(callback) {
    this._sent100 = true;
    this._writeRaw("HTTP/1.1 100 Continue\r\n\r\n", "latin1", callback);
  },

  /** @param {Function} [callback] */
  writeProcessing(callback) {
    this._writeRaw("HTTP/1.1 102 Processing\r\n\r\n", "latin1", callback);
  },

  /**
   * @param {Record<string, unknown>} hints
   * @param {Function} [callback]
   */
  writeEarlyHints(hints, callback) {
    validateObject(hints, "hints");
    const { link, ...others } = hints;
    const links = joinLinks(link ?? []);
    if (links === "") return;
    let head = `HTTP/1.1 103 Early Hints\r\nLink: ${links}\r\n`;
    for (const [name, value] of Object.entries(others)) {
      validateHeaderName(name);
      validateHeaderValue(name, value);
      head += `${name}: ${value}\r\n`;
    }
    this._writeRaw(`${head}\r\n`, "latin1", callback);
  },
};
Object.assign(ServerResponse.prototype, methods, { writeHeader: methods.writeHead });

module.exports = { ServerResponse };
