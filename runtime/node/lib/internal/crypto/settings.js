// OpenSSL's constants, and the settings that hold for a whole process.
"use strict";

const native = require("native:crypto");
const { validateString } = require("internal/validate");

const constants = Object.assign(Object.create(null), native.constants(), require("internal/tls/default_ciphers"));

/** @type {() => number} The system's configuration of OpenSSL decides. */
const getFips = () => native.isFips();

/** @param {unknown} enabled */
function setFips(enabled) {
  if (Boolean(enabled) !== Boolean(getFips())) throw require("internal/errors").notSupported("crypto.setFips");
}

/** @param {string} id */
function setEngine(id) {
  validateString(id, "id");
  throw require("internal/errors").notSupported("crypto.setEngine");
}

// There is never a secure heap, and this is Node's answer when it has none.
const secureHeapUsed = () => ({ total: 0, used: 0, utilization: NaN, min: 2 });

module.exports = { constants, getFips, secureHeapUsed, setEngine, setFips };
