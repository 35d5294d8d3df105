// The sockets that the primary opens for its workers. Each lasts while any worker is a member of it.
"use strict";

const net = /** @type {any} */ (require("net"));
const path = require("path");
const process = require("process");

/** @typedef {import("./link").Link} Link */
/** @typedef {import("../net/listen").Query & {key: string}} Query */
/** @typedef {(reply: {errno?: number, place?: object}, handle?: any) => void} OnJoined */

/**
 * The path of a Unix socket has room for about a hundred bytes, so the shorter way to write it is taken.
 * @param {any} query
 * @returns {string | null}
 */
function addressOf({ address, addressType }) {
  if (addressType !== -1 || address.startsWith("\0")) return address;
  const relative = path.relative(process.cwd(), address);
  return relative.length < address.length ? `./${relative}` : address;
}

/** Every member gets the socket itself, and the system decides who takes each connection or datagram. */
class SharedListener {
  /** @type {Set<Link>} */
  #members = new Set();
  /** @type {any} Or an error number. */
  #handle;

  /** @param {any} query */
  constructor(query) {
    const { port, addressType, fd, flags } = query;
    /** @type {Function} */
    const open =
      typeof addressType === "string"
        ? require("internal/dgram/sharing").createSocketHandle
        : require("internal/net/listen").createServerHandle;
    const handle = open(addressOf(query), port, addressType, fd, flags);
    // libuv keeps a port that is in use to itself until it is next asked about the socket.
    const status = typeof handle === "number" ? handle : (handle.getsockname?.({}) ?? 0);
    if (status < 0) handle.close?.();
    this.#handle = status < 0 ? status : handle;
  }

  /**
   * @param {Link} member
   * @param {OnJoined} onJoined
   */
  join(member, onJoined) {
    this.#members.add(member);
    if (typeof this.#handle === "number") onJoined({ errno: this.#handle });
    else onJoined({}, this.#handle);
  }

  /**
   * @param {Link} member
   * @returns {boolean} Whether it was the last, and the socket is now closed.
   */
  leave(member) {
    if (!this.#members.delete(member) || this.#members.size > 0) return false;
    this.#handle.close?.();
    return true;
  }
}

/** The primary accepts each connection, and offers it to the member that has waited longest. */
class RoundRobinListener {
  #key;
  /** @type {any} */
  #server = net.createServer();
  /** @type {Set<Link>} */
  #members = new Set();
  /** @type {Set<Link>} Those with no offer to answer, in order. */
  #idle = new Set();
  /** @type {any[]} */
  #connections = [];
  /** @type {{errno?: number, place?: object} | undefined} */
  #outcome;
  /** @type {(() => void)[]} */
  #awaitingOutcome = [];

  /** @param {Query} query */
  constructor(query) {
    const { key, port, fd, flags = 0, backlog, readableAll, writableAll } = query;
    const address = addressOf(query);
    this.#key = key;
    const server = this.#server;
    server.on("error", (/** @type {any} */ error) => this.#conclude({ errno: error.errno ?? -1 }));
    server.once("listening", () => {
      /** @type {(status: number, handle: any) => void} */
      const onConnection = (status, handle) => void (status === 0 && this.#offer(handle));
      server._handle.onconnection = onConnection;
      this.#conclude({ place: server._handle.getsockname && server.address() });
    });
    if (fd !== undefined && fd >= 0) server.listen({ fd, backlog });
    else if (query.addressType === -1) server.listen({ path: address, backlog, readableAll, writableAll });
    else server.listen({ port, host: address, ipv6Only: Boolean(flags & 1), backlog });
  }

  /** @param {{errno?: number, place?: object}} outcome */
  #conclude(outcome) {
    this.#outcome ??= outcome;
    for (const proceed of this.#awaitingOutcome.splice(0)) proceed();
  }

  /** @param {any} [connection] A new one, or one that was turned down. */
  #offer(connection) {
    if (connection && this.#members.size === 0) return void connection.close();
    if (connection) this.#connections.push(connection);
    for (const member of this.#idle) {
      const next = this.#connections.shift();
      if (next === undefined) return;
      this.#idle.delete(member);
      member.ask({ act: "newconn", key: this.#key }, next, (reply) => {
        if (reply?.accepted) next.close();
        if (this.#members.has(member)) this.#idle.add(member);
        this.#offer(reply?.accepted ? undefined : next);
      });
    }
  }

  /**
   * @param {Link} member
   * @param {OnJoined} onJoined
   */
  join(member, onJoined) {
    this.#members.add(member);
    const proceed = () => {
      onJoined(this.#outcome ?? {});
      if (this.#members.has(member)) this.#idle.add(member);
      this.#offer();
    };
    if (this.#outcome) proceed();
    else this.#awaitingOutcome.push(proceed);
  }

  /**
   * @param {Link} member
   * @returns {boolean} Whether it was the last, and the socket is now closed.
   */
  leave(member) {
    this.#idle.delete(member);
    if (!this.#members.delete(member) || this.#members.size > 0) return false;
    for (const connection of this.#connections.splice(0)) connection.close();
    this.#server.close();
    return true;
  }
}

module.exports = { RoundRobinListener, SharedListener };
