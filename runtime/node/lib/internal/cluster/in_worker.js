// node:cluster in a worker: its servers get their sockets from the primary.
"use strict";

const process = require("process");
const { Link } = require("internal/cluster/link");
const { Worker } = require("internal/cluster/worker");
const { nextTick } = require("internal/ticks");

const LONGEST_DELAY = 2 ** 31 - 1;

/** @type {Map<string, {server: any, handle?: any}>} The handle is missing until the primary has answered. */
const servers = new Map();
/** @type {any} */
let worker;
let isLeaving = false;

/** Stands for a socket on which the primary listens, and gets the connections that it hands on. */
class RemoteListener {
  /** @type {((status: number, connection: unknown) => void) | null} */
  onconnection = null;
  // A timer that never fires keeps the worker alive, as a socket would.
  #keeper = require("timers").setInterval(() => {}, LONGEST_DELAY);

  /** @param {object} [place] */
  constructor(place) {
    if (place) this.getsockname = (/** @type {object} */ out) => (Object.assign(out, place), 0);
  }

  /** @returns {number} */
  listen() {
    return 0;
  }

  /** @param {() => void} [callback] */
  close(callback) {
    this.#keeper.close();
    if (callback) nextTick(callback);
  }

  /** @returns {void} */
  ref() {
    this.#keeper.ref();
  }

  /** @returns {void} */
  unref() {
    this.#keeper.unref();
  }
}

/** @type {import("./link").Link} */
const link = new Link(process, {
  disconnect: () => leave(true),
  newconn(/** @type {any} */ offer, /** @type {any} */ connection) {
    const { server, handle } = servers.get(offer.key) ?? {};
    // A full server leaves the connection to another worker.
    const isFull = server?.maxConnections != null && server._connections >= server.maxConnections;
    const accepted = Boolean(connection && handle?.onconnection) && (!isFull || Boolean(server.dropMaxConnection));
    link.answer(offer, { accepted });
    if (accepted) handle.onconnection(0, connection);
    else connection?.close();
  },
});

/**
 * Every worker's first server on port 0 shares one socket, their second servers another, and so on.
 * @param {any} query
 * @returns {string}
 */
function chooseKey({ address, port, addressType, fd }) {
  for (let index = 0; ; index++) {
    const key = JSON.stringify([address, port, addressType, fd, index]);
    if (!servers.has(key)) return key;
  }
}

/**
 * @param {any} handle
 * @param {string} key
 */
function tellPrimaryOnClose(handle, key) {
  const { close } = handle;
  handle.close = (/** @type {unknown[]} */ ...parameters) => {
    if (servers.get(key)?.handle === handle && servers.delete(key)) link.tell({ act: "close", key });
    return close.apply(handle, parameters);
  };
}

/**
 * Called by net and dgram. See internal/net/listen.js.
 * @param {any} server
 * @param {any} query Its `addressType` is "udp4" or "udp6" for a datagram socket.
 * @param {(status: number, handle?: any) => void} callback
 */
function getServer(server, query, callback) {
  const isFile = query.addressType === -1 && !query.address.startsWith("\0");
  const address = isFile ? require("path").resolve(query.address) : query.address;
  const key = chooseKey({ ...query, address });
  /** @type {{server: any, handle?: any}} */
  const entry = { server };
  servers.set(key, entry);
  const data = server._getServerData?.();
  link.ask({ ...query, act: "queryServer", address, key, data }, undefined, (reply, shared) => {
    if (reply.errno) {
      servers.delete(key);
      return callback(reply.errno, null);
    }
    if (reply.data) server._setServerData?.(reply.data);
    entry.handle = shared ?? new RemoteListener(reply.place);
    tellPrimaryOnClose(entry.handle, key);
    if (isLeaving) return void entry.handle.close();
    server.prependOnceListener("listening", () => {
      worker.state = "listening";
      link.tell({ ...query, act: "listening", port: server.address()?.port ?? query.port });
    });
    return callback(0, entry.handle);
  });
}

/** @returns {void} */
function closeChannel() {
  if (process.connected) process.disconnect();
}

/**
 * Closes the servers, waits for their connections to end, and then closes the channel.
 * @param {boolean} doesPrimaryKnow
 */
function leave(doesPrimaryKnow) {
  if (isLeaving) return;
  isLeaving = worker.exitedAfterDisconnect = true;
  const open = [...servers.values()].filter(({ handle }) => handle);
  let awaited = open.length + 1;
  const settleOne = () => {
    if (--awaited > 0) return;
    if (doesPrimaryKnow) closeChannel();
    else link.ask({ act: "exitedAfterDisconnect" }, undefined, closeChannel);
  };
  for (const { server } of open) server.close(settleOne);
  settleOne();
}

/** @type {ThisType<any> & Record<string, Function>} */
const workerMethods = {
  disconnect() {
    if (!isLeaving) this.state = "disconnecting";
    leave(false);
    return this;
  },

  destroy() {
    if (this.state === "destroying") return;
    this.state = "destroying";
    isLeaving = this.exitedAfterDisconnect = true;
    if (!process.connected) process.exit(0);
    process.once("disconnect", () => process.exit(0));
    link.ask({ act: "exitedAfterDisconnect" }, undefined, closeChannel);
  },
};

/** @param {any} cluster */
exports.install = (cluster) => {
  Object.assign(Worker.prototype, workerMethods);
  worker = new Worker({ id: Number(process.env.NODE_UNIQUE_ID), process, state: "online" });
  delete process.env.NODE_UNIQUE_ID;
  Object.assign(cluster, { worker, _getServer: getServer });
  process.once("disconnect", () => {
    worker.emit("disconnect");
    // A worker does not outlive a primary that went without warning.
    if (!worker.exitedAfterDisconnect) process.exit(0);
  });
  link.tell({ act: "online" });
};
