// Giving a datagram socket its port: its own, one that a cluster shares, or that of a descriptor.
"use strict";

const native = require("native:udp");
const { Buffer } = require("buffer");
const process = require("process");
const { DatagramHandle } = require("internal/dgram/handle");
const { findAddress, runningHandle, stateOf } = require("internal/dgram/state");
const { codedError, errnoError } = require("internal/errors");
const { endpointError } = require("internal/net/arguments");

const IPV6_ONLY = 1;
const REUSE_ADDRESS = 4;
const REUSE_PORT = 256;

/**
 * @param {any} socket
 * @param {DatagramHandle} handle
 */
function startReceiving(socket, handle) {
  const state = stateOf(socket);
  const { recvBufferSize, sendBufferSize, receiveBlockList } = state.options;
  if (handle !== state.handle) state.handle?.close();
  Object.assign(state, { handle, isReceiving: true, bound: "yes" });
  if (!state.isReferenced) handle.unref();
  handle.onerror = (status) => socket.emit("error", errnoError(status, "recvmsg"));
  handle.onmessage = (bytes, address, port) => {
    const family = address.includes(":") ? "IPv6" : "IPv4";
    if (receiveBlockList?.check(address, family.toLowerCase())) return;
    const message = Object.setPrototypeOf(bytes, Buffer.prototype);
    socket.emit("message", message, { address, family, port, size: bytes.length });
  };
  native.receive(handle.native, true);
  if (recvBufferSize) socket.setRecvBufferSize(recvBufferSize);
  if (sendBufferSize) socket.setSendBufferSize(sendBufferSize);
  socket.emit("listening");
}

/**
 * @param {any} socket
 * @param {Error} error
 */
function fail(socket, error) {
  stateOf(socket).bound = "no";
  socket.emit("error", error);
}

/**
 * @param {any} socket
 * @param {{address: string | null, port: number | null, fd?: number, flags?: number}} place
 */
function askPrimary(socket, place) {
  /** @type {(status: number, handle: DatagramHandle) => void} */
  const onAnswer = (status, handle) => {
    if (!stateOf(socket).handle) handle?.close();
    else if (!status) startReceiving(socket, handle);
    else if (place.fd !== undefined) fail(socket, errnoError(status, "open"));
    else fail(socket, endpointError(status, "bind", place.address, place.port ?? 0));
  };
  /** @type {any} */ (require("cluster"))._getServer(socket, { ...place, addressType: socket.type }, onAnswer);
}

/** @returns {boolean} */
function isClusterWorker() {
  return process.send !== undefined && /** @type {any} */ (require("cluster")).isWorker;
}

/**
 * @param {any} socket
 * @param {number} fd
 * @param {boolean} exclusive
 */
function bindDescriptor(socket, fd, exclusive) {
  if (!exclusive && isClusterWorker()) return askPrimary(socket, { address: null, port: null, fd });
  const handle = runningHandle(socket);
  const status = native.open(handle.native, fd);
  if (status === 0) return startReceiving(socket, handle);
  stateOf(socket).bound = "no";
  const error = /** @type {any} */ (errnoError(status, "open"));
  throw error.code === "EINVAL" ? codedError(TypeError, "ERR_INVALID_FD_TYPE", `Not a UDP socket: ${fd}`) : error;
}

/**
 * Calls back at the socket's next `listening` or `error`.
 * @param {any} socket
 * @param {(error?: Error) => void} callback
 */
function afterBinding(socket, callback) {
  const { errorMonitor } = /** @type {any} */ (require("events"));
  /** @param {Error} [error] */
  const settle = (error) => {
    socket.removeListener("listening", settle).removeListener(errorMonitor, settle);
    callback(error);
  };
  socket.on("listening", settle).on(errorMonitor, settle);
}

/**
 * @param {any} socket
 * @param {any[]} parameters
 */
function bind(socket, parameters) {
  const handle = runningHandle(socket);
  const state = stateOf(socket);
  if (state.bound !== "no") throw codedError(Error, "ERR_SOCKET_ALREADY_BOUND", "Socket is already bound");
  const callback = typeof parameters.at(-1) === "function" ? parameters.pop() : undefined;
  const [first, second] = parameters;
  const place = typeof first === "object" && first !== null ? first : { port: first, address: second };
  const port = require("internal/net/arguments").toPort(place.port || 0);
  state.bound = "pending";
  if (callback) afterBinding(socket, (error) => error || callback.call(socket));
  if (place instanceof DatagramHandle) return startReceiving(socket, place);
  if (Number.isInteger(place.fd) && place.fd > 0) return bindDescriptor(socket, place.fd, place.exclusive);

  const { ipv6Only, reuseAddr, reusePort } = state.options;
  const flags = (ipv6Only ? IPV6_ONLY : 0) | (reuseAddr ? REUSE_ADDRESS : 0) | (reusePort ? REUSE_PORT : 0);
  findAddress(state, place.address || (state.isIpv6 ? "::" : "0.0.0.0"), (error, address) => {
    if (error) return fail(socket, error);
    if (!place.exclusive && !reusePort && isClusterWorker()) return askPrimary(socket, { address, port, flags });
    const status = native.bind(handle.native, address, port, state.isIpv6, flags);
    if (status < 0) fail(socket, endpointError(status, "bind", address, port));
    else startReceiving(socket, handle);
  });
}

/**
 * Runs `action` once the socket has a port, and first takes any free port if it has not asked for one.
 * @param {any} socket
 * @param {(error?: Error) => void} action It gets the error if no port could be had.
 */
function whenBound(socket, action) {
  const state = stateOf(socket);
  if (state.bound === "no") socket.bind({ port: 0, exclusive: true });
  if (state.bound === "yes" && !state.waiting) return action();
  if (state.waiting) return void state.waiting.push(action);
  const waiting = (state.waiting = [action]);
  afterBinding(socket, (error) => {
    state.waiting = undefined;
    for (const each of waiting) if (state.handle) each(error);
  });
}

module.exports = { bind, whenBound };
