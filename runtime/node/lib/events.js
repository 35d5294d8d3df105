// node:events. The fields `_events`, `_eventsCount` and `_maxListeners` are as in Node, since packages reach into them.
"use strict";

const { defineLazyExports } = require("internal/lazy");
const { refuseRange, validateBoolean, validateFunction, validateNumber } = require("internal/validate");

const errorMonitor = Symbol("events.errorMonitor");
const captureRejectionSymbol = Symbol.for("nodejs.rejection");
const CAPTURES = Symbol("kCapture");

/**
 * Any object can be an emitter, since programs mix the methods into their own.
 * @typedef {Record<string | symbol, any>} Emitter
 * @typedef {Function & {listener?: Function}} Listener
 */

let defaultMaxListeners = 10;
/** The emitters that are telling of a rejection now. What their listeners return is not watched, or it could loop. */
const reporting = new Set();

/**
 * @constructor
 * @param {{captureRejections?: boolean}} [options]
 */
function EventEmitter(options) {
  /** @type {any} */ (EventEmitter).init.call(this, options);
}

/**
 * @param {number} count
 * @param {string} name
 */
function validateMaxListeners(count, name) {
  validateNumber(count, name);
  if (!(count >= 0)) refuseRange(name, ">= 0", count);
}

/**
 * @param {Emitter} emitter
 * @param {string | symbol} type
 * @param {Function[] & {warned?: boolean}} listeners
 */
function warnOfLeak(emitter, type, listeners) {
  const limit = shared.getMaxListeners.call(emitter);
  if (limit <= 0 || listeners.length <= limit || listeners.warned) return;
  listeners.warned = true;
  const shown = require("internal/util/inspect").inspect(emitter, { depth: -1 });
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${listeners.length} ${String(type)} listeners added to ${shown}. ` +
      `MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`,
  );
  Object.assign(warning, { name: "MaxListenersExceededWarning", emitter, type, count: listeners.length });
  require("process").emitWarning(warning);
}

/**
 * @param {Emitter} emitter
 * @param {string | symbol} type
 * @param {Listener} listener
 * @param {boolean} atFront
 * @returns {Emitter}
 */
function add(emitter, type, listener, atFront) {
  validateFunction(listener, "listener");
  if (emitter._events === undefined) reset(emitter);
  if (emitter._events.newListener !== undefined) emitter.emit("newListener", type, listener.listener ?? listener);
  const events = emitter._events;
  const existing = events[type];
  if (existing === undefined) {
    events[type] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  const listeners = typeof existing === "function" ? (events[type] = [existing]) : existing;
  if (atFront) listeners.unshift(listener);
  else listeners.push(listener);
  warnOfLeak(emitter, type, listeners);
  return emitter;
}

/** @param {Emitter} emitter */
function reset(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

/**
 * @param {Emitter} emitter
 * @param {string | symbol} type
 * @param {Listener} listener
 * @returns {Function}
 */
function wrapOnce(emitter, type, listener) {
  validateFunction(listener, "listener");
  let fired = false;
  /** @param {...unknown} parameters */
  const wrapper = (...parameters) => {
    if (fired) return undefined;
    fired = true;
    emitter.removeListener(type, wrapper);
    return Reflect.apply(listener, emitter, parameters);
  };
  wrapper.listener = listener;
  return wrapper;
}

/**
 * @param {Emitter} emitter
 * @param {string | symbol} type
 * @returns {Listener[]} A copy.
 */
function listenersOf(emitter, type) {
  const existing = emitter._events?.[type];
  if (existing === undefined) return [];
  return typeof existing === "function" ? [existing] : existing.slice();
}

/**
 * @param {Emitter} emitter
 * @param {Listener} listener
 * @param {string | symbol} type
 * @param {unknown[]} parameters
 */
function deliver(emitter, listener, type, parameters) {
  const result = Reflect.apply(listener, emitter, parameters);
  if (result !== undefined && emitter[CAPTURES] && !reporting.has(emitter))
    watchResult(emitter, result, [type, ...parameters]);
}

/**
 * @param {Emitter} emitter
 * @param {any} result What a listener returned.
 * @param {unknown[]} event Its name and its arguments.
 */
function watchResult(emitter, result, event) {
  /** @param {unknown} reason */
  function report(reason) {
    const handler = emitter[captureRejectionSymbol];
    if (typeof handler === "function") return void Reflect.apply(handler, emitter, [reason, ...event]);
    reporting.add(emitter);
    try {
      emitter.emit("error", reason);
    } finally {
      reporting.delete(emitter);
    }
  }
  // On a later tick, an 'error' that nobody hears is an uncaught exception and not one more rejection.
  const reportSoon = (/** @type {unknown} */ reason) => require("process").nextTick(report, reason);
  try {
    const { then } = Object(result);
    if (typeof then === "function") Reflect.apply(then, result, [undefined, reportSoon]);
  } catch (error) {
    emitter.emit("error", error);
  }
}

/**
 * @param {unknown} value
 * @returns {unknown} The value itself, if its own way of being inspected fails.
 */
function describe(value) {
  try {
    return require("internal/util/inspect").inspect(value);
  } catch {
    return value;
  }
}

/**
 * @param {unknown} context What came with an 'error' event that has no listener.
 * @returns {never}
 */
function throwUnheard(context) {
  if (context instanceof Error) throw context;
  const { codedError } = require("internal/errors");
  throw Object.assign(codedError(Error, "ERR_UNHANDLED_ERROR", `Unhandled error. (${describe(context)})`), { context });
}

/**
 * @param {Emitter} emitter
 * @returns {boolean} False also for a table that comes from a prototype made by `new EventEmitter()`.
 */
function hasOwnTable(emitter) {
  return emitter._events !== undefined && emitter._events !== Object.getPrototypeOf(emitter)._events;
}

/** @type {Emitter} */
const shared = EventEmitter.prototype;

/** @type {Emitter} */
const methods = {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,

  /**
   * @param {number} count
   * @returns {Emitter}
   */
  setMaxListeners(count) {
    validateMaxListeners(count, "setMaxListeners");
    this._maxListeners = count;
    return this;
  },

  /** @returns {number} */
  getMaxListeners() {
    return this._maxListeners ?? defaultMaxListeners;
  },

  /**
   * @param {string | symbol} type
   * @param {...unknown} parameters
   * @returns {boolean} Whether it had listeners.
   */
  emit(type, ...parameters) {
    if (type === "error" && this._events?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...parameters);
    const existing = this._events?.[type];
    if (existing === undefined) {
      if (type === "error") throwUnheard(parameters[0]);
      return false;
    }
    if (typeof existing === "function") {
      deliver(this, existing, type, parameters);
    } else {
      const listeners = existing.slice();
      for (let index = 0; index < listeners.length; index++) deliver(this, listeners[index], type, parameters);
    }
    return true;
  },

  /**
   * @param {string | symbol} type
   * @param {Listener} listener
   * @returns {Emitter}
   */
  addListener(type, listener) {
    return add(this, type, listener, false);
  },

  /**
   * @param {string | symbol} type
   * @param {Listener} listener
   * @returns {Emitter}
   */
  prependListener(type, listener) {
    return add(this, type, listener, true);
  },

  /**
   * @param {string | symbol} type
   * @param {Listener} listener
   * @returns {Emitter}
   */
  once(type, listener) {
    this.on(type, wrapOnce(this, type, listener));
    return this;
  },

  /**
   * @param {string | symbol} type
   * @param {Listener} listener
   * @returns {Emitter}
   */
  prependOnceListener(type, listener) {
    this.prependListener(type, wrapOnce(this, type, listener));
    return this;
  },

  /**
   * @param {string | symbol} type
   * @param {Listener} listener
   * @returns {Emitter}
   */
  removeListener(type, listener) {
    validateFunction(listener, "listener");
    const events = this._events;
    const existing = events?.[type];
    if (existing === undefined) return this;
    /** @type {Listener[]} */
    const listeners = typeof existing === "function" ? [existing] : existing;
    const index = listeners.findLastIndex((each) => each === listener || each.listener === listener);
    if (index < 0) return this;
    listeners.splice(index, 1);
    if (listeners.length === 1) {
      events[type] = listeners[0];
    } else if (listeners.length === 0) {
      delete events[type];
      this._eventsCount--;
    }
    if (events.removeListener !== undefined) this.emit("removeListener", type, listener.listener ?? listener);
    return this;
  },

  /**
   * @param {...(string | symbol)} types One, or none for all.
   * @returns {Emitter}
   */
  removeAllListeners(...types) {
    if (types.length === 0) {
      // Listeners of 'removeListener' hear of the others, and so go last.
      types = Reflect.ownKeys(this._events ?? {}).filter((type) => type !== "removeListener");
      types.push("removeListener");
    }
    for (const type of types) {
      for (const listener of listenersOf(this, type).reverse()) this.removeListener(type, listener);
    }
    return this;
  },

  /**
   * @param {string | symbol} type
   * @returns {Function[]}
   */
  listeners(type) {
    return listenersOf(this, type).map((listener) => listener.listener ?? listener);
  },

  /**
   * @param {string | symbol} type
   * @returns {Function[]} With the wrappers that `once` made.
   */
  rawListeners(type) {
    return listenersOf(this, type);
  },

  /**
   * @param {string | symbol} type
   * @param {Function} [listener]
   * @returns {number}
   */
  listenerCount(type, listener) {
    if (listener)
      return listenersOf(this, type).filter((each) => each === listener || each.listener === listener).length;
    const existing = this._events?.[type];
    if (existing === undefined) return 0;
    return typeof existing === "function" ? 1 : existing.length;
  },

  /** @returns {(string | symbol)[]} */
  eventNames() {
    return this._eventsCount > 0 ? Reflect.ownKeys(this._events) : [];
  },
};
Object.assign(shared, methods, { on: methods.addListener, off: methods.removeListener });

module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  errorMonitor,
  captureRejectionSymbol,
  usingDomains: false,

  /**
   * @this {Emitter}
   * @param {{captureRejections?: boolean}} [options]
   */
  init(options) {
    const captures = options?.captureRejections || shared[CAPTURES];
    validateBoolean(captures, "options.captureRejections");
    if (!hasOwnTable(this)) reset(this);
    this._maxListeners ||= undefined; // An own field from the start, so that setting a limit changes no shape.
    this[CAPTURES] = captures;
  },
});
Object.defineProperty(EventEmitter.prototype, CAPTURES, { value: false, writable: true });
Object.defineProperties(EventEmitter, {
  captureRejections: {
    enumerable: true,
    get: () => shared[CAPTURES],
    set(value) {
      validateBoolean(value, "EventEmitter.captureRejections");
      shared[CAPTURES] = value;
    },
  },
  defaultMaxListeners: {
    enumerable: true,
    get: () => defaultMaxListeners,
    set(count) {
      validateMaxListeners(count, "defaultMaxListeners");
      defaultMaxListeners = count;
    },
  },
});
defineLazyExports(EventEmitter, "internal/event_helpers", [
  "once",
  "on",
  "listenerCount",
  "getEventListeners",
  "getMaxListeners",
  "setMaxListeners",
  "addAbortListener",
]);
defineLazyExports(EventEmitter, "internal/event_resource", ["EventEmitterAsyncResource"]);
