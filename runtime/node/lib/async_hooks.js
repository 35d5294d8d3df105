// node:async_hooks. Ticks and timers always have ids. Promises get them while a hook is enabled.
"use strict";

const { getContext } = require("native:engine");
const { AsyncLocalStorage, runInContext } = require("internal/async/local_storage");
const { execution } = require("internal/ticks");
const { refuseValue, validateBoolean, validateFunction, validateString } = require("internal/validate");

/** @typedef {{id: number, triggerId: number, resource?: object}} Scope */

const CALLBACK_NAMES = ["init", "before", "after", "destroy", "promiseResolve"];

let hasAsked = false;

/**
 * @param {ErrorConstructor} Base
 * @param {string} code
 * @param {string} message
 * @returns {never}
 */
function refuse(Base, code, message) {
  throw require("internal/errors").codedError(Base, code, message);
}

/**
 * Only a program that asks pays for the scopes of I/O callbacks.
 * @returns {Scope}
 */
function currentScope() {
  if (!hasAsked) require("internal/async/native_callbacks").track();
  hasAsked = true;
  return execution.current;
}

class AsyncResource {
  #context = getContext();
  /** @type {Scope} */
  #scope;

  /**
   * @param {string} type
   * @param {{triggerAsyncId?: number, requireManualDestroy?: boolean} | number} [options]
   */
  constructor(type, options = {}) {
    validateString(type, "type");
    const settings = typeof options === "number" ? { triggerAsyncId: options } : options;
    const { triggerAsyncId: triggerId = execution.current.id, requireManualDestroy } = settings;
    if (!Number.isSafeInteger(triggerId) || triggerId < -1) {
      refuse(RangeError, "ERR_INVALID_ASYNC_ID", `Invalid triggerAsyncId value: ${triggerId}`);
    }
    this.#scope = { id: ++execution.lastId, triggerId, resource: this };
    if (execution.hooks === null) return;
    if (type === "") refuse(TypeError, "ERR_ASYNC_TYPE", `Invalid name for async "type": ${type}`);
    if (!requireManualDestroy) execution.hooks.endWhenCollected(this.#scope);
    execution.hooks.created(this.#scope, type);
  }

  /**
   * @param {Function} action
   * @param {unknown} [receiver]
   * @param {...unknown} parameters
   * @returns {unknown}
   */
  runInAsyncScope(action, receiver, ...parameters) {
    const outer = execution.current;
    execution.current = this.#scope;
    execution.hooks?.entered(this.#scope);
    try {
      return runInContext(this.#context, action, receiver, parameters);
    } finally {
      execution.hooks?.left(this.#scope);
      execution.current = outer;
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
    /** @type {(this: unknown, ...parameters: unknown[]) => unknown} */
    const bound = function (...parameters) {
      return resource.runInAsyncScope(action, receiver === undefined ? this : receiver, ...parameters);
    };
    return Object.defineProperties(bound, {
      length: { value: action.length },
      asyncResource: { value: this, configurable: true, writable: true, enumerable: true },
    });
  }

  /** @returns {this} */
  emitDestroy() {
    execution.hooks?.ended(this.#scope);
    return this;
  }

  /** @returns {number} */
  asyncId() {
    return this.#scope.id;
  }

  /** @returns {number} */
  triggerAsyncId() {
    return this.#scope.triggerId;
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

class AsyncHook {
  #observer;

  /** @param {Record<string, any>} callbacks */
  constructor(callbacks) {
    for (const name of CALLBACK_NAMES) {
      if (callbacks[name] !== undefined && typeof callbacks[name] !== "function") {
        refuse(TypeError, "ERR_ASYNC_CALLBACK", `hook.${name} must be a function`);
      }
    }
    const { init, before, after, destroy, promiseResolve, trackPromises = true } = callbacks;
    validateBoolean(trackPromises, "trackPromises");
    if (!trackPromises && promiseResolve) {
      refuseValue("trackPromises", false, "must not be false when promiseResolve is enabled");
    }
    /** @type {(callback?: Function) => ((scope: Scope) => void) | undefined} */
    const withId = (callback) => callback && ((scope) => callback.call(this, scope.id));
    this.#observer = {
      skipsPromises: !trackPromises,
      /** @type {((scope: Scope, type: string) => void) | undefined} */
      created: init && ((scope, type) => init.call(this, scope.id, type, scope.triggerId, scope.resource ?? scope)),
      entered: withId(before),
      left: withId(after),
      resolved: withId(promiseResolve),
      ended: destroy?.bind(this),
    };
  }

  /** @returns {this} */
  enable() {
    require("internal/async/observers").add(this.#observer);
    return this;
  }

  /** @returns {this} */
  disable() {
    execution.hooks?.remove(this.#observer);
    return this;
  }
}

module.exports = {
  AsyncLocalStorage,
  createHook: (/** @type {Record<string, any>} */ callbacks) => new AsyncHook(callbacks),
  executionAsyncId: () => currentScope().id,
  triggerAsyncId: () => currentScope().triggerId,
  executionAsyncResource: () => currentScope().resource ?? execution.current,
  AsyncResource,
};
