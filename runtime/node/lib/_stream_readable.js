// node:_stream_readable, an old name of stream.Readable.
"use strict";

module.exports = require("stream").Readable;
