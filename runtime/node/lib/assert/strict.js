// node:assert/strict.
// @ts-nocheck
"use strict";

module.exports = require("assert").strict;
