// node:_stream_passthrough, an old name of stream.PassThrough.
"use strict";

module.exports = require("stream").PassThrough;
