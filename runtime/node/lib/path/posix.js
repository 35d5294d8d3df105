// node:path/posix.
// @ts-nocheck
"use strict";

module.exports = require("path");
