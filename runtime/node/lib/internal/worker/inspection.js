// node:inspector across threads: Session.connectToMainThread, and the NodeWorker domain.
//
// A connection to another thread is a channel, whose far end goes to that thread's mailbox. The thread serves it from
// its event loop.
"use strict";

const native = require("native:inspector");
const ports = require("native:port");
const { pack } = require("internal/worker/clone");
const { sendLetter } = require("internal/worker/mailbox");
const { listenOn } = require("internal/worker/port");

/** @typedef {{dispatch: (text: string) => void, disconnect: () => void}} Connection */

const SERVER_ERROR = -32000;

/**
 * @param {number} threadId
 * @param {(text: string) => void} receive
 * @returns {Connection}
 */
function connectToThread(threadId, receive) {
  const [ownEnd, inspectorEnd] = ports.pair();
  sendLetter(threadId, { inspectorEnd });
  const port = listenOn(ownEnd, receive);
  return { dispatch: (text) => ports.post(port, pack(text)), disconnect: () => ports.close(port) };
}

/** One client's view of the workers that this thread has started. */
class WorkerDomain {
  #send;
  #lastSessionId = 0;
  /** @type {Map<string, {threadId: number, connection: Connection}>} */
  #sessions = new Map();

  /** @param {(message: object) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {{id: number, name: string, entry: {kind: string, text: string}}} worker
   * @param {boolean} isRunning
   */
  #watch = ({ id, name, entry }, isRunning) => {
    if (!isRunning) {
      for (const [sessionId, { threadId }] of this.#sessions) if (threadId === id) this.detach({ sessionId });
      return;
    }
    const sessionId = `${++this.#lastSessionId}`;
    const relay = (/** @type {string} */ message) => this.#notify("receivedMessageFromWorker", { sessionId, message });
    this.#sessions.set(sessionId, { threadId: id, connection: connectToThread(id, relay) });
    const url = entry.kind === "file" ? require("url").pathToFileURL(entry.text).href : "";
    const workerInfo = { workerId: `${id}`, type: "worker", title: `[worker ${id}]${name && " "}${name}`, url };
    this.#notify("attachedToWorker", { sessionId, workerInfo, waitingForDebugger: false });
  };

  /**
   * @param {string} event
   * @param {object} params
   */
  #notify(event, params) {
    this.#send({ method: `NodeWorker.${event}`, params });
  }

  /** @param {{waitForDebuggerOnStart?: boolean}} params */
  enable({ waitForDebuggerOnStart }) {
    if (waitForDebuggerOnStart) throw require("internal/errors").notSupported("waitForDebuggerOnStart");
    const { running, watchers } = require("internal/worker/worker");
    if (watchers.has(this.#watch)) return;
    watchers.add(this.#watch);
    for (const worker of running) this.#watch(worker, true);
  }

  /** @returns {void} */
  disable() {
    require("internal/worker/worker").watchers.delete(this.#watch);
    for (const { connection } of this.#sessions.values()) connection.disconnect();
    this.#sessions.clear();
  }

  /** @param {{sessionId: string}} params */
  detach({ sessionId }) {
    this.#sessions.get(sessionId)?.connection.disconnect();
    if (this.#sessions.delete(sessionId)) this.#notify("detachedFromWorker", { sessionId });
  }

  /** @param {{sessionId: string, message: string}} params */
  sendMessageToWorker({ sessionId, message }) {
    const session = this.#sessions.get(sessionId);
    if (session === undefined) throw new Error("No session with given id");
    session.connection.dispatch(`${message}`);
  }
}

/**
 * @param {(text: string) => void} receive
 * @returns {Connection | undefined} Undefined if the host has no debugger.
 */
function connectHere(receive) {
  const connection = native.connect(receive);
  const send = (/** @type {object} */ message) => receive(JSON.stringify(message));
  /** @type {any} */
  let domain;
  const dispatch = (/** @type {string} */ text) => {
    const [, command] = /"method":"NodeWorker\.(enable|disable|detach|sendMessageToWorker)"/.exec(text) ?? [];
    const { id, method, params } = command ? JSON.parse(text) : {};
    if (method !== `NodeWorker.${command}`) return native.dispatch(connection, text);
    try {
      (domain ??= new WorkerDomain(send))[command](params ?? {});
    } catch (/** @type {any} */ error) {
      return send({ id, error: { code: SERVER_ERROR, message: error.message } });
    }
    return send({ id, result: {} });
  };
  const disconnect = () => {
    domain?.disable();
    native.disconnect(connection);
  };
  return connection && { dispatch, disconnect };
}

/** @param {object} end The far end of another thread's connection. */
function serve(end) {
  const connection = connectHere((text) => ports.post(port, pack(text)));
  const port = listenOn(end, (/** @type {string} */ text) => connection?.dispatch(text), connection?.disconnect);
}

module.exports = { connectHere, connectToThread, serve };
