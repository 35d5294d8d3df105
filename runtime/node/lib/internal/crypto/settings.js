// OpenSSL's constants, and the settings that hold for a whole process.
"use strict";

const native = require("native:crypto");
const { notSupported } = require("internal/errors");
const { validateString } = require("internal/validate");

const DEFAULT_CIPHERS =
  "TLS_AES_256_GCM_SHA384:TLS_CHACHA20_POLY1305_SHA256:TLS_AES_128_GCM_SHA256:ECDHE-RSA-AES128-GCM-SHA256:" +
  "ECDHE-ECDSA-AES128-GCM-SHA256:ECDHE-RSA-AES256-GCM-SHA384:ECDHE-ECDSA-AES256-GCM-SHA384:" +
  "DHE-RSA-AES128-GCM-SHA256:ECDHE-RSA-AES128-SHA256:DHE-RSA-AES128-SHA256:ECDHE-RSA-AES256-SHA384:" +
  "DHE-RSA-AES256-SHA384:ECDHE-RSA-AES256-SHA256:DHE-RSA-AES256-SHA256:" +
  "HIGH:!aNULL:!eNULL:!EXPORT:!DES:!RC4:!MD5:!PSK:!SRP:!CAMELLIA";

const constants = Object.assign(Object.create(null), native.constants(), {
  defaultCoreCipherList: DEFAULT_CIPHERS,
  defaultCipherList: require("internal/flags").flagValues("--tls-cipher-list").at(-1) ?? DEFAULT_CIPHERS,
});

/** @type {() => number} The system's configuration of OpenSSL decides. */
const getFips = () => native.isFips();

/** @param {unknown} enabled */
function setFips(enabled) {
  if (Boolean(enabled) !== Boolean(getFips())) throw notSupported("crypto.setFips");
}

/** @param {string} id */
function setEngine(id) {
  validateString(id, "id");
  throw notSupported("crypto.setEngine");
}

// There is never a secure heap, and this is Node's answer when it has none.
const secureHeapUsed = () => ({ total: 0, used: 0, utilization: NaN, min: 2 });

module.exports = { constants, getFips, secureHeapUsed, setEngine, setFips };
