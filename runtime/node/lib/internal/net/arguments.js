// Reads the many forms of the arguments of `connect` and `listen`, and words their failures.
"use strict";

const { codedError, describeReceived, errnoError } = require("internal/errors");

/** @typedef {[Record<string, any>, ((...values: any[]) => void) | null]} Endpoint Options, and a callback. */

const ALREADY_READ = Symbol("alreadyRead");

/**
 * @param {unknown} value
 * @returns {value is string}
 */
function isPath(value) {
  return typeof value === "string" && !(Number(value) >= 0);
}

/**
 * Its result may stand for the whole list, since packages that wrap `connect` pass on what they were given.
 * @param {any[]} parameters
 * @returns {Endpoint}
 */
function readEndpoint(parameters) {
  const [first, second] = parameters;
  if (Array.isArray(first) && ALREADY_READ in first) return /** @type {any} */ (first);
  /** @type {Record<string, any>} */
  let options = {};
  if (typeof first === "object" && first !== null) options = first;
  else if (isPath(first)) options.path = first;
  else if (typeof second === "string") options = { port: first, host: second };
  else if (parameters.length > 0) options.port = first;
  const last = parameters.at(-1);
  /** @type {Endpoint} */
  const endpoint = [options, typeof last === "function" ? last : null];
  return Object.assign(endpoint, { [ALREADY_READ]: true });
}

/**
 * @param {unknown} port
 * @param {string} [name]
 * @returns {number}
 */
function toPort(port, name = "Port") {
  const number = typeof port === "string" && port.trim() !== "" ? Number(port) : port;
  if (typeof number === "number" && Number.isInteger(number) && number >= 0 && number <= 0xffff) return number;
  const message = `${name} should be >= 0 and < 65536. Received ${describeReceived(port)}.`;
  throw codedError(RangeError, "ERR_SOCKET_BAD_PORT", message);
}

/**
 * @param {number} status
 * @param {string} syscall
 * @param {string | null | undefined} address Or a path.
 * @param {number} [port]
 * @returns {Error}
 */
function endpointError(status, syscall, address, port) {
  const place = Number(port) > 0 ? `${address}:${port}` : address;
  const description = syscall === "listen" ? `: ${require("native:process").describeError(status)[1]}` : "";
  const error = errnoError(status, syscall, place ?? undefined, description);
  return Object.assign(error, port ? { address, port } : { address });
}

/**
 * @param {unknown} list
 * @param {string} name
 */
function validateBlockList(list, name) {
  if (!require("internal/net/block_list").BlockList.isBlockList(list)) {
    require("internal/validate").refuseType(name, "net.BlockList", list);
  }
}

/**
 * @param {Record<string, any>} options
 * @returns {number} In seconds.
 */
function keepAliveDelayOf({ keepAliveInitialDelay: delay = 0 }) {
  require("internal/validate").validateNumber(delay, "options.keepAliveInitialDelay");
  return Math.max(Math.trunc(delay / 1000), 0) || 0;
}

module.exports = { endpointError, isPath, keepAliveDelayOf, readEndpoint, toPort, validateBlockList };
