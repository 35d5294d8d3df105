// http.Agent: lends sockets to requests, and keeps them for the next. A socket that is done emits 'free'.
"use strict";

const EventEmitter = require("events");
const net = /** @type {any} */ (require("net"));
const { invalidArgValue } = require("internal/errors");
const { hasFlag } = require("internal/flags");
const { defineLazy } = require("internal/lazy");
const { refuseRange, validateNumber, validateString } = require("internal/validate");

// The agent's Proxy, if it has one.
const PROXY = Symbol("proxy");
// On a request that waits: the options with which to connect for it.
const ENDPOINT = Symbol("endpoint");
// How many connections, by name, `createConnection` has yet to hand over. They count against the limits.
const PENDING = Symbol("pending");
const READ_WHEN_FREED = Symbol("bytesReadWhenFreed");

/**
 * @param {Record<string, unknown[]>} lists
 * @param {string} name
 * @param {unknown} item
 */
function remove(lists, name, item) {
  const index = lists[name]?.indexOf(item) ?? -1;
  if (index >= 0) lists[name].splice(index, 1);
  if (lists[name]?.length === 0) delete lists[name];
}

/**
 * @constructor
 * @this {any}
 * @param {Record<string, any>} [given]
 */
function Agent(given) {
  if (!(this instanceof Agent)) return new Agent(given);
  EventEmitter.call(this);
  /** @type {Record<string, any>} */
  const options = Object.assign(Object.create(null), given, { noDelay: given?.noDelay ?? true, path: null });
  const { maxTotalSockets = Infinity, agentKeepAliveTimeoutBuffer: margin } = options;
  const scheduling = options.scheduling || "lifo";
  if (scheduling !== "fifo" && scheduling !== "lifo")
    throw invalidArgValue("scheduling", scheduling, "must be one of: 'fifo', 'lifo'");
  validateNumber(maxTotalSockets, "maxTotalSockets");
  if (!(maxTotalSockets >= 1)) refuseRange("maxTotalSockets", ">= 1", maxTotalSockets);
  const protocol = options.protocol || "http:";
  const agent = Object.assign(/** @type {any} */ (this), {
    options,
    defaultPort: options.defaultPort || 80,
    protocol,
    requests: Object.create(null),
    sockets: Object.create(null),
    freeSockets: Object.create(null),
    keepAliveMsecs: options.keepAliveMsecs || 1000,
    keepAlive: options.keepAlive || false,
    maxSockets: options.maxSockets || Agent.defaultMaxSockets,
    maxFreeSockets: options.maxFreeSockets || 256,
    scheduling,
    maxTotalSockets,
    totalSocketCount: 0,
    agentKeepAliveTimeoutBuffer: Number.isFinite(margin) && margin >= 0 ? margin : 1000,
    [PENDING]: new Map(),
    [PROXY]: options.proxyEnv ? require("internal/http/proxy").proxyFor(options.proxyEnv, protocol) : undefined,
  });
  agent.on("free", (/** @type {any} */ socket, /** @type {any} */ endpoint) => onFree(agent, socket, endpoint));
}
Object.setPrototypeOf(Agent.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Agent, EventEmitter);
Agent.defaultMaxSockets = Infinity;

/**
 * @param {any} agent
 * @param {any} request
 * @param {any} socket
 */
function lend(agent, request, socket) {
  request.onSocket(socket);
  if (request.timeout !== undefined && request.timeout !== socket.timeout) socket.setTimeout?.(request.timeout);
}

/** @this {any} An idle socket, which has failed. */
function dropIdle() {
  this.destroy();
  this.emit("agentRemove");
}

/**
 * @param {any} agent
 * @param {any} socket
 * @param {object} endpoint
 * @returns {unknown}
 */
function onFree(agent, socket, endpoint) {
  if (!socket.writable) return socket.destroy();
  const name = agent.getName(endpoint);
  const request = agent.requests[name]?.[0];
  if (request) {
    remove(agent.requests, name, request);
    return lend(agent, request, socket);
  }
  const idleCount = agent.freeSockets[name]?.length ?? 0;
  const isWanted =
    agent.keepAlive &&
    socket._httpMessage?.shouldKeepAlive &&
    idleCount < agent.maxFreeSockets &&
    idleCount + (agent.sockets[name]?.length ?? 0) <= agent.maxSockets &&
    // At the limit, a request to another host needs its place.
    (agent.totalSocketCount < agent.maxTotalSockets || Object.keys(agent.requests).length === 0);
  if (!isWanted || !agent.keepSocketAlive(socket)) return socket.destroy();
  socket._httpMessage = null;
  remove(agent.sockets, name, socket);
  (agent.freeSockets[name] ??= []).push(socket);
  socket[READ_WHEN_FREED] = socket.bytesRead;
  return socket.once("error", dropIdle);
}

/**
 * @param {any} agent
 * @param {any} socket
 * @param {string} name
 * @param {object} endpoint
 */
function adopt(agent, socket, name, endpoint) {
  (agent.sockets[name] ??= []).push(socket);
  agent.totalSocketCount++;
  const forget = () => {
    for (const event in listeners) socket.removeListener(event, listeners[event]);
    agent.totalSocketCount--;
    agent.removeSocket(socket, endpoint);
  };
  /** @type {Record<string, Function>} */
  const listeners = {
    free: () => agent.emit("free", socket, endpoint),
    close: forget,
    timeout: () => agent.freeSockets[name]?.includes(socket) && socket.destroy(),
    agentRemove: forget,
  };
  for (const event in listeners) socket.on(event, listeners[event]);
}

/**
 * Calls a `createConnection`, which may return the socket or hand it to its callback.
 * @param {Function} create
 * @param {object} options
 * @param {(error: Error | null, socket?: any) => void} callback
 */
function createWith(create, options, callback) {
  let isAnswered = false;
  const answer = (/** @type {any} */ error, /** @type {any} */ socket) => {
    if (isAnswered) return;
    isAnswered = true;
    callback(error, socket);
  };
  const socket = create(options, answer);
  if (socket) answer(null, socket);
}

/**
 * @param {any} agent
 * @param {any} request
 * @param {Record<string, any>} given
 * @returns {Record<string, any>}
 */
function endpointOf(agent, request, given) {
  const endpoint = { ...given, ...agent.options };
  if (endpoint.socketPath) endpoint.path = endpoint.socketPath;
  if (!endpoint.servername && endpoint.servername !== "") {
    const header = request.getHeader?.("host");
    if (header) validateString(header, "options.headers.host");
    const host = header ? (/^\[(.*)\]/.exec(header)?.[1] ?? header.split(":")[0]) : endpoint.host;
    // TLS does not name a server by its address (RFC 6066, 3).
    endpoint.servername = net.isIP(host) ? "" : host;
  }
  return endpoint;
}

/**
 * @param {any} agent
 * @param {string} name
 * @returns {boolean} Whether it may open another socket.
 */
function hasRoom(agent, name) {
  const pending = agent[PENDING] ?? new Map();
  let total = agent.totalSocketCount;
  for (const count of pending.values()) total += count;
  const count = (agent.sockets[name]?.length ?? 0) + (agent.freeSockets[name]?.length ?? 0) + (pending.get(name) ?? 0);
  return count < agent.maxSockets && total < agent.maxTotalSockets;
}

/**
 * @param {any} agent
 * @param {any} request
 * @param {object} endpoint
 */
function connectFor(agent, request, endpoint) {
  agent.createSocket(request, endpoint, (/** @type {any} */ error, /** @type {any} */ socket) => {
    if (!error) return lend(agent, request, socket);
    request.onSocket(socket, error);
    return serveWaiting(agent);
  });
}

/** @param {any} agent One that may have room for another socket. */
function serveWaiting(agent) {
  const name = Object.keys(agent.requests).find((each) => hasRoom(agent, each));
  if (name === undefined) return;
  const [request] = agent.requests[name];
  remove(agent.requests, name, request);
  try {
    connectFor(agent, request, request[ENDPOINT]);
  } catch (error) {
    request.onSocket(undefined, error);
  }
}

/** @type {Record<string, any> & ThisType<any>} */
const methods = {
  createConnection: (/** @type {any[]} */ ...parameters) => net.createConnection(...parameters),

  /**
   * @param {Record<string, any>} [options]
   * @returns {string}
   */
  getName({ host, port, localAddress, family, socketPath } = {}) {
    const suffix = `${family === 4 || family === 6 ? `:${family}` : ""}${socketPath ? `:${socketPath}` : ""}`;
    return `${host || "localhost"}:${port || ""}:${localAddress || ""}${suffix}`;
  },

  /**
   * @param {any} request
   * @param {any} given Options, or a host that the port and the local address follow.
   * @param {number} [port]
   * @param {string} [localAddress]
   */
  addRequest(request, given, port, localAddress) {
    const endpoint = endpointOf(this, request, typeof given === "string" ? { host: given, port, localAddress } : given);
    const name = this.getName(endpoint);
    while (this.freeSockets[name]) {
      const socket = this.freeSockets[name].at(this.scheduling === "fifo" ? 0 : -1);
      remove(this.freeSockets, name, socket);
      // Bytes that nobody asked for could be the start of a false answer to this request.
      if (socket?.bytesRead > socket?.[READ_WHEN_FREED]) socket.destroy().emit("agentRemove");
      if (!socket || socket.destroyed) continue;
      (this.sockets[name] ??= []).push(socket);
      socket.removeListener("error", dropIdle);
      this.reuseSocket(socket, request);
      lend(this, request, socket);
      return;
    }
    if (hasRoom(this, name)) {
      connectFor(this, request, endpoint);
      return;
    }
    request[ENDPOINT] = endpoint;
    (this.requests[name] ??= []).push(request);
    // An idle socket to another host must not keep the request waiting.
    if (this.totalSocketCount >= this.maxTotalSockets) Object.values(this.freeSockets).flat()[0]?.destroy();
  },

  /**
   * @param {any} request
   * @param {Record<string, any>} given
   * @param {(error: Error | null, socket?: any) => void} callback
   */
  createSocket(request, given, callback) {
    const endpoint = endpointOf(this, request, given);
    const name = this.getName(endpoint);
    Object.assign(endpoint, { _agentKey: name, encoding: null, timeout: request.timeout ?? this.options.timeout });
    if (this.keepAlive) Object.assign(endpoint, { keepAlive: true, keepAliveInitialDelay: this.keepAliveMsecs });
    const pending = (this[PENDING] ??= new Map());
    let isPending = true;
    const settle = () => {
      if (!isPending) return;
      isPending = false;
      if (pending.get(name) > 1) pending.set(name, pending.get(name) - 1);
      else pending.delete(name);
    };
    pending.set(name, (pending.get(name) ?? 0) + 1);
    const direct = this.createConnection.bind(this);
    try {
      createWith(this[PROXY]?.connector(endpoint, direct) ?? direct, endpoint, (error, socket) => {
        settle();
        if (!error) adopt(this, socket, name, endpoint);
        callback(error, socket);
      });
    } catch (error) {
      settle();
      throw error;
    }
  },

  /**
   * @param {any} socket
   * @param {object} endpoint
   */
  removeSocket(socket, endpoint) {
    const name = this.getName(endpoint);
    remove(this.sockets, name, socket);
    remove(this.freeSockets, name, socket);
    serveWaiting(this);
  },

  /**
   * @param {any} socket
   * @returns {boolean}
   */
  keepSocketAlive(socket) {
    socket.setKeepAlive?.(true, this.keepAliveMsecs);
    socket.unref?.();
    let timeout = this.options.timeout || 0;
    const hint = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers["keep-alive"]);
    if (hint) {
      // A request must not be sent just as the server closes.
      const allowed = Number(hint[1]) * 1000 - this.agentKeepAliveTimeoutBuffer;
      if (allowed <= 0) return false;
      timeout = Math.min(timeout, allowed);
    }
    if (socket.timeout !== timeout) socket.setTimeout?.(timeout);
    return true;
  },

  /**
   * @param {any} socket
   * @param {any} request
   */
  reuseSocket(socket, request) {
    request.reusedSocket = true;
    socket.ref?.();
  },

  /** @returns {void} */
  destroy() {
    for (const socket of [...Object.values(this.freeSockets), ...Object.values(this.sockets)].flat()) socket.destroy();
  },
};
Object.assign(Agent.prototype, methods);

/** @returns {boolean} Whether the global agents and fetch go through the proxies that the environment names. */
function usesEnvironmentProxy() {
  return !hasFlag("--no-use-env-proxy") && (hasFlag("--use-env-proxy") || process.env.NODE_USE_ENV_PROXY === "1");
}

/**
 * @param {object} [proxyEnv]
 * @returns {object} The options of http.globalAgent and https.globalAgent.
 */
function globalAgentOptions(proxyEnv = usesEnvironmentProxy() ? process.env : undefined) {
  return { keepAlive: true, scheduling: "lifo", timeout: 5000, proxyEnv };
}

/** @type {Record<string, any>} */
const agents = { Agent, PROXY, createWith, globalAgentOptions, usesEnvironmentProxy };
defineLazy(agents, "globalAgent", () => new Agent(globalAgentOptions()));
module.exports = agents;
