// The functions of node:util about an AbortSignal.
"use strict";

const { addAbortListener } = require("internal/event_helpers");
const { AbortController, AbortSignal } = /** @type {any} */ (require("internal/web/abort"));
const { refuseType, validateAbortSignal } = require("internal/validate");

/** @type {FinalizationRegistry<Disposable>} */
const watches = new FinalizationRegistry((watch) => watch[Symbol.dispose]());

/**
 * @param {AbortSignal} signal
 * @param {object} resource Once it is collected, the signal is no longer watched.
 * @returns {Promise<void>}
 */
exports.aborted = async function aborted(signal, resource) {
  validateAbortSignal(signal ?? null, "signal");
  if (Object(resource) !== resource) refuseType("resource", "object", resource);
  if (signal.aborted) return undefined;
  const { promise, resolve } = Promise.withResolvers();
  watches.register(resource, addAbortListener(signal, /** @type {() => void} */ (resolve)));
  return promise;
};

/** @type {import("internal/worker/clone").CloneHooks} */
const TRANSFER_HOOKS = {
  module: "internal/util/signals",
  name: "reviveSignal",
  transfer(signal) {
    if (signal.aborted) return { data: { reason: signal.reason } };
    const { port1, port2 } = new (require("internal/web/messaging").MessageChannel)();
    addAbortListener(signal, () => {
      port1.postMessage(signal.reason);
      port1.close();
    });
    return { data: { port: port2 }, transfer: [port2] };
  },
};

/**
 * @param {{reason?: unknown, port?: any}} data The port brings the reason later.
 * @returns {AbortSignal}
 */
exports.reviveSignal = ({ reason, port }) => {
  const controller = exports.transferableAbortController();
  if (port) port.once("message", controller.abort.bind(controller)).unref();
  else controller.abort(reason);
  return controller.signal;
};

/**
 * @param {AbortSignal} signal
 * @returns {AbortSignal}
 */
exports.transferableAbortSignal = function transferableAbortSignal(signal) {
  if (!(signal instanceof AbortSignal)) refuseType("signal", "AbortSignal", signal);
  return Object.defineProperty(signal, Symbol.for("typescope.clone"), { value: TRANSFER_HOOKS });
};

/** @returns {AbortController} */
exports.transferableAbortController = function transferableAbortController() {
  const controller = new AbortController();
  exports.transferableAbortSignal(controller.signal);
  return controller;
};
