// node:timers/promises.
"use strict";

// Taken now, so that a test library's fake timers do not replace them.
const { setTimeout: startTimeout, setInterval: startInterval, setImmediate: startImmediate } = require("timers");
const { abortedBy, codedError } = require("internal/errors");
const { validateAbortSignal, validateBoolean, validateNumber, validateObject } = require("internal/validate");

/** @typedef {{signal?: any, ref?: boolean}} Options */

/**
 * @param {unknown} delay
 * @param {Options} options
 */
function checkArguments(delay, options) {
  if (delay !== undefined) validateNumber(delay, "delay");
  validateObject(options, "options");
  validateAbortSignal(options.signal, "options.signal");
  if (options.ref !== undefined) validateBoolean(options.ref, "options.ref");
  if (options.signal?.aborted) throw abortedBy(options.signal);
}

/**
 * @param {(callback: () => void) => any} start
 * @param {unknown} delay
 * @param {unknown} value
 * @param {Options} options
 * @returns {Promise<unknown>}
 */
function wait(start, delay, value, options) {
  return new Promise((resolve, reject) => {
    checkArguments(delay, options);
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
  return wait((callback) => startTimeout(callback, delay), delay, value, options);
}

/**
 * @param {unknown} [value]
 * @param {Options} [options]
 * @returns {Promise<unknown>}
 */
function setImmediate(value, options = {}) {
  return wait(startImmediate, undefined, value, options);
}

/**
 * @param {number} [delay]
 * @param {unknown} [value]
 * @param {Options} [options]
 * @returns {AsyncGenerator<unknown>}
 */
async function* setInterval(delay, value, options = {}) {
  checkArguments(delay, options);
  const { signal, ref = true } = options;
  let unserved = 0;
  /** @type {((value?: unknown) => void) | undefined} */
  let wake;
  const tick = () => {
    unserved++;
    wake?.();
  };
  const timer = startInterval(tick, delay);
  if (!ref) timer.unref();
  const abort = () => {
    timer.close();
    wake?.();
  };
  signal?.addEventListener("abort", abort);
  try {
    for (; ; unserved--) {
      if (unserved === 0 && !signal?.aborted) await new Promise((resolve) => (wake = resolve));
      // The turns that came before the abort are still served.
      if (unserved === 0) throw abortedBy(signal);
      yield value;
    }
  } finally {
    timer.close();
    signal?.removeEventListener("abort", abort);
  }
}

class Scheduler {
  constructor() {
    throw codedError(TypeError, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");
  }

  /**
   * @param {number} delay
   * @param {Options} [options]
   * @returns {Promise<unknown>}
   */
  wait(delay, options) {
    return setTimeout(delay, undefined, options);
  }

  /** @returns {Promise<unknown>} */
  yield() {
    return setImmediate();
  }
}

const scheduler = Object.create(Scheduler.prototype);

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
