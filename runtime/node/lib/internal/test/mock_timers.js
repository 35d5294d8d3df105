// mock.timers: timers and a Date that move only when a test says so.
// @ts-nocheck
"use strict";

const timers = require("timers");
const promises = require("timers/promises");
const { abortedBy, codedError } = require("internal/errors");
const { refuseValue } = require("internal/validate");

const APIS = ["setTimeout", "setInterval", "setImmediate", "Date"];

class MockTimers {
  #now = 0;
  #pending = new Set();
  /**
   * Null while it is not enabled.
   * @type {(() => void)[] | null}
   */
  #undoes = null;

  /**
   * @param {object} holder
   * @param {string} key
   * @param {unknown} replacement
   */
  #replace(holder, key, replacement) {
    const original = holder[key];
    this.#undoes.push(() => (holder[key] = original));
    holder[key] = replacement;
  }

  /**
   * @param {Function} callback
   * @param {number} delay
   * @param {unknown[]} parameters
   * @param {boolean} repeats
   * @returns {object}
   */
  #schedule(callback, delay, parameters, repeats) {
    const timer = {
      run: () => callback(...parameters),
      period: repeats ? delay : undefined,
      ref: () => timer,
      unref: () => timer,
      hasRef: () => true,
      refresh: () => (this.#pending.add(timer), Object.assign(timer, { due: this.#now + delay })),
      [Symbol.dispose]: () => this.#pending.delete(timer),
    };
    return timer.refresh();
  }

  /** @param {"setTimeout" | "setInterval" | "setImmediate"} name */
  #replaceTimer(name) {
    const isImmediate = name === "setImmediate";
    const start = isImmediate
      ? (callback, ...rest) => this.#schedule(callback, 0, rest, false)
      : (callback, delay, ...rest) =>
          this.#schedule(callback, Math.max(Number(delay) || 0, 1), rest, name === "setInterval");
    for (const holder of [globalThis, timers]) {
      this.#replace(holder, name, start);
      this.#replace(holder, name.replace("set", "clear"), (timer) => void this.#pending.delete(timer));
    }
    if (name === "setInterval") return;
    this.#replace(promises, name, (...parameters) => {
      const [value, options] = parameters.slice(isImmediate ? 0 : 1);
      return new Promise((resolve, reject) => {
        start(() => resolve(value), parameters[0]);
        if (options?.signal)
          require("events").addAbortListener(options.signal, () => reject(abortedBy(options.signal)));
      });
    });
  }

  /** @returns {void} */
  #replaceDate() {
    const mocked = new Proxy(Date, {
      apply: (Real) => new Real(this.#now).toString(),
      construct: (Real, parameters, newTarget) =>
        Reflect.construct(Real, parameters.length > 0 ? parameters : [this.#now], newTarget),
      get: (Real, key) => (key === "now" ? () => this.#now : Real[key]),
    });
    this.#replace(globalThis, "Date", mocked);
  }

  /** @param {{apis?: string[], now?: number | Date} | string[]} [options] */
  enable(options = {}) {
    if (this.#undoes !== null)
      throw codedError(Error, "ERR_INVALID_STATE", "Invalid state: MockTimers is already enabled!");
    const { apis = APIS, now = 0 } = Array.isArray(options) ? { apis: options } : options;
    for (const name of apis) if (!APIS.includes(name)) refuseValue("options.apis", name, "is not supported");
    this.#undoes = [];
    this.#now = Number(now);
    for (const name of apis) {
      if (name === "Date") this.#replaceDate();
      else this.#replaceTimer(name);
    }
  }

  /** @param {number} time */
  setTime(time) {
    if (this.#undoes === null)
      throw codedError(
        Error,
        "ERR_INVALID_STATE",
        "Invalid state: You should enable MockTimers first by calling the .enable function",
      );
    this.#now = time;
  }

  /** @param {number} [milliseconds] */
  tick(milliseconds = 1) {
    this.setTime(this.#now + milliseconds);
    for (;;) {
      let next;
      for (const timer of this.#pending) if (timer.due <= this.#now && !(next?.due <= timer.due)) next = timer;
      if (next === undefined) return;
      if (next.period === undefined) this.#pending.delete(next);
      else next.due += next.period;
      next.run();
    }
  }

  /** @returns {void} */
  runAll() {
    this.tick([...this.#pending].reduce((longest, timer) => Math.max(longest, timer.due - this.#now), 0));
  }

  /** @returns {void} */
  reset() {
    for (const undo of this.#undoes?.reverse() ?? []) undo();
    this.#undoes = null;
    this.#pending.clear();
  }

  /** @returns {void} */
  [Symbol.dispose]() {
    this.reset();
  }
}

exports.MockTimers = MockTimers;
