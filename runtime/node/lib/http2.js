// node:http2, on the library nghttp2.
"use strict";

const { defineLazyExports } = require("internal/lazy");

defineLazyExports(exports, "internal/http2/client", ["connect"]);
defineLazyExports(exports, "internal/http2/constants", ["constants"]);
defineLazyExports(exports, "internal/http2/server", ["createServer", "createSecureServer", "performServerHandshake"]);
defineLazyExports(exports, "internal/http2/settings", ["getDefaultSettings"]);
defineLazyExports(exports, "internal/http2/settings", ["getPackedSettings", "getUnpackedSettings"]);
defineLazyExports(exports, "internal/http2/headers", ["sensitiveHeaders"]);
defineLazyExports(exports, "internal/http2/request", ["Http2ServerRequest"]);
defineLazyExports(exports, "internal/http2/response", ["Http2ServerResponse"]);
