// http.Agent: lends sockets to requests, and keeps them for the next. A socket that is done emits 'free'.
// @ts-nocheck
"use strict";

const EventEmitter = require("events");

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
 * @param {Record<string, any>} [options]
 */
function Agent(options) {
  if (!(this instanceof Agent)) return new Agent(options);
  EventEmitter.call(this);
  const { keepAlive = false, keepAliveMsecs = 1000, maxSockets = Infinity, maxFreeSockets = 256 } = options ?? {};
  Object.assign(this, {
    defaultPort: 80,
    protocol: "http:",
    options: { noDelay: true, ...options, path: null },
    keepAlive,
    keepAliveMsecs,
    maxSockets,
    maxFreeSockets,
    requests: Object.create(null),
    sockets: Object.create(null),
    freeSockets: Object.create(null),
  });
}
Object.setPrototypeOf(Agent.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Agent, EventEmitter);
Agent.defaultMaxSockets = Infinity;

/**
 * @param {Agent} agent
 * @param {string} name
 * @returns {object | undefined} The request that has waited longest.
 */
function nextWaiting(agent, name) {
  const request = agent.requests[name]?.[0];
  remove(agent.requests, name, request);
  return request;
}

/**
 * @param {Agent} agent
 * @param {object} socket
 * @param {string} name
 */
function onFree(agent, socket, name) {
  if (!socket.writable) return void socket.destroy();
  const request = nextWaiting(agent, name);
  if (request) return void request.onSocket(socket);
  if (!agent.keepAlive || agent.freeSockets[name]?.length >= agent.maxFreeSockets || !agent.keepSocketAlive(socket))
    return void socket.destroy();
  remove(agent.sockets, name, socket);
  (agent.freeSockets[name] ??= []).push(socket);
}

/**
 * @param {Agent} agent
 * @param {object} socket
 * @param {string} name
 * @param {object} options
 */
function adopt(agent, socket, name, options) {
  (agent.sockets[name] ??= []).push(socket);
  const dropIfFree = () => agent.freeSockets[name]?.includes(socket) && socket.destroy();
  const forget = () => {
    for (const event in listeners) socket.removeListener(event, listeners[event]);
    remove(agent.sockets, name, socket);
    remove(agent.freeSockets, name, socket);
    const request = nextWaiting(agent, name);
    if (request) agent.addRequest(request, options);
  };
  const listeners = {
    free: () => onFree(agent, socket, name),
    close: forget,
    agentRemove: forget,
    timeout: dropIfFree,
    error: dropIfFree,
    data: dropIfFree,
  };
  for (const event in listeners) socket.on(event, listeners[event]);
}

/**
 * Calls a `createConnection`, which may return the socket or hand it to its callback.
 * @param {Function} create
 * @param {object} options
 * @param {(error: Error | null, socket?: object) => void} callback
 */
function createWith(create, options, callback) {
  let isAnswered = false;
  const answer = (error, socket) => isAnswered || ((isAnswered = true), callback(error, socket));
  const socket = create(options, answer);
  if (socket) answer(null, socket);
}

Object.assign(Agent.prototype, {
  createConnection: (options) => require("net").connect(options),
  getName: ({ host, port, localAddress, socketPath } = {}) =>
    `${host || "localhost"}:${port ?? ""}:${localAddress ?? ""}${socketPath ? `:${socketPath}` : ""}`,

  /**
   * @param {object} request
   * @param {object} given
   */
  addRequest(request, given) {
    const options = {
      ...given,
      ...this.options,
      path: given.socketPath,
      timeout: given.timeout ?? this.options.timeout,
    };
    const name = this.getName(options);
    const socket = this.freeSockets[name]?.findLast((each) => each.writable);
    if (socket) {
      remove(this.freeSockets, name, socket);
      (this.sockets[name] ??= []).push(socket);
      this.reuseSocket(socket, request);
      request.onSocket(socket);
    } else if (this.sockets[name]?.length >= this.maxSockets) {
      (this.requests[name] ??= []).push(request);
    } else {
      this.createSocket(request, options, (error, created) => request.onSocket(created, error));
    }
  },

  /**
   * @param {object} _request
   * @param {object} options
   * @param {(error: Error | null, socket?: object) => void} callback
   */
  createSocket(_request, options, callback) {
    createWith(this.createConnection.bind(this), options, (error, socket) => {
      if (!error) adopt(this, socket, this.getName(options), options);
      callback(error, socket);
    });
  },

  /**
   * @param {object} socket
   * @returns {boolean}
   */
  keepSocketAlive(socket) {
    socket
      .setKeepAlive(true, this.keepAliveMsecs)
      .unref()
      .setTimeout(this.options.timeout ?? 0);
    return true;
  },

  /**
   * @param {object} socket
   * @param {object} request
   */
  reuseSocket(socket, request) {
    request.reusedSocket = true;
    socket.ref();
  },

  /** @returns {void} */
  destroy() {
    for (const socket of [...Object.values(this.freeSockets), ...Object.values(this.sockets)].flat()) socket.destroy();
  },
});

module.exports = { Agent, createWith };
