// assert.CallTracker, which is deprecated in favour of the mocks of node:test.
"use strict";

const process = require("process");
const { AssertionError } = require("internal/assert/assertion_error");
const { codedError } = require("internal/errors");
const { refuseValue, validateFunction, validateInteger } = require("internal/validate");

/** @typedef {{name: string, expected: number, stack: Error, calls: object[]}} Expectation */

class CallTracker {
  /** @type {Map<unknown, Expectation>} */
  #expectations = new Map();

  /**
   * @param {unknown} tracked
   * @returns {Expectation}
   */
  #find(tracked) {
    return this.#expectations.get(tracked) ?? refuseValue("tracked", tracked, "is not a tracked function");
  }

  /**
   * @param {any} [original]
   * @param {number} [expected]
   * @returns {Function}
   */
  calls(original = () => {}, expected = 1) {
    if (process._exiting)
      throw codedError(Error, "ERR_UNAVAILABLE_DURING_EXIT", "Cannot call function in process exit handler");
    if (typeof original === "number") return this.calls(undefined, original);
    validateInteger(expected, "expected", 1, 2 ** 32 - 1);
    validateFunction(original, "fn");
    /** @type {Expectation} */
    const expectation = { name: original.name || "calls", expected, stack: new Error(), calls: [] };
    /** @type {ProxyHandler<Function>} */
    const handler = Object.create(null);
    handler.apply = (target, thisArg, values) => {
      expectation.calls.push(Object.freeze({ thisArg, arguments: Object.freeze(values.slice()) }));
      return Reflect.apply(target, thisArg, values);
    };
    const tracked = new Proxy(original, handler);
    this.#expectations.set(tracked, expectation);
    return tracked;
  }

  /**
   * @param {Function} tracked
   * @returns {readonly object[]}
   */
  getCalls(tracked) {
    return Object.freeze(this.#find(tracked).calls.slice());
  }

  /** @param {Function} [tracked] None resets all. */
  reset(tracked) {
    for (const each of tracked === undefined ? this.#expectations.values() : [this.#find(tracked)]) each.calls = [];
  }

  /** @returns {{message: string}[]} */
  report() {
    const unmet = [...this.#expectations.values()].filter(({ calls, expected }) => calls.length !== expected);
    return unmet.map(({ name, expected, stack, calls: { length: actual } }) => {
      const message =
        `Expected the ${name} function to be executed ${expected} time(s) ` + `but was executed ${actual} time(s).`;
      return { message, actual, expected, operator: name, stack };
    });
  }

  /** @returns {void} */
  verify() {
    const details = this.report();
    if (details.length === 0) return;
    const message =
      details.length === 1 ? details[0].message : "Functions were not called the expected number of times";
    throw Object.assign(new AssertionError({ message }), { details });
  }
}

exports.CallTracker = require("util").deprecate(CallTracker, "assert.CallTracker is deprecated.", "DEP0173");
