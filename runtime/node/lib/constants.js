// node:constants: the deprecated flat list, which graceful-fs still reads.
// @ts-nocheck
"use strict";

const { dlopen, errno, fs, priority, signals } = require("native:constants");
const { constants: openssl } = require("internal/crypto/settings");

module.exports = Object.freeze({ ...dlopen, ...errno, ...priority, ...signals, ...fs, ...openssl });
