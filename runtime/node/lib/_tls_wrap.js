// node:_tls_wrap, an old name of a part of node:tls.
"use strict";

require("internal/lazy").defineLazyExports(exports, "tls", ["TLSSocket", "Server", "createServer", "connect"]);
