// node:dns: `lookup`, which asks the system. The resolvers that speak DNS themselves are missing.
// @ts-nocheck
"use strict";

const native = require("native:socket");
const { errnoError } = require("internal/errors");
const { defineHidden, defineLazy } = require("internal/lazy");
const { nextTick } = require("internal/ticks");
const { validateFunction, validateString } = require("internal/validate");

const EAI_NODATA = -3007;

/**
 * @param {number} status
 * @param {string} hostname
 * @returns {Error}
 */
function lookupError(status, hostname) {
  const error = Object.assign(errnoError(status, "getaddrinfo", hostname), { hostname });
  if (error.code !== "EAI_NONAME" && error.code !== "EAI_NODATA") return error;
  return Object.assign(new Error(`getaddrinfo ENOTFOUND ${hostname}`), error, { code: "ENOTFOUND" });
}

/**
 * @param {string} hostname
 * @param {number | {family?: number | string, all?: boolean} | Function} options
 * @param {Function} [callback]
 */
function lookup(hostname, options, callback = options) {
  validateString(hostname, "hostname");
  validateFunction(callback, "callback");
  const wanted = Number(/[46]/.exec(typeof options === "number" ? options : options?.family)?.[0] ?? 0);
  const finish = (status, addresses = []) => {
    const found = addresses
      .map((address) => ({ address, family: native.ipVersion(address) }))
      .filter(({ family }) => !wanted || family === wanted);
    if (found.length === 0) callback(lookupError(status || EAI_NODATA, hostname));
    else if (options?.all) callback(null, found);
    else callback(null, found[0].address, found[0].family);
  };
  if (native.ipVersion(hostname)) return nextTick(finish, 0, [hostname]);
  const status = native.lookUp(hostname, finish);
  if (status < 0) nextTick(finish, status);
}
defineHidden(lookup, Symbol.for("typescope.promisify.resultNames"), ["address", "family"]);

module.exports = {
  ...require("internal/modules/unavailable").failing(
    "dns",
    "lookupService resolve resolve4 resolve6 resolveMx resolveSrv resolveTxt reverse setDefaultResultOrder Resolver",
  ),
  lookup,
};
defineLazy(module.exports, "promises", () => require("dns/promises"));
