// The `setTimeout` of sessions and streams, which counts from their last activity.
"use strict";

const timers = require("timers");
const { refuseRange, validateFunction, validateNumber } = require("internal/validate");

class IdleTimer {
  /** @type {any} */
  #timer;
  #owner;

  /** @param {any} owner It gets the event 'timeout'. */
  constructor(owner) {
    this.#owner = owner;
  }

  /**
   * @param {number} delay Zero turns it off.
   * @param {Function} [listener]
   */
  set(delay, listener) {
    const owner = this.#owner;
    if (owner.destroyed) return;
    validateNumber(delay, "msecs");
    if (delay < 0 || !Number.isFinite(delay)) refuseRange("msecs", "a non-negative finite number", delay);
    if (listener !== undefined) validateFunction(listener, "callback");
    owner.timeout = delay;
    this.stop();
    if (delay > 0) this.#timer = timers.setTimeout(() => owner.emit("timeout"), Math.min(delay, 2 ** 31 - 1)).unref();
    if (listener) owner[delay > 0 ? "once" : "removeListener"]("timeout", listener);
  }

  /** @returns {void} */
  touch() {
    this.#timer?.refresh();
  }

  /** @returns {void} */
  stop() {
    timers.clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}

module.exports = { IdleTimer };
