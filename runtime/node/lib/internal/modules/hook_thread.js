// The thread of module.register's hooks: answers the requests of async_hooks.js.
"use strict";

const process = require("process");

/**
 * @param {object} options A Worker's.
 * @returns {any} The Worker.
 */
function start(options) {
  return new /** @type {any} */ (require("worker_threads")).Worker(require("internal/main").HOOK_THREAD_SOURCE, {
    ...options,
    eval: true,
  });
}

/**
 * @param {any} error
 * @returns {{error: unknown, properties?: object}} What can be cloned of it.
 */
function describeError(error) {
  /** @type {(value: unknown) => boolean} */
  const canClone = (value) => {
    try {
      structuredClone(value);
      return true;
    } catch {
      return false;
    }
  };
  if (!canClone(error)) return { error: require("internal/util/inspect").inspect(error) };
  if (!(error instanceof Error)) return { error };
  const entries = Object.entries(error).filter(([, value]) => canClone(value));
  return { error, properties: Object.fromEntries(entries) };
}

/** @returns {void} */
function serve() {
  const { port, replyCount } = /** @type {any} */ (require("worker_threads")).workerData;
  const chain = require("internal/modules/hook_chain");
  require("internal/worker/thread").printsDirectly = true;
  const unanswered = new Set();
  require("internal/modules/steps").active.async = chain;

  /** @param {object} reply */
  const send = (reply) => {
    port.postMessage(reply);
    Atomics.add(replyCount, 0, 1);
    Atomics.notify(replyCount, 0);
  };
  /** @type {(id: number, reply: object) => void} */
  const answer = (id, reply) => {
    send({ id, ...reply });
    unanswered.delete(id);
    if (unanswered.size === 0) port.ref();
  };

  port.on("message", async (/** @type {any} */ { id, step, subject, context }) => {
    // The port must not keep the loop alive meanwhile, so that a hook that waits for nothing is found out.
    unanswered.add(id);
    port.unref();
    try {
      answer(id, { result: await chain.run(step, subject, context) });
    } catch (error) {
      answer(id, describeError(error));
    }
  });
  process.on("beforeExit", () => unanswered.forEach((id) => answer(id, { neverSettles: true })));
  process.on("uncaughtException", (/** @type {unknown} */ error) => send(describeError(error)));
  process.on("exit", (/** @type {number} */ exitStatus) => send({ exitStatus }));
}

module.exports = { serve, start };
