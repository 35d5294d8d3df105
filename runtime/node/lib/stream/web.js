// node:stream/web.
"use strict";

const { defineLazyExports } = require("internal/lazy");

Object.assign(exports, require("internal/web/streams"));
defineLazyExports(exports, "internal/web/text_streams", ["TextEncoderStream", "TextDecoderStream"]);
defineLazyExports(exports, "internal/web/compression_streams", ["CompressionStream", "DecompressionStream"]);
