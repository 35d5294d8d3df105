// node:http: HTTP/1.1, on the library llhttp.
"use strict";

const { maxHeaderSize, methods } = require("internal/http/parser");
const { defineLazyExports } = require("internal/lazy");
const { validateInteger } = require("internal/validate");

/** @type {Record<string, any>} */
const http = {
  METHODS: methods.toSorted(),
  maxHeaderSize,
  createServer: (/** @type {any} */ options, /** @type {any} */ listener) => new http.Server(options, listener),
  request: (/** @type {any[]} */ ...parameters) => new (require("internal/http/request").ClientRequest)(...parameters),

  /**
   * @param {...any} parameters
   * @returns {object}
   */
  get(...parameters) {
    const request = /** @type {any} */ (new (require("internal/http/request").ClientRequest)(...parameters));
    request.end();
    return request;
  },

  /** @param {number} max */
  setMaxIdleHTTPParsers(max) {
    validateInteger(max, "max", 1);
    require("internal/http/reader").parsers.max = max;
  },

  get globalAgent() {
    return require("internal/http/agent").globalAgent;
  },
  set globalAgent(agent) {
    require("internal/http/agent").globalAgent = agent;
  },

  get _connectionListener() {
    return require("internal/http/server").serveConnection;
  },
};
defineLazyExports(http, "internal/http/agent", ["Agent"]);
defineLazyExports(http, "internal/http/fetch", ["WebSocket", "CloseEvent"]);
defineLazyExports(http, "internal/web/message_event", ["MessageEvent"]);
defineLazyExports(http, "internal/http/incoming", ["IncomingMessage"]);
defineLazyExports(http, "internal/http/outgoing", ["OutgoingMessage"]);
defineLazyExports(http, "internal/http/proxy", ["setGlobalProxyFromEnv"]);
defineLazyExports(http, "internal/http/request", ["ClientRequest"]);
defineLazyExports(http, "internal/http/response", ["ServerResponse"]);
defineLazyExports(http, "internal/http/server", ["Server"]);
defineLazyExports(http, "internal/http/status_codes", ["STATUS_CODES"]);
defineLazyExports(http, "internal/http/syntax", ["validateHeaderName", "validateHeaderValue"]);

module.exports = http;
