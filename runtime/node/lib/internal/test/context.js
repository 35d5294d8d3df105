// What a test or a suite gets as its argument.
"use strict";

const process = require("process");
const { clearTimeout, setTimeout } = require("timers");
const { readDefinition, validateDelay } = require("internal/test/definition");
const { refuseType, validateFunction, validateInteger, validateObject } = require("internal/validate");

class SuiteContext {
  #test;

  /** @param {any} test */
  constructor(test) {
    this.#test = test;
  }

  /** @returns {AbortSignal} */
  get signal() {
    return this.#test.signal;
  }

  /** @returns {string} */
  get name() {
    return this.#test.name;
  }

  /** @returns {string | undefined} The file that was run, whichever declared the test. */
  get filePath() {
    return this.#test.entryFile;
  }

  /** @returns {string} */
  get fullName() {
    return this.#test.names.join(" > ") || this.#test.name;
  }

  /** @returns {boolean} */
  get passed() {
    return this.#test.hasPassed;
  }

  /** @returns {number} Tests are not run again. */
  get attempt() {
    return 0;
  }

  /** @param {string} message */
  diagnostic(message) {
    this.#test.diagnostics.push(message);
  }
}

class TestContext extends SuiteContext {
  static ONLY_NOTICE = "'only' and 'runOnly' require the --test-only command-line option.";
  #test;
  /** @type {object | undefined} */
  #assertions;

  /** @param {any} test */
  constructor(test) {
    super(test);
    this.#test = test;
  }

  /** @returns {Error | null} */
  get error() {
    return this.#test.error;
  }

  /** @returns {number | undefined} */
  get workerId() {
    return Number(process.env.NODE_TEST_WORKER_ID) || undefined;
  }

  /** @returns {object} Undone when the test ends. */
  get mock() {
    return (this.#test.mocks ??= new (require("internal/test/mock").MockTracker)());
  }

  /** @returns {object} */
  get assert() {
    return (this.#assertions ??= require("internal/test/assertions").assertionsFor(this, () =>
      this.#test.plan?.count(),
    ));
  }

  /**
   * @param {number} count
   * @param {{wait?: boolean | number}} [options]
   */
  plan(count, options = {}) {
    if (this.#test.plan !== undefined) throw new Error("cannot set plan more than once");
    validateInteger(count, "count", 0, 2 ** 32 - 1);
    validateObject(options, "options");
    const { wait = false } = options;
    if (typeof wait === "number") validateDelay(wait, "options.wait");
    else if (typeof wait !== "boolean") refuseType("options.wait", ["boolean", "number"], wait);
    this.#test.plan = new (require("internal/test/plan").Plan)(count, wait);
  }

  /** @param {boolean} isOnly */
  runOnly(isOnly) {
    if (isOnly && !this.#test.harness.settings.obeysOnly) this.diagnostic(TestContext.ONLY_NOTICE);
    this.#test.runsOnly = Boolean(isOnly);
  }

  /** @param {string} [reason] */
  skip(reason) {
    this.#test.skip = reason || true;
  }

  /** @param {string} [reason] */
  todo(reason) {
    this.#test.todo = reason || true;
  }

  /**
   * @param {any} [name]
   * @param {any} [options]
   * @param {any} [fn]
   * @returns {Promise<void>}
   */
  test(name, options, fn) {
    this.#test.plan?.count();
    return this.#test.add(readDefinition(name, options, fn));
  }

  /**
   * Calls `condition` until it no longer throws.
   * @param {() => unknown} condition
   * @param {{interval?: number, timeout?: number}} [options]
   * @returns {Promise<unknown>}
   */
  waitFor(condition, options = {}) {
    validateFunction(condition, "condition");
    validateObject(options, "options");
    const { interval = 50, timeout = 1000 } = options;
    validateDelay(interval, "options.interval");
    validateDelay(timeout, "options.timeout");
    return new Promise((resolve, reject) => {
      /** @type {{cause: unknown} | undefined} */
      let lastFailure;
      /** @type {any} */
      let retry;
      let isLate = false;
      const deadline = setTimeout(() => {
        isLate = true;
        clearTimeout(retry);
        reject(new Error("waitFor() timed out", lastFailure));
      }, timeout);
      const poll = async () => {
        try {
          resolve(await condition());
          clearTimeout(deadline);
        } catch (cause) {
          lastFailure = { cause };
          if (!isLate) retry = setTimeout(poll, interval);
        }
      };
      poll();
    });
  }

  static {
    for (const kind of ["before", "after", "beforeEach", "afterEach"]) {
      /** @type {(this: TestContext, fn: Function, options?: object) => void} */
      const value = function (fn, options) {
        this.#test.addHook(kind, fn, options);
      };
      Object.defineProperty(this.prototype, kind, { value, writable: true, configurable: true });
    }
  }
}

module.exports = { SuiteContext, TestContext };
