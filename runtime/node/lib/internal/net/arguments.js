// Reads the many forms of the arguments of `connect` and `listen`.
// @ts-nocheck
"use strict";

const native = require("native:socket");
const { codedError, describeReceived, errnoError } = require("internal/errors");

/**
 * @param {any[]} parameters
 * @returns {[Record<string, any>, Function | undefined]} Options, and a callback.
 */
exports.readEndpoint = (parameters) => {
  const callback = typeof parameters.at(-1) === "function" ? parameters.at(-1) : undefined;
  const [first, second] = parameters.filter((each) => each !== callback || callback === undefined);
  if (typeof first === "object" && first !== null) return [first, callback];
  if (typeof first === "string" && !(Number(first) >= 0)) return [{ path: first }, callback];
  return [{ port: first, host: typeof second === "string" ? second : undefined }, callback];
};

/**
 * @param {unknown} port
 * @returns {number}
 */
exports.toPort = (port) => {
  const number = typeof port === "string" && port.trim() !== "" ? Number(port) : port;
  if (Number.isInteger(number) && number >= 0 && number <= 0xffff) return number;
  throw codedError(
    RangeError,
    "ERR_SOCKET_BAD_PORT",
    `Port should be >= 0 and < 65536. Received ${describeReceived(port)}.`,
  );
};

/**
 * @param {number} status
 * @param {string} syscall
 * @param {string} address Or a path.
 * @param {number} [port]
 * @returns {Error}
 */
exports.endpointError = (status, syscall, address, port) => {
  const place = port ? `${address}:${port}` : address;
  const description = syscall === "listen" ? `: ${require("native:process").describeError(status)[1]}` : "";
  const error = errnoError(status, syscall, place, description);
  return Object.assign(error, port ? { address, port } : { address });
};

/**
 * @param {object | null} handle
 * @param {boolean} isPeer
 * @returns {{address: string, family: string, port: number} | undefined}
 */
exports.addressOf = (handle, isPeer) => {
  const [address, port] = native.address(handle, isPeer) ?? [];
  return address === undefined ? undefined : { address, family: `IPv${native.ipVersion(address)}`, port };
};
