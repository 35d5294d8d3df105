// EventTarget. There is no tree, so an event only ever reaches its target.
"use strict";

const { CustomEvent, Event, findState } = require("internal/web/event");
const { exposeInterfaces, findBehindProxy, refuseReceiver, showInInspect } = require("internal/web/interface");
const { nextTick } = require("internal/ticks");
const { refuseType, validateAbortSignal } = require("internal/validate");

// An option for the library's own listeners, which `stopImmediatePropagation` must not keep from their cleaning up.
const UNSTOPPABLE = Symbol("unstoppable");
// A subclass may have a method under this key. It is told the type and the new count when listeners come or go.
const LISTENERS_CHANGED = Symbol("listenersChanged");

/**
 * @typedef {object} Entry
 * @property {any} listener
 * @property {boolean} capture
 * @property {boolean} once
 * @property {boolean} passive
 * @property {boolean} isUnstoppable
 * @property {boolean} isRemoved
 * @property {Disposable} [abortWatch]
 *
 * @typedef {object} Registry
 * @property {Map<string, Entry[]>} entries A list is replaced and never changed, so a dispatch needs no copy.
 * @property {number | undefined} limit How many listeners of a type suggest a leak.
 * @property {Set<string>} [warned]
 */

/** @type {(value: any) => Registry | undefined} */
let findRegistry;

/**
 * @param {unknown} target
 * @returns {Registry}
 */
function registryOf(target) {
  return findRegistry(target) ?? refuseReceiver("EventTarget");
}

/**
 * A listener's error does not stop the others: it is an uncaught one.
 * @param {unknown} error
 */
function throwLater(error) {
  nextTick(() => {
    throw error;
  });
}

/**
 * @param {any} target
 * @param {string} type
 * @param {Entry[]} entries
 */
function setEntries(target, type, entries) {
  if (entries.length > 0) registryOf(target).entries.set(type, entries);
  else registryOf(target).entries.delete(type);
  target[LISTENERS_CHANGED]?.(type, entries.length);
}

/**
 * @param {object} target
 * @param {string} type
 * @param {Entry} entry
 */
function remove(target, type, entry) {
  entry.isRemoved = true;
  entry.abortWatch?.[Symbol.dispose]();
  setEntries(
    target,
    type,
    registryOf(target)
      .entries.get(type)
      ?.filter((each) => each !== entry) ?? [],
  );
}

/**
 * @param {object} target
 * @param {string} type
 * @param {number} count
 */
function warnOfLeak(target, type, count) {
  const registry = registryOf(target);
  const limit = registry.limit ?? /** @type {any} */ (require("events")).defaultMaxListeners;
  if (limit === 0 || count <= limit || registry.warned?.has(type)) return;
  (registry.warned ??= new Set()).add(type);
  const shown = require("internal/util/inspect").inspect(target, { depth: -1 });
  const warning = new Error(
    `Possible EventTarget memory leak detected. ${count} ${type} listeners added to ${shown}. ` +
      `MaxListeners is ${limit}. Use events.setMaxListeners() to increase limit`,
  );
  require("process").emitWarning(Object.assign(warning, { name: "MaxListenersExceededWarning", target, type, count }));
}

/**
 * @param {any} options
 * @returns {any} As an object.
 */
function readOptions(options) {
  if (options === undefined || options === null || typeof options === "boolean") return { capture: options };
  return Object(options) === options ? options : refuseType("options", "object", options);
}

/**
 * @param {unknown} listener
 * @returns {boolean} False for null and undefined, which are allowed and do nothing.
 */
function checkListener(listener) {
  if (listener === null || listener === undefined) return false;
  return Object(listener) === listener || refuseType("listener", "EventListener", listener);
}

/**
 * @param {object} target
 * @param {any} event
 * @returns {boolean} False if a listener prevented the default.
 */
function dispatch(target, event) {
  const registry = registryOf(target);
  const state = findState(event) ?? refuseType("event", "Event", event);
  const { type } = state;
  if (state.currentTarget) {
    const message = `The event "${type}" is already being dispatched`;
    throw require("internal/errors").codedError(Error, "ERR_EVENT_RECURSION", message);
  }
  state.target = state.currentTarget = target;
  for (const entry of registry.entries.get(type) ?? []) {
    if (entry.isRemoved || (state.isStopped && !entry.isUnstoppable)) continue;
    if (entry.once) remove(target, type, entry);
    state.isPassive = entry.passive;
    try {
      const { listener } = entry;
      const result = typeof listener === "function" ? listener.call(target, event) : listener.handleEvent?.(event);
      if (typeof result?.then === "function") result.then(undefined, throwLater);
    } catch (error) {
      throwLater(error);
    }
  }
  state.currentTarget = null;
  state.isStopped = state.isPassive = false;
  return !state.defaultPrevented;
}

class EventTarget {
  /** @type {Registry} */
  #registry = { entries: new Map(), limit: undefined };

  static {
    findRegistry = (value) =>
      typeof value === "object" && value !== null && #registry in value
        ? value.#registry
        : findBehindProxy(value, findRegistry);
  }

  /**
   * @param {string} type
   * @param {Function | {handleEvent: Function} | null} listener
   * @param {boolean | {capture?: boolean, once?: boolean, passive?: boolean, signal?: AbortSignal}} [options]
   */
  addEventListener(type, listener, options = undefined) {
    const registry = registryOf(this);
    if (arguments.length < 2) throw require("internal/errors").missingArguments("type", "listener");
    const { capture, once, passive, signal, [UNSTOPPABLE]: isUnstoppable = false } = readOptions(options);
    validateAbortSignal(signal, "options.signal");
    if (!checkListener(listener) || signal?.aborted) return;
    const name = `${type}`;
    const entries = registry.entries.get(name) ?? [];
    if (entries.some((each) => each.listener === listener && each.capture === Boolean(capture))) return;
    /** @type {Entry} */
    const entry = { listener, capture: !!capture, once: !!once, passive: !!passive, isUnstoppable, isRemoved: false };
    if (signal)
      entry.abortWatch = require("internal/event_helpers").addAbortListener(signal, () => remove(this, name, entry));
    setEntries(this, name, [...entries, entry]);
    warnOfLeak(this, name, entries.length + 1);
  }

  /**
   * @param {string} type
   * @param {unknown} listener
   * @param {any} [options]
   */
  removeEventListener(type, listener, options = undefined) {
    const registry = registryOf(this);
    if (arguments.length < 2) throw require("internal/errors").missingArguments("type", "listener");
    if (!checkListener(listener)) return;
    const capture = options === true || Boolean(options?.capture);
    const entry = registry.entries
      .get(`${type}`)
      ?.find((each) => each.listener === listener && each.capture === capture);
    if (entry) remove(this, `${type}`, entry);
  }

  /**
   * @param {Event} event
   * @returns {boolean} False if a listener prevented the default.
   */
  dispatchEvent(event) {
    if (arguments.length === 0) throw require("internal/errors").missingArguments("event");
    return dispatch(this, event);
  }
}
showInInspect(EventTarget, []);

/**
 * Adds a property such as `onabort`.
 * @param {Function} Class
 * @param {string} type
 */
function defineEventHandler(Class, type) {
  /** @type {WeakMap<Registry, Function>} By registry, which a target shares with its proxies. */
  const handlers = new WeakMap();

  /**
   * @this {object}
   * @param {Event} event
   * @returns {unknown}
   */
  function callHandler(event) {
    return handlers.get(registryOf(this))?.call(this, event);
  }

  Object.defineProperty(Class.prototype, `on${type}`, {
    enumerable: true,
    configurable: true,
    get() {
      return handlers.get(registryOf(this)) ?? null;
    },
    set(handler) {
      if (typeof handler === "function") {
        handlers.set(registryOf(this), handler);
        this.addEventListener(type, callHandler);
      } else if (handlers.delete(registryOf(this))) {
        this.removeEventListener(type, callHandler);
      }
    },
  });
}

module.exports = {
  ...exposeInterfaces({ EventTarget }),
  CustomEvent,
  Event,
  LISTENERS_CHANGED,
  UNSTOPPABLE,
  defineEventHandler,
  dispatch,
  findRegistry: (/** @type {unknown} */ value) => findRegistry(value),
};
