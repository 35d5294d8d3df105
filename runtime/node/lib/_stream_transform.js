// node:_stream_transform, an old name of stream.Transform.
"use strict";

module.exports = require("stream").Transform;
