// All that child_process and cluster need of node:dgram, to send its sockets to other processes and share their ports.
"use strict";

const native = require("native:udp");
const { DatagramHandle } = require("internal/dgram/handle");
const { Socket } = require("internal/dgram/socket");
const { stateOf } = require("internal/dgram/state");

/**
 * @param {number} fd
 * @returns {DatagramHandle}
 */
function openHandle(fd) {
  const handle = new DatagramHandle();
  native.open(handle.native, fd);
  return handle;
}

/**
 * @param {number} fd
 * @param {string | undefined} type
 * @param {(socket: object) => void} onBound
 */
function openSocket(fd, type, onBound) {
  const socket = new Socket(type);
  socket.bind(openHandle(fd), () => onBound(socket));
}

/**
 * For the primary: a handle that is bound and never read, or an error number.
 * @param {string | null} address
 * @param {number} port
 * @param {string} type
 * @param {number} [fd]
 * @param {number} [flags]
 * @returns {any}
 */
function createSocketHandle(address, port, type, fd, flags) {
  const handle = new DatagramHandle();
  const status =
    typeof fd === "number" && fd >= 0
      ? native.open(handle.native, fd)
      : native.bind(handle.native, address, port, type === "udp6", flags);
  if (status < 0) handle.close();
  return status < 0 ? status : handle;
}

module.exports = {
  createSocketHandle,
  /** @type {(socket: object) => {fd: number} | null} */
  handleOf: (socket) => stateOf(socket).handle,
  /** @type {(subject: unknown) => boolean} */
  isHandle: (subject) => subject instanceof DatagramHandle,
  /** @type {(subject: unknown) => boolean} */
  isSocket: (subject) => subject instanceof Socket,
  openHandle,
  openSocket,
};
