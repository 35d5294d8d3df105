// t.assert: the functions of node:assert, the snapshots and the program's own, each counted towards the plan.
"use strict";

const { validateFunction, validateString } = require("internal/validate");

/** @type {Map<string, Function>} */
const registered = new Map();

/**
 * @param {string} name
 * @param {Function} fn It gets the test's context as `this`.
 */
function register(name, fn) {
  validateString(name, "name");
  validateFunction(fn, "fn");
  registered.set(name, fn);
}

/**
 * @param {any} context
 * @param {() => void} count
 * @returns {object}
 */
function assertionsFor(context, count) {
  /** @type {any} */
  const assert = require("assert");
  /** @type {Record<string, Function>} */
  const assertions = Object.create(null);
  /** @type {(name: string, call: (values: unknown[]) => unknown) => void} */
  const add = (name, call) => {
    assertions[name] = (/** @type {unknown[]} */ ...values) => {
      count();
      return call(values);
    };
  };
  for (const name of Object.keys(assert)) {
    const isAssertion = /^[a-z]/.test(name) && name !== "strict" && typeof assert[name] === "function";
    if (isAssertion) add(name, (values) => assert[name](...values));
  }
  for (const name of /** @type {const} */ (["snapshot", "fileSnapshot"])) {
    add(name, (values) => Reflect.apply(require("internal/test/snapshots")[name], undefined, [context, ...values]));
  }
  for (const [name, fn] of registered) add(name, (values) => fn.apply(context, values));
  return assertions;
}

module.exports = { assertionsFor, register };
