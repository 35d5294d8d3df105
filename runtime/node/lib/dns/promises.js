// node:dns/promises. Bad arguments throw at once, and are not a rejection.
"use strict";

const system = require("internal/dns/lookup");

/**
 * @param {string} hostname
 * @param {number | object} [options]
 * @returns {Promise<object>}
 */
function lookup(hostname, options) {
  system.checkHostname(hostname);
  const read = system.readOptions(options);
  return new Promise((resolve, reject) => {
    system.findAddresses(hostname, read, (error, address, family) =>
      error ? reject(error) : resolve(read.all ? address : { address, family }),
    );
  });
}

/**
 * @param {string} address
 * @param {number} port
 * @returns {Promise<{hostname: string, service: string}>}
 */
function lookupService(address, port) {
  if (arguments.length !== 2) throw require("internal/errors").missingArguments("address", "port");
  system.checkService(address, port);
  return new Promise((resolve, reject) => {
    system.lookupService(address, port, (error, hostname, service) =>
      error ? reject(error) : resolve({ hostname, service }),
    );
  });
}

module.exports = { lookup, lookupService };
require("internal/dns/shared").addSharedMembers(module.exports, "withPromises");
