// node:punycode, which in Node too is the npm package.
"use strict";

module.exports = require("internal/packages/punycode");
