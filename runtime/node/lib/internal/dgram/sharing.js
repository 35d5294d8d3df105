// All that child_process and cluster need of node:dgram, to send its sockets to other processes and share their ports.
//
// A handle is the socket without its events: it has `fd` and `close(callback)`. In a cluster's worker, a socket that
// is not `exclusive` gets one from `cluster._getServer(socket, {address, port, addressType, fd, flags}, callback)`,
// where `addressType` is "udp4" or "udp6", and the callback takes a status and the handle.
"use strict";

const { notSupported } = require("internal/errors");

/** @type {(...parameters: any[]) => never} */
const refuse = () => {
  throw notSupported("Sharing a dgram socket with another process");
};

module.exports = {
  /** @type {(subject: unknown) => boolean} */
  isSocket: () => false,
  /** @type {(subject: unknown) => boolean} */
  isHandle: () => false,
  /** @type {(socket: object) => {fd: number} | null} */
  handleOf: refuse,
  /** @type {(fd: number) => object} */
  openHandle: refuse,
  /** @type {(fd: number, type: string | undefined, onBound: (socket: object) => void) => void} */
  openSocket: refuse,
  /**
   * For the primary: a handle that is bound and never read, or an error number.
   * @type {(address: string | null, port: number, type: string, fd?: number, flags?: number) => any}
   */
  createSocketHandle: refuse,
};
