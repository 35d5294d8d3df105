// node:net. Many programs only ask `isIP`, so the classes load on first use.
// @ts-nocheck
"use strict";

const { ipVersion } = require("native:socket");
const { defineLazy, defineLazyExports } = require("internal/lazy");

/**
 * @param {...any} parameters As for Socket's `connect`.
 * @returns {object}
 */
function connect(...parameters) {
  const [options, listener] = require("internal/net/arguments").readEndpoint(parameters);
  const socket = new exports.Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(options, listener);
}

let attemptTimeout = 250;

Object.assign(exports, {
  getDefaultAutoSelectFamilyAttemptTimeout: () => attemptTimeout,
  setDefaultAutoSelectFamilyAttemptTimeout(value) {
    require("internal/validate").validateInteger(value, "value", 1, 2 ** 31 - 1);
    attemptTimeout = Math.max(value, 10);
  },
  connect,
  createConnection: connect,
  createServer: (options, listener) => new exports.Server(options, listener),
  isIP: (text) => ipVersion(`${text}`),
  isIPv4: (text) => ipVersion(`${text}`) === 4,
  isIPv6: (text) => ipVersion(`${text}`) === 6,
  ...require("internal/modules/unavailable").failing("net", "BlockList SocketAddress"),
});
defineLazyExports(exports, "internal/net/socket", ["Socket"]);
defineLazyExports(exports, "internal/net/server", ["Server"]);
defineLazy(exports, "Stream", () => exports.Socket);
