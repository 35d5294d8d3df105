// server.listen: works out where to listen, and gets a handle for that place.
//
// In a worker of a cluster, a server that is not `exclusive` calls `cluster._getServer(server, query, callback)`, with
// a Query. The callback takes a status and a handle: a real one, or any object with `listen`, `close`, `ref`, `unref`
// and, for TCP, `getsockname`. It delivers connections by calling its own `onconnection(0, clientHandle)`. The primary
// gets a bound handle for a Query from `createServerHandle`.
"use strict";

const { tracingChannel } = require("diagnostics_channel");
const { codedError } = require("internal/errors");
const { endpointError, isPath, readEndpoint, toPort } = require("internal/net/arguments");
const { Pipe, STATUS, StreamHandle, TCP, openHandle } = require("internal/net/handles");
const { nextTick } = require("internal/ticks");
const { refuseValue, validateAbortSignal } = require("internal/validate");

const DEFAULT_BACKLOG = 511;
const tracing = tracingChannel("net.server.listen");

/**
 * @typedef {object} Query
 * @property {string | null} address An IP address or a path. Null for every interface.
 * @property {number | null} port -1 for a path.
 * @property {number | null} addressType 4, 6, or -1 for a path.
 * @property {number} [fd]
 * @property {number} [flags] As for a handle's `bind`.
 * @property {number} [backlog]
 * @property {boolean} [readableAll]
 * @property {boolean} [writableAll]
 */

/**
 * @param {string | null} address
 * @param {number | null} port
 * @param {number | null} addressType
 * @param {number} [fd]
 * @param {number} [flags]
 * @returns {any} A bound handle, or an error number.
 */
function createServerHandle(address, port, addressType, fd, flags) {
  if (typeof fd === "number" && fd >= 0) {
    try {
      return openHandle(fd);
    } catch (error) {
      return /** @type {any} */ (error).errno ?? STATUS.EINVAL;
    }
  }
  const handle = addressType === -1 ? new Pipe() : new TCP();
  const status = handle.bind(address || "::", port ?? 0, flags);
  if (status === 0) return handle;
  handle.close();
  return address ? status : createServerHandle("0.0.0.0", port, 4, undefined, flags); // The machine has no IPv6.
}

/**
 * @param {any} server
 * @param {Error} error
 */
function fail(server, error) {
  if (tracing.hasSubscribers) tracing.error.publish({ server, error });
  nextTick(() => server.emit("error", error));
}

/**
 * @param {any} server
 * @param {any} handle Or an error number.
 * @param {Query} query
 * @param {Function} onConnection
 */
function listenOn(server, handle, query, onConnection) {
  let status = typeof handle === "number" ? handle : 0;
  const access = (query.readableAll === true ? 1 : 0) | (query.writableAll === true ? 2 : 0);
  if (status === 0 && access) status = handle.fchmod?.(access) ?? 0;
  status ||= handle.listen(query.backlog || DEFAULT_BACKLOG);
  if (status < 0) {
    handle.close?.();
    const address = query.address ?? (query.port === null ? null : "::");
    return fail(server, endpointError(status, "listen", address, query.port ?? undefined));
  }
  handle.onconnection = onConnection;
  handle.owner = server;
  server._handle = handle;
  const place = query.address === null ? "6:::" : `${query.addressType}:${query.address}`;
  server._connectionKey = `${place}:${query.port}`;
  if (server._unref) handle.unref();
  if (tracing.hasSubscribers) tracing.asyncEnd.publish({ server });
  nextTick(() => server._handle && server.emit("listening"));
}

/**
 * @param {any} server
 * @param {Query} query
 * @param {boolean} isExclusive
 * @param {Function} onConnection
 */
function listenAt(server, query, isExclusive, onConnection) {
  const { address, port, addressType, fd, flags } = query;
  // Only a forked process can be a worker, so no other loads node:cluster.
  /** @type {any} */
  const cluster = !isExclusive && require("process").send ? require("cluster") : undefined;
  if (!cluster?.isWorker || !cluster._getServer) {
    return listenOn(server, createServerHandle(address, port, addressType, fd, flags), query, onConnection);
  }
  const id = server._listeningId;
  cluster._getServer(server, query, (/** @type {number} */ status, /** @type {any} */ handle) => {
    if (id !== server._listeningId) return void handle?.close();
    if (!status && Number(port) > 0) status = Math.min(handle.getsockname?.({}) ?? 0, 0);
    if (!status) return listenOn(server, handle, query, onConnection);
    handle?.close();
    fail(server, endpointError(status, "bind", address, port ?? undefined));
  });
}

/**
 * @param {any} server
 * @param {string} host
 * @param {(address: string, family: number) => void} proceed
 */
function lookUp(server, host, proceed) {
  const id = server._listeningId;
  require("dns").lookup(host, { all: true }, (/** @type {Error | null} */ error, /** @type {any[]} */ found) => {
    if (id !== server._listeningId) return;
    if (error) return fail(server, error);
    // A link-local address cannot be bound without its zone.
    const { address, family } = found.find((each) => !/^fe[89ab].:/i.test(each.address)) ?? found[0];
    proceed(address, family);
  });
}

/**
 * @param {any} server
 * @param {any} signal
 */
function closeOnAbort(server, signal) {
  validateAbortSignal(signal, "options.signal");
  /** @type {any} */
  const events = require("events");
  const subscription = events.addAbortListener(signal, () => server.close());
  server.once("close", () => subscription[Symbol.dispose]());
}

/**
 * @param {any} server
 * @param {any[]} parameters
 * @param {Function} onConnection
 * @returns {void}
 */
function listen(server, parameters, onConnection) {
  const [options, listener] = readEndpoint(parameters);
  if (server._handle) {
    const message = "Listen method has been called more than once without closing.";
    throw codedError(Error, "ERR_SERVER_ALREADY_LISTEN", message);
  }
  if (tracing.hasSubscribers) tracing.asyncStart.publish({ server, options });
  if (listener) server.once("listening", listener);
  if (options.signal !== undefined) closeOnAbort(server, options.signal);
  server._listeningId++;
  server._pipeName = undefined;

  const backlog = options.backlog || parameters.slice(1, 3).map(Number).find((each) => each > 0);
  const isExclusive = Boolean(options.exclusive || options.reusePort);
  const nowhere = { address: null, port: null, addressType: null, backlog };
  const given = options._handle ?? options.handle ?? options;
  if (given instanceof StreamHandle) return listenOn(server, given, nowhere, onConnection);
  if (typeof given.fd === "number" && given.fd >= 0) {
    return listenAt(server, { ...nowhere, fd: given.fd }, isExclusive, onConnection);
  }

  const isOmitted = parameters.length === 0 || typeof parameters[0] === "function";
  const port = isOmitted || ("port" in options && options.port == null) ? 0 : options.port;
  if (typeof port === "number" || typeof port === "string") {
    const flags = (options.ipv6Only ? 1 : 0) | (options.reusePort ? 2 : 0);
    const query = { address: null, port: toPort(port, "options.port"), addressType: 4, flags, backlog };
    if (!options.host) return listenAt(server, query, isExclusive, onConnection);
    return lookUp(server, options.host, (address, addressType) =>
      listenAt(server, { ...query, address, addressType }, isExclusive, onConnection),
    );
  }

  const { path, readableAll, writableAll } = options;
  if (!path || !isPath(path)) {
    const isNamed = "port" in options || "path" in options;
    refuseValue("options", options, isNamed ? "is invalid" : 'must have the property "port" or "path"');
  }
  if (path.startsWith("\0") && (readableAll || writableAll)) {
    // The stray letter is in Node's message too.
    const reason = "can not set readableAll or writableAllt to true when path is abstract unix socket";
    refuseValue("options", options, reason);
  }
  server._pipeName = path;
  const query = { address: path, port: -1, addressType: -1, backlog, readableAll, writableAll };
  return listenAt(server, query, isExclusive, onConnection);
}

module.exports = { createServerHandle, listen };
