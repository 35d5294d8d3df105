// node:async_hooks. The engine carries one value, the context, from where a job or callback is set up to where
// it runs. Here that is a Map from each AsyncLocalStorage to its store, which is copied and never changed.
// @ts-nocheck
"use strict";

const { getContext, setContext } = require("native:engine");
const { validateFunction, validateString } = require("internal/validate");

/** @typedef {Map<object, unknown> | undefined} Context */

const ROOT_RESOURCE = {};
let current = { resource: ROOT_RESOURCE, id: 1, triggerId: 0 };
let lastId = 1;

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

class AsyncResource {
  #context = getContext();
  #execution;

  /**
   * @param {string} type
   * @param {{triggerAsyncId?: number} | number} [options]
   */
  constructor(type, options) {
    validateString(type, "type");
    const triggerId = (typeof options === "number" ? options : options?.triggerAsyncId) ?? current.id;
    this.#execution = { resource: this, id: ++lastId, triggerId };
  }

  /**
   * @param {Function} action
   * @param {unknown} [receiver]
   * @param {...unknown} parameters
   * @returns {unknown}
   */
  runInAsyncScope(action, receiver, ...parameters) {
    const outer = current;
    current = this.#execution;
    try {
      return runInContext(this.#context, action, receiver, parameters);
    } finally {
      current = outer;
    }
  }

  /**
   * @param {Function} action
   * @param {unknown} [receiver]
   * @returns {Function}
   */
  bind(action, receiver) {
    validateFunction(action, "fn");
    const resource = this;
    const bound = function (...parameters) {
      return resource.runInAsyncScope(action, receiver ?? this, ...parameters);
    };
    return Object.defineProperties(bound, { length: { value: action.length }, asyncResource: { value: this } });
  }

  /**
   * No hook can be listening: see createHook.
   * @returns {this}
   */
  emitDestroy() {
    return this;
  }

  /** @returns {number} */
  asyncId() {
    return this.#execution.id;
  }

  /** @returns {number} */
  triggerAsyncId() {
    return this.#execution.triggerId;
  }

  /**
   * @param {Function} action
   * @param {string} [type]
   * @param {unknown} [receiver]
   * @returns {Function}
   */
  static bind(action, type, receiver) {
    return new AsyncResource(type || action?.name || "bound-anonymous-fn").bind(action, receiver);
  }
}

class AsyncLocalStorage {
  #key = {};

  /**
   * @param {unknown} store
   * @returns {Context}
   */
  #contextWith(store) {
    return new Map(getContext()).set(this.#key, store);
  }

  /** @returns {unknown} */
  getStore() {
    return getContext()?.get(this.#key);
  }

  /**
   * @param {unknown} store
   * @param {Function} action
   * @param {...unknown} parameters
   * @returns {unknown}
   */
  run(store, action, ...parameters) {
    return runInContext(this.#contextWith(store), action, null, parameters);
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
    setContext(this.#contextWith(store));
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
    return AsyncResource.bind(action);
  }

  /** @returns {(action: Function, ...parameters: unknown[]) => unknown} */
  static snapshot() {
    return AsyncResource.bind((action, ...parameters) => action(...parameters));
  }
}

/**
 * Packages make a hook as they load and seldom enable it, so only that fails.
 * @returns {object}
 */
function createHook() {
  return {
    enable() {
      throw require("internal/errors").notSupported("async_hooks.createHook");
    },
    disable() {
      return this;
    },
  };
}

module.exports = {
  AsyncLocalStorage,
  AsyncResource,
  createHook,
  executionAsyncId: () => current.id,
  triggerAsyncId: () => current.triggerId,
  executionAsyncResource: () => current.resource,
};
