// node:timers/promises.
// @ts-nocheck
"use strict";

// Taken now, so that a test library's fake timers do not replace them.
const { setTimeout: startTimeout, setInterval: startInterval, setImmediate: startImmediate } = require("timers");
const { abortedBy } = require("internal/errors");
const { validateAbortSignal, validateObject } = require("internal/validate");

/** @typedef {{signal?: AbortSignal, ref?: boolean}} Options */

/** @param {Options} options */
function checkOptions(options) {
  validateObject(options, "options");
  validateAbortSignal(options.signal, "options.signal");
  if (options.signal?.aborted) throw abortedBy(options.signal);
}

/**
 * @param {(callback: () => void) => object} start
 * @param {unknown} value
 * @param {Options} options
 * @returns {Promise<unknown>}
 */
function wait(start, value, options) {
  return new Promise((resolve, reject) => {
    checkOptions(options);
    const { signal, ref = true } = options;
    const abort = () => {
      timer[Symbol.dispose]();
      reject(abortedBy(signal));
    };
    const timer = start(() => {
      signal?.removeEventListener("abort", abort);
      resolve(value);
    });
    if (!ref) timer.unref();
    signal?.addEventListener("abort", abort, { once: true });
  });
}

/**
 * @param {number} [delay]
 * @param {unknown} [value]
 * @param {Options} [options]
 * @returns {Promise<unknown>}
 */
function setTimeout(delay, value, options = {}) {
  return wait((callback) => startTimeout(callback, delay), value, options);
}

/**
 * @param {unknown} [value]
 * @param {Options} [options]
 * @returns {Promise<unknown>}
 */
function setImmediate(value, options = {}) {
  return wait(startImmediate, value, options);
}

/**
 * @param {number} [delay]
 * @param {unknown} [value]
 * @param {Options} [options]
 * @returns {AsyncGenerator<unknown>}
 */
async function* setInterval(delay, value, options = {}) {
  checkOptions(options);
  const { signal, ref = true } = options;
  let unserved = 0;
  let wake;
  const tick = () => {
    unserved++;
    wake?.();
  };
  const timer = startInterval(tick, delay);
  if (!ref) timer.unref();
  signal?.addEventListener("abort", tick);
  try {
    for (; ; unserved--) {
      if (unserved === 0) await new Promise((resolve) => (wake = resolve));
      if (signal?.aborted) throw abortedBy(signal);
      yield value;
    }
  } finally {
    timer.close();
    signal?.removeEventListener("abort", tick);
  }
}

const scheduler = { wait: (delay, options) => setTimeout(delay, undefined, options), yield: () => setImmediate() };

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
