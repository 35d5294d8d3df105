// The static functions of node:events, which serve both EventEmitter and EventTarget.
// @ts-nocheck
"use strict";

const EventEmitter = require("events");
const { abortedBy } = require("internal/errors");
const { defineLazy } = require("internal/lazy");
const { refuseType, validateAbortSignal, validateFunction } = require("internal/validate");

// An EventTarget has a method under the first symbol that lists a type's listeners, and keeps its limit under the
// second.
const LIST_LISTENERS = Symbol.for("typescope.listEventListeners");
const MAX_LISTENERS = Symbol.for("typescope.maxEventListeners");

/**
 * @param {object} source
 * @returns {boolean}
 */
function isEmitter(source) {
  if (typeof source?.on === "function") return true;
  if (typeof source?.addEventListener !== "function") refuseType("emitter", ["EventEmitter", "EventTarget"], source);
  return false;
}

/**
 * @param {object} source
 * @param {string | symbol} type
 * @param {Function} listener
 * @returns {() => void} Removes it.
 */
function listen(source, type, listener) {
  if (isEmitter(source)) {
    source.on(type, listener);
    return () => source.removeListener(type, listener);
  }
  source.addEventListener(type, listener);
  return () => source.removeEventListener(type, listener);
}

/**
 * Listens for `type`, and for the errors and the abort that end the wait.
 * @param {object} source
 * @param {string | symbol} type
 * @param {AbortSignal | undefined} signal
 * @param {Function} onEvent
 * @param {(error: unknown) => void} onError
 * @returns {(() => void)[]}
 */
function listenUntilFailure(source, type, signal, onEvent, onError) {
  validateAbortSignal(signal, "options.signal");
  if (signal?.aborted) throw abortedBy(signal);
  const removers = [listen(source, type, onEvent)];
  if (type !== "error" && isEmitter(source)) removers.push(listen(source, "error", onError));
  if (signal) removers.push(listen(signal, "abort", () => onError(abortedBy(signal))));
  return removers;
}

/**
 * @param {object} source
 * @param {string | symbol} type
 * @param {{signal?: AbortSignal}} [options]
 * @returns {Promise<unknown[]>}
 */
exports.once = (source, type, options) =>
  new Promise((resolve, reject) => {
    const finish = (settle, value) => {
      for (const remove of removers) remove();
      settle(value);
    };
    const removers = listenUntilFailure(
      source,
      type,
      options?.signal,
      (...values) => finish(resolve, values),
      (error) => finish(reject, error),
    );
  });

/**
 * @param {object} source
 * @param {string | symbol} type
 * @param {{signal?: AbortSignal, close?: string[]}} [options]
 * @returns {AsyncIterableIterator<unknown[]>}
 */
exports.on = (source, type, options = {}) => {
  const unread = [];
  const waiting = [];
  let failure = null;
  let closed = false;

  const serve = () => {
    while (waiting.length > 0 && (unread.length > 0 || closed)) {
      const { resolve, reject } = waiting.shift();
      if (unread.length > 0) {
        resolve({ value: unread.shift(), done: false });
      } else if (failure !== null) {
        reject(failure.error);
        failure = null;
      } else {
        resolve({ value: undefined, done: true });
      }
    }
  };
  const close = () => {
    closed = true;
    for (const remove of removers) remove();
    serve();
  };
  const fail = (error) => {
    failure = { error };
    close();
  };
  const receive = (...values) => {
    unread.push(values);
    serve();
  };
  const removers = listenUntilFailure(source, type, options.signal, receive, fail);
  for (const name of options.close ?? []) removers.push(listen(source, name, close));

  return {
    next: () =>
      new Promise((resolve, reject) => {
        waiting.push({ resolve, reject });
        serve();
      }),
    async return() {
      close();
      return { value: undefined, done: true };
    },
    throw: fail,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
};

/**
 * @param {EventEmitter} emitter
 * @param {string | symbol} type
 * @returns {number}
 */
exports.listenerCount = (emitter, type) =>
  (emitter.listenerCount ?? EventEmitter.prototype.listenerCount).call(emitter, type);

/**
 * @param {object} source
 * @param {string | symbol} type
 * @returns {Function[]}
 */
exports.getEventListeners = (source, type) =>
  isEmitter(source) ? source.listeners(type) : source[LIST_LISTENERS](type);

/**
 * @param {object} source
 * @returns {number}
 */
exports.getMaxListeners = (source) =>
  isEmitter(source) ? source.getMaxListeners() : (source[MAX_LISTENERS] ?? EventEmitter.defaultMaxListeners);

/**
 * @param {number} count
 * @param {...object} sources None sets the default.
 */
exports.setMaxListeners = (count = EventEmitter.defaultMaxListeners, ...sources) => {
  if (sources.length === 0) EventEmitter.defaultMaxListeners = count;
  for (const source of sources) {
    if (isEmitter(source)) source.setMaxListeners(count);
    else source[MAX_LISTENERS] = count;
  }
};

/**
 * @param {AbortSignal} signal
 * @param {Function} listener
 * @returns {Disposable}
 */
exports.addAbortListener = (signal, listener) => {
  validateAbortSignal(signal ?? null, "signal");
  validateFunction(listener, "listener");
  if (signal.aborted) queueMicrotask(() => listener());
  else signal.addEventListener("abort", listener, { once: true });
  return { [Symbol.dispose]: () => signal.removeEventListener("abort", listener) };
};

defineLazy(exports, "EventEmitterAsyncResource", () => {
  const { AsyncResource } = require("async_hooks");
  return class EventEmitterAsyncResource extends EventEmitter {
    /** @param {{name?: string}} [options] */
    constructor(options) {
      super(options);
      this.asyncResource = new AsyncResource(options?.name ?? new.target.name, options);
      this.asyncResource.eventEmitter = this;
    }

    /**
     * @param {...unknown} parameters
     * @returns {boolean}
     */
    emit(...parameters) {
      return this.asyncResource.runInAsyncScope(super.emit, this, ...parameters);
    }

    /** @returns {void} */
    emitDestroy() {
      this.asyncResource.emitDestroy();
    }
  };
});
