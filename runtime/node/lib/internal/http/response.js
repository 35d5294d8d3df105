// http.ServerResponse.
// @ts-nocheck
"use strict";

const { reasons } = require("native:http");
const { codedError } = require("internal/errors");
const { OutgoingMessage, checkUnsent, headerPairs, validateHeaderValue } = require("internal/http/outgoing");

const STATUS_CODES = {
  ...reasons,
  103: "Early Hints",
  418: "I'm a Teapot",
  425: "Too Early",
  509: "Bandwidth Limit Exceeded",
};

/**
 * @constructor
 * @param {object} request
 */
function ServerResponse(request) {
  OutgoingMessage.call(this);
  this.req = request;
  this.sendDate = true;
  this._hasBody = request.method !== "HEAD";
  if (request.httpVersion === "1.0" || request.httpVersion === "0.9") this.useChunkedEncodingByDefault = false;
}
Object.setPrototypeOf(ServerResponse.prototype, OutgoingMessage.prototype);
Object.setPrototypeOf(ServerResponse, OutgoingMessage);

Object.assign(ServerResponse.prototype, {
  statusCode: 200,
  statusMessage: undefined,
  assignSocket: OutgoingMessage.prototype._attach,

  /** @param {object} socket */
  detachSocket(socket) {
    socket._httpMessage = this.socket = null;
  },

  /**
   * Packages replace `writeHead` to hear that the headers are about to go.
   * @returns {void}
   */
  _implicitHeader() {
    this.writeHead(this.statusCode);
  },

  /**
   * @param {number} status
   * @param {string | object} [reason]
   * @param {object} [headers]
   * @returns {this}
   */
  writeHead(status, reason, headers) {
    checkUnsent(this, "write");
    const code = status | 0;
    if (code < 100 || code > 999)
      throw codedError(RangeError, "ERR_HTTP_INVALID_STATUS_CODE", `Invalid status code: ${status}`);
    this.statusCode = code;
    this.statusMessage = typeof reason === "string" ? reason : this.statusMessage || STATUS_CODES[code] || "unknown";
    validateHeaderValue("statusMessage", this.statusMessage);
    const given = new Set();
    for (const [name, value] of headerPairs(typeof reason === "string" ? headers : (headers ?? reason))) {
      if (given.has(name.toLowerCase())) this.appendHeader(name, value);
      else this.setHeader(name, value);
      given.add(name.toLowerCase());
    }
    if (code < 200 || code === 204 || code === 304) this._hasBody = false;
    this._storeHeader(`HTTP/1.1 ${code} ${this.statusMessage}\r\n`);
    return this;
  },

  /** @param {Function} [callback] */
  writeContinue(callback) {
    this._writeRaw("HTTP/1.1 100 Continue\r\n\r\n", "latin1", callback);
  },

  /** @param {Function} [callback] */
  writeProcessing(callback) {
    this._writeRaw("HTTP/1.1 102 Processing\r\n\r\n", "latin1", callback);
  },
});
ServerResponse.prototype.writeHeader = ServerResponse.prototype.writeHead;

module.exports = { STATUS_CODES, ServerResponse };
