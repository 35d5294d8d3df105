// node:_http_server: an old name for a part of node:http.
"use strict";

const { STATUS_CODES, Server, ServerResponse, _connectionListener } = /** @type {any} */ (require("http"));
const { CHECK_TIMER: kConnectionsCheckingInterval } = require("internal/http/server");

module.exports = { STATUS_CODES, Server, ServerResponse, _connectionListener, kConnectionsCheckingInterval };
