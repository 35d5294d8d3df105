// AsyncLocalStorage. The engine carries one value, the context, from where a job or callback is set up to where
// it runs. Here that is a Map from each AsyncLocalStorage to its store, which is copied and never changed.
"use strict";

const { getContext, setContext } = require("native:engine");
const { validateFunction, validateObject } = require("internal/validate");

/** @typedef {Map<object, unknown> | undefined} Context */

/**
 * @param {Context} context
 * @param {Function} action
 * @param {unknown} receiver
 * @param {unknown[]} parameters
 * @returns {unknown}
 */
function runInContext(context, action, receiver, parameters) {
  const outer = getContext();
  setContext(context);
  try {
    return Reflect.apply(action, receiver, parameters);
  } finally {
    setContext(outer);
  }
}

class AsyncLocalStorage {
  #key = {};
  #defaultValue;
  #name;

  /** @param {{defaultValue?: unknown, name?: string}} [options] */
  constructor(options = {}) {
    validateObject(options, "options");
    this.#defaultValue = options.defaultValue;
    this.#name = options.name === undefined ? "" : `${options.name}`;
  }

  /** @returns {string} */
  get name() {
    return this.#name;
  }

  /** @returns {unknown} */
  getStore() {
    const context = getContext();
    const store = context?.get(this.#key);
    return store !== undefined || context?.has(this.#key) ? store : this.#defaultValue;
  }

  /**
   * What `action` enters in other storages lasts beyond it.
   * @param {unknown} store
   * @param {Function} action
   * @param {...unknown} parameters
   * @returns {unknown}
   */
  run(store, action, ...parameters) {
    const outer = getContext();
    const outerStore = this.getStore();
    const inner = new Map(outer).set(this.#key, store);
    setContext(inner);
    try {
      return Reflect.apply(action, null, parameters);
    } finally {
      if (getContext() === inner) setContext(outer);
      else this.enterWith(outerStore);
    }
  }

  /**
   * @param {Function} action
   * @param {...unknown} parameters
   * @returns {unknown}
   */
  exit(action, ...parameters) {
    return this.run(undefined, action, ...parameters);
  }

  /** @param {unknown} store */
  enterWith(store) {
    setContext(new Map(getContext()).set(this.#key, store));
  }

  /**
   * Forgets the store of every context.
   * @returns {void}
   */
  disable() {
    this.#key = {};
  }

  /**
   * @param {Function} action
   * @returns {Function}
   */
  static bind(action) {
    validateFunction(action, "fn");
    return require("async_hooks").AsyncResource.bind(action);
  }

  /** @returns {Function} Runs a function, with the given arguments, in today's context. */
  static snapshot() {
    /** @type {(action: Function, ...parameters: unknown[]) => unknown} */
    const call = (action, ...parameters) => action(...parameters);
    return AsyncLocalStorage.bind(call);
  }
}

module.exports = { AsyncLocalStorage, runInContext };
