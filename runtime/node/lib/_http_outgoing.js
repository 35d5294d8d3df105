// node:_http_outgoing: an old name for a part of node:http.
"use strict";

const { OutgoingMessage, validateHeaderName, validateHeaderValue } = /** @type {any} */ (require("http"));

module.exports = { OutgoingMessage, validateHeaderName, validateHeaderValue };
