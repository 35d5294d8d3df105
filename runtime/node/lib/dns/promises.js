// node:dns/promises.
// @ts-nocheck
"use strict";

const dns = require("dns");

for (const name of Object.keys(dns)) if (name !== "promises") exports[name] = dns[name];

/**
 * @param {string} hostname
 * @param {number | {family?: number, all?: boolean}} [options]
 * @returns {Promise<object>}
 */
exports.lookup = (hostname, options = {}) =>
  new Promise((resolve, reject) => {
    dns.lookup(hostname, options, (error, address, family) =>
      error ? reject(error) : resolve(options.all ? address : { address, family }),
    );
  });
