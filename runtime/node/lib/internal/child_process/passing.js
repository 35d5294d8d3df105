// Sockets and servers on their way to another process: taken apart into a descriptor and an envelope, and rebuilt.
"use strict";

const net = /** @type {any} */ (require("net"));
const { StreamHandle, openHandle } = require("internal/net/handles");

/** @typedef {{cmd: "NODE_HANDLE", type: string, msg: unknown, key?: string, dgramType?: string}} Envelope */
/** @typedef {{envelope: Envelope, fd: number, release: () => void}} Parcel Released once it has arrived. */
/**
 * @typedef {object} Kind
 * @property {(subject: any) => boolean} matches
 * @property {(subject: any) => any} handleOf Something with an `fd`.
 * @property {(fd: number, envelope: Envelope, deliver: (subject: any) => void) => void} rebuild
 */

const datagrams = () => require("internal/dgram/sharing");

/** @type {Record<string, Kind>} By the names that Node gives them in an envelope. */
const KINDS = {
  "net.Socket": {
    matches: (subject) => subject instanceof net.Socket,
    handleOf: (socket) => socket._handle,
    rebuild: (fd, envelope, deliver) => deliver(new net.Socket({ handle: openHandle(fd) })),
  },
  "net.Server": {
    matches: (subject) => subject instanceof net.Server,
    handleOf: (server) => server._handle,
    rebuild(fd, envelope, deliver) {
      const server = new net.Server();
      deliver(server.listen(openHandle(fd)));
    },
  },
  "net.Native": {
    matches: (subject) => subject instanceof StreamHandle,
    handleOf: (handle) => handle,
    rebuild: (fd, envelope, deliver) => deliver(openHandle(fd)),
  },
  "dgram.Socket": {
    matches: (subject) => datagrams().isSocket(subject),
    handleOf: (socket) => datagrams().handleOf(socket),
    rebuild: (fd, envelope, deliver) => datagrams().openSocket(fd, envelope.dgramType, deliver),
  },
  "dgram.Native": {
    matches: (subject) => datagrams().isHandle(subject),
    handleOf: (handle) => handle,
    rebuild: (fd, envelope, deliver) => deliver(datagrams().openHandle(fd)),
  },
};

/** @returns {never} */
function refuseHandle() {
  throw require("internal/errors").codedError(TypeError, "ERR_INVALID_HANDLE_TYPE", "This handle type cannot be sent");
}

/**
 * @param {any} subject
 * @returns {string}
 */
function kindOf(subject) {
  // The keys of a TLS session cannot go with its descriptor.
  if (subject.encrypted) refuseHandle();
  return Object.keys(KINDS).find((type) => KINDS[type].matches(subject)) ?? refuseHandle();
}

/**
 * Takes a socket's handle away, so that this process reads no more from it.
 * @param {any} socket
 */
function detach(socket) {
  socket._handle.readStop();
  socket._handle.onread = null;
  socket._handle = null;
  socket.setTimeout(0);
  if (socket._server) socket._server._connections--;
  socket._server = null;
}

/**
 * @param {any} peer The child, or `process`.
 * @param {unknown} message
 * @param {any} subject
 * @param {{keepOpen?: boolean}} options
 * @returns {Parcel | undefined} Nothing for what has been closed.
 */
function pack(peer, message, subject, { keepOpen }) {
  const type = kindOf(subject);
  const handle = KINDS[type].handleOf(subject);
  if (!(handle?.fd >= 0)) return undefined;
  /** @type {Parcel} */
  const parcel = { envelope: { cmd: "NODE_HANDLE", type, msg: message }, fd: handle.fd, release() {} };
  if (type === "dgram.Socket") parcel.envelope.dgramType = subject.type;
  if (type !== "net.Socket") return parcel;
  if (subject._server) {
    parcel.envelope.key = require("internal/child_process/lent_sockets").noteSent(peer, subject._server);
  }
  if (keepOpen) return parcel;
  detach(subject);
  return { ...parcel, release: () => handle.close() };
}

/**
 * @param {any} peer
 * @param {Envelope} envelope
 * @param {number} fd
 * @param {(subject: unknown) => void} deliver
 */
function unpack(peer, envelope, fd, deliver) {
  if (!Object.hasOwn(KINDS, envelope.type)) {
    /** @type {any} */ (require("fs")).closeSync(fd);
    return deliver(undefined);
  }
  KINDS[envelope.type].rebuild(fd, envelope, (subject) => {
    if (envelope.key) require("internal/child_process/lent_sockets").noteReceived(peer, envelope.key, subject);
    deliver(subject);
  });
}

module.exports = { kindOf, pack, unpack };
