// mock.timers: timers and a Date that move only when a test says so.
// @ts-nocheck
"use strict";

const timers = require("timers");
const promises = require("timers/promises");
const { abortedBy, codedError } = require("internal/errors");
const { refuseType, refuseValue, validateAbortSignal, validateArray, validateNumber } = require("internal/validate");

const APIS = ["setTimeout", "setInterval", "setImmediate", "Date", "scheduler.wait"];
const LONGEST_DELAY = 2 ** 31 - 1;

/**
 * @param {string} message
 * @returns {Error}
 */
function invalidState(message) {
  return codedError(Error, "ERR_INVALID_STATE", `Invalid state: ${message}`);
}

/** @param {number} time */
function validateTime(time) {
  validateNumber(time, "time");
  if (!(time >= 0)) refuseValue("time", time, "must be a positive integer");
}

class MockTimers {
  #now = 0;
  #lastId = 0;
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
    const original = Object.getOwnPropertyDescriptor(holder, key);
    this.#undoes.push(() => (original ? Object.defineProperty(holder, key, original) : delete holder[key]));
    const enumerable = original?.enumerable ?? false;
    Object.defineProperty(holder, key, { value: replacement, enumerable, writable: true, configurable: true });
  }

  /**
   * @param {Function} callback
   * @param {number} delay
   * @param {unknown[]} parameters
   * @param {boolean} repeats
   * @returns {object}
   */
  #schedule(callback, delay, parameters, repeats) {
    const id = ++this.#lastId;
    const timer = {
      run: () => callback(...parameters),
      period: repeats ? delay : undefined,
      ref: () => timer,
      unref: () => timer,
      hasRef: () => true,
      refresh: () => (this.#pending.add(timer), Object.assign(timer, { due: this.#now + delay })),
      close: () => (this.#pending.delete(timer), timer),
      [Symbol.toPrimitive]: () => id,
      [Symbol.dispose]: () => void this.#pending.delete(timer),
    };
    return timer.refresh();
  }

  /** @param {any} timer Or its number. */
  #clear(timer) {
    this.#pending.delete(
      typeof timer === "object" ? timer : [...this.#pending].find((each) => +each === Number(timer)),
    );
  }

  /**
   * @param {Function} callback
   * @param {unknown} delay
   * @param {unknown[]} parameters
   * @param {boolean} repeats
   * @returns {object}
   */
  #scheduleAfter(callback, delay, parameters, repeats) {
    const least = repeats ? 1 : 0;
    return this.#schedule(
      callback,
      delay > LONGEST_DELAY ? 1 : Math.max(Number(delay) || 0, least),
      parameters,
      repeats,
    );
  }

  /**
   * @param {number} delay Negative for an immediate.
   * @param {unknown} value
   * @param {{signal?: AbortSignal}} [options]
   * @returns {Promise<unknown>}
   */
  async #wait(delay, value, { signal } = {}) {
    validateAbortSignal(signal, "options.signal");
    if (signal?.aborted) throw abortedBy(signal);
    const { promise, resolve, reject } = Promise.withResolvers();
    const timer = this.#schedule(resolve, delay, [value], false);
    const watch = signal && require("events").addAbortListener(signal, () => reject(abortedBy(signal)));
    try {
      return await promise;
    } finally {
      this.#clear(timer);
      watch?.[Symbol.dispose]();
    }
  }

  /**
   * @param {number} delay
   * @param {unknown} value
   * @param {{signal?: AbortSignal}} [options]
   * @returns {AsyncGenerator<unknown>}
   */
  #repeat(delay, value, { signal } = {}) {
    let dueCount = 0;
    let wake = () => {};
    // It counts from the call, not from the first `next`.
    const timer = this.#scheduleAfter(() => (dueCount++, wake()), delay, [], true);
    return (async function* () {
      validateAbortSignal(signal, "options.signal");
      const watch = signal && require("events").addAbortListener(signal, () => wake());
      try {
        for (; ; dueCount--) {
          if (dueCount === 0 && !signal?.aborted) await new Promise((resolve) => (wake = resolve));
          if (dueCount === 0) throw abortedBy(signal);
          yield value;
        }
      } finally {
        timer.close();
        watch?.[Symbol.dispose]();
      }
    })();
  }

  /** @param {"setTimeout" | "setInterval" | "setImmediate"} name */
  #replaceTimer(name) {
    const start =
      name === "setImmediate"
        ? (callback, ...rest) => this.#schedule(callback, -1, rest, false)
        : (callback, delay, ...rest) => this.#scheduleAfter(callback, delay, rest, name === "setInterval");
    const promised = {
      setTimeout: (delay, value, options) => this.#wait(Math.max(Number(delay) || 0, 0), value, options),
      setInterval: (delay, value, options) => this.#repeat(delay, value, options),
      setImmediate: (value, options) => this.#wait(-1, value, options),
    }[name];
    if (name !== "setInterval") start[Symbol.for("nodejs.util.promisify.custom")] = promised;
    for (const holder of [globalThis, timers]) {
      this.#replace(holder, name, start);
      this.#replace(holder, name.replace("set", "clear"), (timer) => this.#clear(timer));
    }
    this.#replace(promises, name, promised);
  }

  /** @returns {void} */
  #replaceDate() {
    const Real = Date;
    const members = { __proto__: null, now: () => this.#now, isMock: true, toString: () => Real.toString() };
    const mocked = new Proxy(Real, {
      apply: () => new Real(this.#now).toString(),
      construct: (_, parameters, newTarget) =>
        Reflect.construct(Real, parameters.length > 0 ? parameters : [this.#now], newTarget),
      get: (_, key) => members[key] ?? Real[key],
    });
    this.#replace(globalThis, "Date", mocked);
  }

  /** @param {{apis?: string[], now?: number | Date}} [options] */
  enable({ apis = APIS, now = 0 } = {}) {
    if (this.#undoes !== null) throw invalidState("MockTimers is already enabled!");
    if (typeof now !== "number" && !require("util/types").isDate(now)) refuseType("now", ["number", "Date"], now);
    validateTime(Number(now));
    validateArray(apis, "options.apis");
    for (const name of apis) if (!APIS.includes(name)) refuseValue("options.apis", name, "is not supported");
    if (apis.includes("Date") && Date.isMock) throw invalidState("Date is already being mocked!");
    this.#undoes = [];
    this.#now = Number(now);
    const wait = (delay, options) => this.#wait(Math.max(Number(delay) || 0, 0), undefined, options);
    for (const name of apis) {
      if (name === "Date") this.#replaceDate();
      else if (name === "scheduler.wait") this.#replace(promises.scheduler, "wait", wait);
      else this.#replaceTimer(name);
    }
  }

  /** @param {number} [time] */
  setTime(time = 0) {
    validateTime(time);
    if (this.#undoes === null) throw invalidState("You should enable MockTimers first by calling the .enable function");
    this.#now = time;
  }

  /** @param {number} [milliseconds] */
  tick(milliseconds = 1) {
    validateTime(milliseconds);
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
