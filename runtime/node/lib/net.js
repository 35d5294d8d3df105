// node:net. Many programs only ask `isIP`, so the classes load on first use.
"use strict";

const { ipVersion } = require("native:socket");
const { flagValues, hasFlag } = require("internal/flags");
const { defineLazy, defineLazyExports } = require("internal/lazy");

const SHORTEST_ATTEMPT = 10;

let autoSelectsFamily = !hasFlag("--no-network-family-autoselection");
let attemptTimeout = Number(flagValues("--network-family-autoselection-attempt-timeout").at(-1) ?? 250);

/**
 * @param {...any} parameters As for Socket's `connect`.
 * @returns {object}
 */
function connect(...parameters) {
  const endpoint = require("internal/net/arguments").readEndpoint(parameters);
  const [options] = endpoint;
  /** @type {any} */
  const socket = new (require("internal/net/socket").Socket)(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(endpoint);
}

/**
 * @param {object | Function} [options]
 * @param {Function} [listener]
 * @returns {object}
 */
function createServer(options, listener) {
  return new (require("internal/net/server").Server)(options, listener);
}

/**
 * @param {unknown} value
 * @returns {number} 4, 6, or 0.
 */
function isIP(value) {
  const text = `${value}`;
  // libuv takes any text for a zone.
  return text.includes("%") && !/^[^%]+%[\da-z.:-]+$/i.test(text) ? 0 : ipVersion(text);
}

Object.assign(exports, {
  connect,
  createConnection: connect,
  createServer,
  isIP,
  isIPv4: (/** @type {unknown} */ value) => isIP(value) === 4,
  isIPv6: (/** @type {unknown} */ value) => isIP(value) === 6,
  getDefaultAutoSelectFamily: () => autoSelectsFamily,
  getDefaultAutoSelectFamilyAttemptTimeout: () => attemptTimeout,

  /** @param {boolean} value */
  setDefaultAutoSelectFamily(value) {
    require("internal/validate").validateBoolean(value, "value");
    autoSelectsFamily = value;
  },

  /** @param {number} value */
  setDefaultAutoSelectFamilyAttemptTimeout(value) {
    require("internal/validate").validateInteger(value, "value", 1, 2 ** 31 - 1);
    attemptTimeout = Math.max(value, SHORTEST_ATTEMPT);
  },
});
defineLazyExports(exports, "internal/net/block_list", ["BlockList"]);
defineLazyExports(exports, "internal/net/socket_address", ["SocketAddress"]);
defineLazyExports(exports, "internal/net/socket", ["Socket"]);
defineLazyExports(exports, "internal/net/server", ["Server"]);
defineLazy(exports, "Stream", () => require("internal/net/socket").Socket);
defineLazy(exports, "_normalizeArgs", () => require("internal/net/arguments").readEndpoint);
defineLazy(exports, "_createServerHandle", () => require("internal/net/listen").createServerHandle);
