// The static functions of node:events, which serve both EventEmitter and EventTarget.
"use strict";

const EventEmitter = /** @type {any} */ (require("events"));
const { abortedBy } = require("internal/errors");
const validate = require("internal/validate");

const { refuseRange, refuseType, validateAbortSignal, validateFunction, validateInteger, validateObject } = validate;

/**
 * @param {any} source
 * @returns {boolean}
 */
function isEmitter(source) {
  if (typeof source?.on === "function") return true;
  if (typeof source?.addEventListener !== "function") refuseType("emitter", ["EventEmitter", "EventTarget"], source);
  return false;
}

/**
 * @param {unknown} source
 * @returns {any} The listeners and the limit of an EventTarget; undefined for anything else.
 */
function findRegistry(source) {
  return source instanceof EventEmitter ? undefined : require("internal/web/event_target").findRegistry(source);
}

/**
 * @param {any} source
 * @param {string | symbol} type
 * @param {Function} listener
 * @param {"on" | "once"} method An emitter may override one and not the other, as tinypool's workers do.
 * @returns {() => void} Removes it.
 */
function listen(source, type, listener, method = "on") {
  if (isEmitter(source)) {
    source[method](type, listener);
    return () => source.removeListener(type, listener);
  }
  source.addEventListener(type, listener, { [require("internal/web/event_target").UNSTOPPABLE]: true });
  return () => source.removeEventListener(type, listener);
}

/**
 * Listens for `type`, and for the errors and the abort that end the wait.
 * @param {any} source
 * @param {string | symbol} type
 * @param {{signal?: AbortSignal}} options
 * @param {(...values: unknown[]) => void} onEvent
 * @param {(error: unknown) => void} onError
 * @param {"on" | "once"} [method]
 * @returns {(() => void)[]}
 */
function listenUntilFailure(source, type, options, onEvent, onError, method) {
  validateObject(options, "options");
  const { signal } = options;
  validateAbortSignal(signal, "options.signal");
  if (signal?.aborted) throw abortedBy(signal);
  const removers = [listen(source, type, onEvent, method)];
  if (type !== "error" && isEmitter(source)) removers.push(listen(source, "error", onError, method));
  if (signal) removers.push(addAbortListener(signal, () => onError(abortedBy(signal)))[Symbol.dispose]);
  return removers;
}

/**
 * @param {any} source
 * @param {string | symbol} type
 * @param {{signal?: AbortSignal}} [options]
 * @returns {Promise<unknown[]>}
 */
function once(source, type, options = {}) {
  return new Promise((resolve, reject) => {
    /** @type {(settle: (value: any) => void, value: unknown) => void} */
    const finish = (settle, value) => {
      for (const remove of removers) remove();
      settle(value);
    };
    /** @type {(...values: unknown[]) => void} */
    const onEvent = (...values) => finish(resolve, values);
    const removers = listenUntilFailure(source, type, options, onEvent, (error) => finish(reject, error), "once");
  });
}

/**
 * Events as an async iterator. The source is paused while more than the high-water mark of them are unread.
 * @param {any} source
 * @param {string | symbol} type
 * @param {any} options
 * @param {(values: unknown[]) => unknown} toItem
 * @returns {AsyncIterableIterator<unknown>}
 */
function iterateEvents(source, type, options, toItem) {
  validateObject(options, "options");
  const high = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
  const low = options.lowWaterMark ?? options.lowWatermark ?? 1;
  validateInteger(high, "options.highWaterMark", 1);
  validateInteger(low, "options.lowWaterMark", 1);

  /** @type {unknown[]} */
  const unread = [];
  /** @type {PromiseWithResolvers<IteratorResult<unknown>>[]} */
  const waiting = [];
  /** @type {{error: unknown} | undefined} */
  let failure;
  let isClosed = false;
  let isPaused = false;

  const serve = () => {
    while (waiting.length > 0 && (unread.length > 0 || isClosed)) {
      const reader = waiting.shift();
      if (unread.length > 0) {
        reader?.resolve({ value: unread.shift(), done: false });
      } else if (failure) {
        reader?.reject(failure.error);
        failure = undefined;
      } else {
        reader?.resolve({ value: undefined, done: true });
      }
    }
    if (isClosed || !(isPaused ? unread.length < low : unread.length > high)) return;
    isPaused = !isPaused;
    if (isPaused) source.pause();
    else source.resume();
  };
  const close = () => {
    isClosed = true;
    for (const remove of removers) remove();
    serve();
  };
  /** @param {unknown} error */
  const fail = (error) => {
    failure = { error };
    close();
  };
  /** @param {...unknown} values */
  const receive = (...values) => {
    unread.push(toItem(values));
    serve();
  };
  const removers = listenUntilFailure(source, type, options, receive, fail);
  for (const name of options.close ?? []) removers.push(listen(source, name, close));

  /** @type {any} */
  const iterator = {
    __proto__: Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}.prototype)),
    next() {
      const reader = Promise.withResolvers();
      waiting.push(reader);
      serve();
      return reader.promise;
    },
    async return() {
      close();
      return { value: undefined, done: true };
    },
    /** @param {unknown} error */
    throw(error) {
      fail(error instanceof Error ? error : refuseType("EventEmitter.AsyncIterator", "Error", error));
    },
    get [Symbol.for("nodejs.watermarkData")]() {
      return Object.defineProperties(
        { low, high },
        { size: { get: () => unread.length }, isPaused: { get: () => isPaused } },
      );
    },
  };
  return iterator;
}

/**
 * @param {any} source
 * @param {string | symbol} type
 * @param {{signal?: AbortSignal, close?: string[], highWaterMark?: number, lowWaterMark?: number}} [options]
 * @returns {AsyncIterableIterator<unknown>}
 */
function on(source, type, options = {}) {
  return iterateEvents(source, type, options, (values) => values);
}

/**
 * @param {any} source
 * @param {string | symbol} type
 * @returns {number}
 */
function listenerCount(source, type) {
  if (typeof source?.listenerCount === "function") return source.listenerCount(type);
  return findRegistry(source)
    ? getEventListeners(source, type).length
    : EventEmitter.prototype.listenerCount.call(source, type);
}

/**
 * @param {any} source
 * @param {string | symbol} type
 * @returns {Function[]}
 */
function getEventListeners(source, type) {
  if (typeof source?.listeners === "function") return source.listeners(type);
  const registry = findRegistry(source) ?? refuseType("emitter", ["EventEmitter", "EventTarget"], source);
  return registry.entries.get(type)?.map((/** @type {any} */ entry) => entry.listener) ?? [];
}

/**
 * @param {any} source
 * @returns {number}
 */
function getMaxListeners(source) {
  const registry = findRegistry(source);
  if (registry) return registry.limit ?? EventEmitter.defaultMaxListeners;
  return source?.getMaxListeners?.() ?? refuseType("emitter", ["EventEmitter", "EventTarget"], source);
}

/**
 * @param {number} count
 * @param {...any} sources None sets the default.
 */
function setMaxListeners(count = EventEmitter.defaultMaxListeners, ...sources) {
  validate.validateNumber(count, "setMaxListeners");
  if (!(count >= 0)) refuseRange("setMaxListeners", ">= 0", count);
  if (sources.length === 0) EventEmitter.defaultMaxListeners = count;
  for (const source of sources) {
    const registry = findRegistry(source);
    if (registry) registry.limit = count;
    else if (typeof source?.setMaxListeners === "function") source.setMaxListeners(count);
    else refuseType("eventTargets", ["EventEmitter", "EventTarget"], source);
  }
}

/**
 * @param {AbortSignal} signal
 * @param {() => void} listener
 * @returns {Disposable}
 */
function addAbortListener(signal, listener) {
  if (signal === undefined) refuseType("signal", "AbortSignal", signal);
  validateAbortSignal(signal, "signal");
  validateFunction(listener, "listener");
  if (signal.aborted) require("internal/ticks").queueMicrotask(() => listener());
  else
    signal.addEventListener("abort", listener, {
      once: true,
      [require("internal/web/event_target").UNSTOPPABLE]: true,
    });
  return { [Symbol.dispose]: () => signal.removeEventListener("abort", listener) };
}

module.exports = {
  addAbortListener,
  getEventListeners,
  getMaxListeners,
  iterateEvents,
  listenerCount,
  on,
  once,
  setMaxListeners,
};
