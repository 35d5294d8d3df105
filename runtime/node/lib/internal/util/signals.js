// The functions of node:util about an AbortSignal.
"use strict";

const { addAbortListener } = require("events");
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
  watches.register(resource, addAbortListener(signal, resolve));
  return promise;
};

Object.assign(exports, require("internal/modules/unavailable").failing("util", "transferableAbortSignal transferableAbortController"));
