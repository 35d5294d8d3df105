// A connection to a running program. index.d.ts documents the exports.
import { once } from "node:events";
import WebSocket from "ws";

/** @import { Profile, RecordingOptions, SnapshotOptions } from "./index.js" */

const CONNECT_TIMEOUT_MS = 10000;

export class ProtocolError extends Error {
  name = "ProtocolError";

  /**
   * @param {string} method
   * @param {{ code: number, message: string, data?: string }} error
   */
  constructor(method, { code, message, data }) {
    super([method, message, data].filter(Boolean).join(": "));
    this.code = code;
  }
}

class Session {
  #socket;
  #lastId = 0;
  /** @type {Map<number, (reply: { result?: object, error?: object }) => void>} */
  #waiting = new Map();
  #ended;
  #closed;

  /** @param {WebSocket} socket An open one. */
  constructor(socket) {
    this.#socket = socket;
    socket.on("error", () => {}); // "close" follows.
    this.#closed = new Promise((resolve) => socket.on("close", () => resolve()));
    this.#closed.then(() => this.#waiting.forEach((answer) => answer({})));
    this.#ended = new Promise((resolve) => {
      this.#closed.then(resolve);
      socket.on("message", (data) => {
        const message = JSON.parse(data);
        if (message.method === "Runtime.executionContextDestroyed") resolve();
        this.#waiting.get(message.id)?.(message);
        this.#waiting.delete(message.id);
      });
    });
  }

  /**
   * @param {string} method
   * @param {object} [params]
   * @returns {Promise<object>}
   */
  async send(method, params) {
    const { result, error } = await new Promise((resolve) => {
      if (this.#socket.readyState !== WebSocket.OPEN) return resolve({});
      this.#waiting.set(++this.#lastId, resolve);
      this.#socket.send(JSON.stringify({ id: this.#lastId, method, params }));
    });
    if (error) throw new ProtocolError(method, error);
    if (!result) throw new Error(`${method}: the connection is closed`);
    return result;
  }

  /** @param {RecordingOptions} [options] */
  async start(options) {
    await this.send("Feedback.start", options);
  }

  /** @param {RecordingOptions} [options] */
  async stop(options) {
    await this.send("Feedback.stop", options);
  }

  /** @param {RecordingOptions} [options] */
  async reset(options) {
    await this.send("Feedback.reset", options);
  }

  /**
   * @param {SnapshotOptions} [options]
   * @returns {Promise<Profile>}
   */
  async snapshot(options) {
    return (await this.send("Feedback.takeSnapshot", options)).profile;
  }

  /**
   * @param {string} expression
   * @returns {Promise<unknown>}
   */
  async evaluate(expression) {
    const params = { expression, returnByValue: true, awaitPromise: true };
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", params);
    if (exceptionDetails) throw new Error(result.description ?? String(result.value));
    const special = result.unserializableValue;
    if (special === undefined) return result.value;
    return result.type === "bigint" ? BigInt(special.slice(0, -1)) : Number(special);
  }

  /** @returns {Promise<void>} */
  async run() {
    await this.send("Runtime.runIfWaitingForDebugger");
  }

  /** @returns {Promise<void>} */
  ended() {
    return this.#ended;
  }

  /** @returns {Promise<void>} */
  close() {
    this.#socket.close();
    return this.#closed;
  }
}

/**
 * @param {string} address
 * @returns {Promise<string>} The URL of its WebSocket.
 */
async function discover(address) {
  if (address.startsWith("ws://")) return address;
  const origin = /^\d+$/.test(address) ? `http://127.0.0.1:${address}` : address.replace(/^(http:\/\/)?/, "http://");
  const response = await fetch(new URL("/json/list", origin), { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return (await response.json())[0].webSocketDebuggerUrl;
}

/**
 * @param {string | number} address
 * @returns {Promise<Session>}
 */
export async function connect(address) {
  try {
    // A profile may be larger than the library's own limit.
    const socket = new WebSocket(await discover(String(address)), { maxPayload: 0, handshakeTimeout: CONNECT_TIMEOUT_MS });
    await once(socket, "open");
    const session = new Session(socket);
    await session.send("Runtime.enable"); // For the event at the program's end.
    return session;
  } catch (cause) {
    throw new Error(`Cannot connect to ${address}: ${(cause.cause ?? cause).message}`, { cause });
  }
}
