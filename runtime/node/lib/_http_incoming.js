// node:_http_incoming: an old name for a part of node:http.
"use strict";

exports.IncomingMessage = /** @type {any} */ (require("http")).IncomingMessage;
