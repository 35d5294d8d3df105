// What a datagram socket keeps to itself.
"use strict";

const { codedError } = require("internal/errors");

/** @typedef {import("./handle").DatagramHandle} DatagramHandle */
/** @typedef {"no" | "pending" | "yes"} Progress */
/**
 * @typedef {object} State
 * @property {DatagramHandle | null} handle Null once it is closed.
 * @property {Record<string, any>} options
 * @property {boolean} isIpv6
 * @property {boolean} isReceiving
 * @property {boolean} isReferenced
 * @property {Progress} bound
 * @property {Progress} connected
 * @property {((error?: Error) => void)[] | undefined} waiting What is to be done once it is bound, or has failed to.
 */

const STATE = Symbol("state");

/**
 * @param {any} socket
 * @returns {State}
 */
function stateOf(socket) {
  return socket[STATE];
}

/**
 * @param {any} socket
 * @returns {DatagramHandle}
 */
function runningHandle(socket) {
  const { handle } = stateOf(socket);
  if (!handle) throw codedError(Error, "ERR_SOCKET_DGRAM_NOT_RUNNING", "Not running");
  return handle;
}

/**
 * Finds the IP address of a host, and calls back only if the socket is still open.
 * @param {State} state
 * @param {string} host
 * @param {(error: Error | null, address: string) => void} callback
 */
function findAddress(state, host, callback) {
  /** @type {typeof callback} */
  const proceed = (error, address) => void (state.handle && callback(error, address));
  (state.options.lookup ?? require("dns").lookup)(host, state.isIpv6 ? 6 : 4, proceed);
}

module.exports = { STATE, findAddress, runningHandle, stateOf };
