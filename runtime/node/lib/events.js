// node:events. The fields `_events`, `_eventsCount` and `_maxListeners` are as in Node, since packages reach into them.
// @ts-nocheck
"use strict";

const { defineLazyExports } = require("internal/lazy");
const { refuseRange, validateBoolean, validateFunction, validateNumber } = require("internal/validate");

const errorMonitor = Symbol("events.errorMonitor");
const captureRejectionSymbol = Symbol.for("nodejs.rejection");
const CAPTURES = Symbol("kCapture");

let defaultMaxListeners = 10;

/**
 * @constructor
 * @param {{captureRejections?: boolean}} [options]
 */
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

/**
 * @param {unknown} count
 * @param {string} name
 */
function validateMaxListeners(count, name) {
  validateNumber(count, name);
  if (!(count >= 0)) refuseRange(name, ">= 0", count);
}

/**
 * @param {EventEmitter} emitter
 * @param {string | symbol} type
 * @param {Function[]} listeners
 */
function warnOfLeak(emitter, type, listeners) {
  const limit = EventEmitter.prototype.getMaxListeners.call(emitter);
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
 * @param {EventEmitter} emitter
 * @param {string | symbol} type
 * @param {Function} listener
 * @param {boolean} atFront
 * @returns {EventEmitter}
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

/** @param {EventEmitter} emitter */
function reset(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

/**
 * @param {EventEmitter} emitter
 * @param {string | symbol} type
 * @param {Function} listener
 * @returns {Function}
 */
function wrapOnce(emitter, type, listener) {
  validateFunction(listener, "listener");
  let fired = false;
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
 * @param {EventEmitter} emitter
 * @param {string | symbol} type
 * @returns {Function[]} A copy.
 */
function listenersOf(emitter, type) {
  const existing = emitter._events?.[type];
  if (existing === undefined) return [];
  return typeof existing === "function" ? [existing] : existing.slice();
}

/**
 * @param {EventEmitter} emitter
 * @param {Function} listener
 * @param {string | symbol} type
 * @param {unknown[]} parameters
 */
function deliver(emitter, listener, type, parameters) {
  const result = Reflect.apply(listener, emitter, parameters);
  if (result !== undefined && emitter[CAPTURES]) captureRejection(emitter, result, type, parameters);
}

/**
 * @param {EventEmitter} emitter
 * @param {any} result What a listener returned.
 * @param {string | symbol} type
 * @param {unknown[]} parameters
 */
function captureRejection(emitter, result, type, parameters) {
  const onRejected = (error) => require("process").nextTick(emitRejection, emitter, error, type, parameters);
  try {
    const then = result?.then;
    if (typeof then === "function") then.call(result, undefined, onRejected);
  } catch (error) {
    emitter.emit("error", error);
  }
}

/**
 * @param {EventEmitter} emitter
 * @param {unknown} error
 * @param {string | symbol} type
 * @param {unknown[]} parameters
 */
function emitRejection(emitter, error, type, parameters) {
  if (typeof emitter[captureRejectionSymbol] === "function")
    return void emitter[captureRejectionSymbol](error, type, ...parameters);
  emitter[CAPTURES] = false; // An 'error' listener that rejects must not loop.
  try {
    emitter.emit("error", error);
  } finally {
    emitter[CAPTURES] = true;
  }
}

/**
 * @param {unknown} error
 * @returns {Error} What to throw for an 'error' event that has no listener.
 */
function unhandledError(error) {
  if (error instanceof Error) return error;
  let shown;
  try {
    shown = require("internal/util/inspect").inspect(error);
  } catch {
    shown = error;
  }
  const wrapped = require("internal/errors").codedError(Error, "ERR_UNHANDLED_ERROR", `Unhandled error. (${shown})`);
  wrapped.context = error;
  return wrapped;
}

Object.assign(EventEmitter.prototype, {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,

  /**
   * @param {number} count
   * @returns {this}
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
      if (type === "error") throw unhandledError(parameters[0]);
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
   * @param {Function} listener
   * @returns {this}
   */
  addListener(type, listener) {
    return add(this, type, listener, false);
  },

  /**
   * @param {string | symbol} type
   * @param {Function} listener
   * @returns {this}
   */
  prependListener(type, listener) {
    return add(this, type, listener, true);
  },

  /**
   * @param {string | symbol} type
   * @param {Function} listener
   * @returns {this}
   */
  once(type, listener) {
    this.on(type, wrapOnce(this, type, listener));
    return this;
  },

  /**
   * @param {string | symbol} type
   * @param {Function} listener
   * @returns {this}
   */
  prependOnceListener(type, listener) {
    this.prependListener(type, wrapOnce(this, type, listener));
    return this;
  },

  /**
   * @param {string | symbol} type
   * @param {Function} listener
   * @returns {this}
   */
  removeListener(type, listener) {
    validateFunction(listener, "listener");
    const events = this._events;
    const existing = events?.[type];
    if (existing === undefined) return this;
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
   * @returns {this}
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
});
EventEmitter.prototype.on = EventEmitter.prototype.addListener;
EventEmitter.prototype.off = EventEmitter.prototype.removeListener;

module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  errorMonitor,
  captureRejectionSymbol,
  usingDomains: false,

  /**
   * @this {EventEmitter}
   * @param {{captureRejections?: boolean}} [options]
   */
  init(options) {
    if (this._events === undefined || this._events === Object.getPrototypeOf(this)._events) reset(this);
    this._maxListeners = this._maxListeners || undefined;
    if (options?.captureRejections) validateBoolean(options.captureRejections, "options.captureRejections");
    this[CAPTURES] = options?.captureRejections || EventEmitter.prototype[CAPTURES];
  },
});
Object.defineProperty(EventEmitter.prototype, CAPTURES, { value: false, writable: true });
Object.defineProperties(EventEmitter, {
  captureRejections: {
    enumerable: true,
    get: () => EventEmitter.prototype[CAPTURES],
    set(value) {
      validateBoolean(value, "EventEmitter.captureRejections");
      EventEmitter.prototype[CAPTURES] = value;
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
