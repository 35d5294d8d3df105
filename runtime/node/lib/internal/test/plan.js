// t.plan: how many assertions and subtests a test must have.
"use strict";

const { clearTimeout, setTimeout } = require("timers");

// An assertion that follows a synchronous test by this many promise steps still counts, as it does in Node.
const GRACE_STEPS = 4;

class Plan {
  #actual = 0;
  #expected;
  #wait;
  /** @type {(() => void) | undefined} */
  #onMet;
  /** @type {any} */
  #timer;

  /**
   * @param {number} expected
   * @param {boolean | number} wait Whether, or how long, to wait for the rest once the test's function has ended.
   */
  constructor(expected, wait) {
    this.#expected = expected;
    this.#wait = wait;
  }

  /** @returns {void} */
  count() {
    // The assertion that is being counted has yet to run, and may throw.
    if (++this.#actual === this.#expected && this.#onMet) require("internal/ticks").queueMicrotask(this.#onMet);
  }

  /** @returns {Promise<void>} */
  async check() {
    for (let step = 0; step < GRACE_STEPS && this.#actual < this.#expected; step++) await undefined;
    const wait = this.#wait;
    if (this.#actual < this.#expected && wait !== false) {
      await new Promise((resolve, reject) => {
        this.#onMet = () => resolve(undefined);
        const message = () =>
          `plan timed out after ${wait}ms with ${this.#actual} assertions when expecting ${this.#expected}`;
        if (wait !== true) this.#timer = setTimeout(() => reject(message()), wait);
      });
    }
    if (this.#actual === this.#expected) return;
    throw new Error(`plan expected ${this.#expected} assertions but received ${this.#actual}`);
  }

  /** @returns {void} */
  stop() {
    clearTimeout(this.#timer);
  }
}

module.exports = { Plan };
