// node:https: node:http over TLS. Packages load it beside http and seldom use it, so all of it loads on first use.
"use strict";

const { defineLazyExports } = require("internal/lazy");

/**
 * @param {...any} parameters A URL, options and a listener, each optional.
 * @returns {any}
 */
function request(...parameters) {
  const [first] = parameters;
  // What url.parse gives has a `path`, and counts as options.
  const isUrl = typeof first === "string" || Boolean(first?.href && first.protocol && first.path === undefined);
  const [given, ...rest] = parameters.slice(isUrl ? 1 : 0);
  const { globalAgent } = /** @type {any} */ (exports);
  const options = { ...(typeof given === "object" ? given : {}), _defaultAgent: globalAgent };
  const listener = [given, ...rest].find((each) => typeof each === "function");
  return new (require("internal/http/request").ClientRequest)(...(isUrl ? [first] : []), options, listener);
}

/**
 * @param {...any} parameters As for `request`.
 * @returns {object}
 */
function get(...parameters) {
  const outgoing = request(...parameters);
  outgoing.end();
  return outgoing;
}

/**
 * @param {object | Function} [options]
 * @param {Function} [listener]
 * @returns {object}
 */
function createServer(options, listener) {
  return new (require("internal/tls/https_server").Server)(options, listener);
}

Object.assign(exports, { createServer, get, request });
defineLazyExports(exports, "internal/tls/https_agent", ["Agent", "globalAgent"]);
defineLazyExports(exports, "internal/tls/https_server", ["Server"]);
