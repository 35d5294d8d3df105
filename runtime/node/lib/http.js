// node:http: HTTP/1.1, on the library http-parser.
// @ts-nocheck
"use strict";

const native = require("native:http");
const { defineLazy, defineLazyExports } = require("internal/lazy");

Object.assign(exports, {
  METHODS: native.methods.toSorted(),
  maxHeaderSize: native.largestHead,
  createServer: (options, listener) => new exports.Server(options, listener),
  request: (...parameters) => new exports.ClientRequest(...parameters),
  get: (...parameters) => new exports.ClientRequest(...parameters).end(),
});
defineLazy(exports, "globalAgent", () => new exports.Agent({ keepAlive: true, timeout: 5000 }));
defineLazyExports(exports, "internal/http/agent", ["Agent"]);
defineLazyExports(exports, "internal/http/incoming", ["IncomingMessage"]);
defineLazyExports(exports, "internal/http/outgoing", ["OutgoingMessage", "validateHeaderName", "validateHeaderValue"]);
defineLazyExports(exports, "internal/http/request", ["ClientRequest"]);
defineLazyExports(exports, "internal/http/response", ["STATUS_CODES", "ServerResponse"]);
defineLazyExports(exports, "internal/http/server", ["Server"]);
