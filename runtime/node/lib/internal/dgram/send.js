// Sending datagrams, and connecting a socket to the one peer that gets them all.
"use strict";

const native = require("native:udp");
const { Buffer } = require("buffer");
const { whenBound } = require("internal/dgram/bind");
const { findAddress, runningHandle, stateOf } = require("internal/dgram/state");
const { codedError, describeReceived } = require("internal/errors");
const { endpointError } = require("internal/net/arguments");
const { nextTick } = require("internal/ticks");
const { refuseType, validateString } = require("internal/validate");

const BYTE_SOURCES = ["Buffer", "TypedArray", "DataView", "string"];

/**
 * @param {unknown} port
 * @returns {number}
 */
function toPeerPort(port) {
  const number = typeof port === "string" ? Number(port) : port;
  if (typeof number === "number" && Number.isInteger(number) && number > 0 && number <= 0xffff) return number;
  const message = `Port should be > 0 and < 65536. Received ${describeReceived(port)}.`;
  throw codedError(RangeError, "ERR_SOCKET_BAD_PORT", message);
}

/** @returns {never} */
function refuseConnected() {
  throw codedError(Error, "ERR_SOCKET_DGRAM_IS_CONNECTED", "Already connected");
}

/**
 * @param {unknown} data
 * @returns {Uint8Array | undefined}
 */
function bytesOf(data) {
  if (typeof data === "string") return Buffer.from(data);
  if (data instanceof Uint8Array) return data;
  return ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : undefined;
}

/**
 * @param {unknown} data
 * @returns {Uint8Array}
 */
function wholeOf(data) {
  if (!Array.isArray(data)) return bytesOf(data) ?? refuseType("buffer", BYTE_SOURCES, data);
  return Buffer.concat(
    Array.from(data, (part) => bytesOf(part) ?? refuseType("buffer list arguments", BYTE_SOURCES, data)),
  );
}

/**
 * @param {unknown} data
 * @param {number} offset
 * @param {number} length
 * @returns {Uint8Array}
 */
function partOf(data, offset, length) {
  const bytes = bytesOf(data) ?? refuseType("buffer", BYTE_SOURCES, data);
  const [start, end] = [offset >>> 0, (offset >>> 0) + (length >>> 0)];
  if (end <= bytes.length) return bytes.subarray(start, end);
  const name = start > bytes.length ? "offset" : "length";
  throw codedError(RangeError, "ERR_BUFFER_OUT_OF_BOUNDS", `"${name}" is outside of buffer bounds`);
}

/**
 * @param {any} socket
 * @param {string | null | undefined} host
 * @param {(error: Error | null, address: string) => void} callback
 */
function findPeer(socket, host, callback) {
  const state = stateOf(socket);
  findAddress(state, host || (state.isIpv6 ? "::1" : "127.0.0.1"), (error, address) => {
    const isBlocked = !error && state.options.sendBlockList?.check(address, address.includes(":") ? "ipv6" : "ipv4");
    const blocked = isBlocked && codedError(Error, "ERR_IP_BLOCKED", `IP(${address}) is blocked by net.BlockList`);
    callback(blocked || error, address);
  });
}

/**
 * @param {any} socket
 * @param {Error} error
 * @param {Function} [callback]
 */
function report(socket, error, callback) {
  nextTick(callback ?? (() => socket.emit("error", error)), error);
}

/**
 * @param {any} socket
 * @param {unknown} data
 * @param {any[]} rest `[offset, length][, port][, address][, callback]`
 */
function send(socket, data, rest) {
  const state = stateOf(socket);
  const isConnected = state.connected === "yes";
  const callbackAt = rest.findIndex((each) => typeof each === "function");
  const callback = callbackAt < 0 ? undefined : rest.splice(callbackAt)[0];
  const hasRange = isConnected ? typeof rest[1] === "number" : Boolean(rest[2] || rest[3]);
  const bytes = hasRange ? partOf(data, rest[0], rest[1]) : wholeOf(data);
  const [givenPort, host] = hasRange ? rest.slice(2) : rest;
  if (isConnected && (givenPort || host) && (hasRange || host)) refuseConnected();
  const port = isConnected ? undefined : toPeerPort(givenPort);
  if (host != null) validateString(host, "address");
  runningHandle(socket);

  /** @param {string} [address] */
  const transmit = (address) => {
    /** @param {number} status */
    const onSent = (status) =>
      status < 0 ? callback(endpointError(status, "send", host || address, port)) : callback(null, bytes.length);
    state.handle?.send(bytes, address, port, state.isIpv6, callback && onSent);
  };
  if (isConnected) return transmit();
  whenBound(socket, (failure) => {
    // The socket has already emitted a failure to bind.
    if (failure) return void (callback && nextTick(callback, failure));
    return findPeer(socket, host, (error, address) => (error ? report(socket, error, callback) : transmit(address)));
  });
}

/**
 * @param {any} socket
 * @param {unknown} givenPort
 * @param {string} host
 * @param {Function} [callback]
 */
function connect(socket, givenPort, host, callback) {
  const port = toPeerPort(givenPort);
  validateString(host, "address");
  runningHandle(socket);
  const state = stateOf(socket);
  if (state.connected !== "no") refuseConnected();
  state.connected = "pending";
  if (callback) socket.once("connect", callback);
  /** @type {(error: Error | null, address: string) => void} */
  const onFound = (error, address) => {
    const status = error ? 0 : native.connect(state.handle?.native, address, port, state.isIpv6);
    const failure = status < 0 ? endpointError(status, "connect", host || address, port) : error;
    state.connected = failure ? "no" : "yes";
    if (!failure) return nextTick(() => socket.emit("connect"));
    if (callback) socket.removeListener("connect", callback);
    return report(socket, failure, callback);
  };
  whenBound(socket, (failure) => {
    if (!failure) findPeer(socket, host, onFound);
    else if (callback) onFound(failure, host);
    else state.connected = "no";
  });
}

module.exports = { connect, send };
