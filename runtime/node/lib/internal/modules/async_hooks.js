// module.register and --loader: hooks that run on a thread of their own, so that they may be asynchronous even
// where the program cannot wait. This is the program's side; hook_thread.js is the other.
"use strict";

const process = require("process");
const { active } = require("internal/modules/steps");

const EXIT_UNSETTLED_AWAIT = 13;

/** The hooks' thread, as seen from the thread that they serve. */
class HookThread {
  #threads = /** @type {any} */ (require("worker_threads"));
  /** How many replies have been sent, which is what a blocked caller waits on. */
  #replyCount = new Int32Array(new SharedArrayBuffer(4));
  /** @type {Map<number, (reply: any) => void>} */
  #waiting = new Map();
  #lastId = 0;
  #port;

  constructor() {
    const { port1, port2 } = new this.#threads.MessageChannel();
    this.#port = port1;
    port1.on("message", (/** @type {any} */ reply) => this.#receive(reply));
    port1.unref();
    const workerData = { port: port2, replyCount: this.#replyCount };
    const worker = require("internal/modules/hook_thread").start({ workerData, transferList: [port2] });
    worker.on("exit", (/** @type {number} */ status) => process.exit(status));
    worker.unref();
  }

  /** @param {any} reply */
  #receive(reply) {
    if (reply.exitStatus !== undefined) process.exit(reply.exitStatus);
    if (reply.id === undefined) {
      require("internal/process/uncaught").handleUncaught(errorOf(reply), "uncaughtException");
      return;
    }
    const settle = this.#waiting.get(reply.id);
    this.#waiting.delete(reply.id);
    if (this.#waiting.size === 0) this.#port.unref();
    settle?.(reply);
  }

  /**
   * @param {object} request
   * @param {any[] | undefined} transferList
   * @param {(reply: any) => void} settle
   */
  #send(request, transferList, settle) {
    const id = ++this.#lastId;
    this.#port.postMessage({ id, ...request }, transferList);
    this.#waiting.set(id, settle);
    this.#port.ref();
  }

  /**
   * @param {string} step
   * @param {string} subject
   * @param {object} context
   * @returns {Promise<any>}
   */
  run = async (step, subject, context) => {
    /** @type {any} */
    const reply = await new Promise((resolve) => this.#send({ step, subject, context }, undefined, resolve));
    return reply.neverSettles ? new Promise(() => {}) : outcomeOf(reply);
  };

  /**
   * @param {string} step
   * @param {string} subject
   * @param {object} context
   * @param {any[]} [transferList]
   * @returns {any}
   */
  runBlocking = (step, subject, context, transferList = undefined) => {
    /** @type {any} */
    let reply;
    this.#send({ step, subject, context }, transferList, (received) => (reply = received));
    while (reply === undefined) {
      const seen = Atomics.load(this.#replyCount, 0);
      const received = this.#threads.receiveMessageOnPort(this.#port);
      if (received === undefined) Atomics.wait(this.#replyCount, 0, seen);
      else this.#receive(received.message);
    }
    return reply.neverSettles ? process.exit(EXIT_UNSETTLED_AWAIT) : outcomeOf(reply);
  };
}

/**
 * @param {any} reply
 * @returns {unknown} Cloning drops an error's own properties, such as its code, so they travel beside it.
 */
function errorOf({ error, properties }) {
  return properties === undefined ? error : Object.assign(error, properties);
}

/**
 * @param {any} reply
 * @returns {unknown}
 */
function outcomeOf(reply) {
  if ("error" in reply) throw errorOf(reply);
  return reply.result;
}

/**
 * @param {string | URL} specifier
 * @param {any} [parentURL]
 * @param {any} [options]
 */
function register(specifier, parentURL = undefined, options = undefined) {
  if (parentURL !== null && typeof parentURL === "object" && !require("internal/file_url").isUrl(parentURL)) {
    [options, parentURL] = [parentURL, parentURL.parentURL];
  }
  const context = { parentURL: `${parentURL ?? "data:"}`, data: options?.data };
  /** @type {any} */
  const hooks = (active.async ??= new HookThread());
  // On the hooks' own thread there is nobody else to wait for.
  if (hooks.runBlocking) hooks.runBlocking("register", `${specifier}`, context, options?.transferList);
  else hooks.run("register", `${specifier}`, context);
}

module.exports = { register };
