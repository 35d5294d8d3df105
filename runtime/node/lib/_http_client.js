// node:_http_client: an old name for a part of node:http.
"use strict";

exports.ClientRequest = /** @type {any} */ (require("http")).ClientRequest;
