// node:constants: the deprecated flat list, which graceful-fs still reads.
// @ts-nocheck
"use strict";

const { errno, fs, signals } = require("native:constants");

module.exports = Object.freeze({ ...errno, ...signals, ...fs });
