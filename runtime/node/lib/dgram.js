// node:dgram: UDP sockets.
"use strict";

const { Socket } = require("internal/dgram/socket");

require("internal/dgram/deprecated").addDeprecatedMembers(Socket.prototype);

/**
 * @param {string | object} type Or the options.
 * @param {Function} [listener]
 * @returns {object}
 */
function createSocket(type, listener) {
  return new Socket(type, listener);
}

module.exports = { createSocket, Socket };
