// node:punycode, which in Node too is the npm package.
// @ts-nocheck
"use strict";

module.exports = require("internal/packages/punycode");
