// Event and EventTarget. There is no tree, so an event only ever reaches its target.
// @ts-nocheck
"use strict";

const { elapsed } = require("native:process");
const { exposeInterfaces, showInInspect } = require("internal/web/interface");
const { defineHidden } = require("internal/lazy");
const { nextTick } = require("internal/ticks");
const { refuseType } = require("internal/validate");

const STATE = Symbol("state");
const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

/**
 * @param {Function} Class
 * @param {string[]} keys Fields of an event's state.
 */
function defineStateGetters(Class, keys) {
  for (const key of keys) {
    Object.defineProperty(Class.prototype, key, {
      enumerable: true,
      configurable: true,
      get() {
        return this[STATE][key];
      },
    });
  }
}

class Event {
  /**
   * @param {string} type
   * @param {{bubbles?: boolean, cancelable?: boolean, composed?: boolean}} [options]
   */
  constructor(type, options) {
    if (arguments.length === 0) throw require("internal/errors").missingArguments("type");
    defineHidden(this, STATE, {
      type: `${type}`,
      bubbles: Boolean(options?.bubbles),
      cancelable: Boolean(options?.cancelable),
      composed: Boolean(options?.composed),
      timeStamp: elapsed(),
      target: null,
      currentTarget: null,
      eventPhase: PHASES.NONE,
      defaultPrevented: false,
      cancelBubble: false,
      isTrusted: false,
      isStopped: false,
    });
  }

  /** @returns {void} */
  preventDefault() {
    this[STATE].defaultPrevented = this[STATE].cancelable;
  }

  /** @returns {void} */
  stopPropagation() {
    this[STATE].cancelBubble = true;
  }

  /** @returns {void} */
  stopImmediatePropagation() {
    Object.assign(this[STATE], { cancelBubble: true, isStopped: true });
  }

  /** @returns {EventTarget[]} */
  composedPath() {
    return this.currentTarget ? [this.currentTarget] : [];
  }
}
Object.assign(Event, PHASES);
defineStateGetters(Event, [
  "type",
  "bubbles",
  "cancelable",
  "composed",
  "timeStamp",
  "target",
  "currentTarget",
  "eventPhase",
  "defaultPrevented",
  "cancelBubble",
  "isTrusted",
]);
showInInspect(Event, ["type", "defaultPrevented", "cancelable", "timeStamp"]);

class CustomEvent extends Event {
  /**
   * @param {string} type
   * @param {{detail?: unknown}} [options]
   */
  constructor(type, options) {
    super(type, options);
    this[STATE].detail = options?.detail ?? null;
  }
}
defineStateGetters(CustomEvent, ["detail"]);

class MessageEvent extends Event {
  /**
   * @param {string} type
   * @param {{data?: unknown}} [options]
   */
  constructor(type, options) {
    super(type, options);
    this[STATE].data = options && "data" in options ? options.data : null;
  }
}
defineStateGetters(MessageEvent, ["data"]);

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
 * @param {boolean | {capture?: boolean} | undefined} options
 * @returns {boolean}
 */
function captures(options) {
  return options === true || Boolean(options?.capture);
}

class EventTarget {
  /** @type {Map<string, Set<{listener: any, capture: boolean, once: boolean}>>} */
  #listeners = new Map();

  /**
   * @param {string} type
   * @param {unknown} listener
   * @param {boolean} capture
   * @returns {object | undefined}
   */
  #find(type, listener, capture) {
    for (const entry of this.#listeners.get(type) ?? [])
      if (entry.listener === listener && entry.capture === capture) return entry;
    return undefined;
  }

  /**
   * @param {string} type
   * @param {Function | {handleEvent: Function} | null} listener
   * @param {boolean | {capture?: boolean, once?: boolean, signal?: AbortSignal}} [options]
   */
  addEventListener(type, listener, options) {
    if (listener === null || listener === undefined || options?.signal?.aborted) return;
    if (Object(listener) !== listener) refuseType("listener", "EventListener", listener);
    const name = `${type}`;
    if (this.#find(name, listener, captures(options))) return;
    if (!this.#listeners.has(name)) this.#listeners.set(name, new Set());
    this.#listeners.get(name).add({ listener, capture: captures(options), once: Boolean(options?.once) });
    options?.signal?.addEventListener("abort", () => this.removeEventListener(name, listener, options), { once: true });
  }

  /**
   * @param {string} type
   * @param {unknown} listener
   * @param {boolean | {capture?: boolean}} [options]
   */
  removeEventListener(type, listener, options) {
    this.#listeners.get(`${type}`)?.delete(this.#find(`${type}`, listener, captures(options)));
  }

  /**
   * @param {Event} event
   * @returns {boolean} False if a listener prevented the default.
   */
  dispatchEvent(event) {
    const state = event?.[STATE] ?? refuseType("event", "Event", event);
    if (state.currentTarget)
      throw require("internal/errors").codedError(
        Error,
        "ERR_EVENT_RECURSION",
        `The event "${state.type}" is already being dispatched`,
      );
    Object.assign(state, { target: this, currentTarget: this, eventPhase: PHASES.AT_TARGET });
    const entries = this.#listeners.get(state.type);
    for (const entry of [...(entries ?? [])]) {
      if (state.isStopped || !(entry.once ? entries.delete(entry) : entries.has(entry))) continue;
      try {
        const { listener } = entry;
        const result = typeof listener === "function" ? listener.call(this, event) : listener.handleEvent?.(event);
        result?.then?.(undefined, throwLater);
      } catch (error) {
        throwLater(error);
      }
    }
    Object.assign(state, { currentTarget: null, eventPhase: PHASES.NONE, isStopped: false });
    return !state.defaultPrevented;
  }

  /**
   * For events.getEventListeners.
   * @param {string} type
   * @returns {unknown[]}
   */
  [Symbol.for("typescope.listEventListeners")](type) {
    return Array.from(this.#listeners.get(type) ?? [], (entry) => entry.listener);
  }
}

/**
 * Adds a property such as `onabort`.
 * @param {Function} Class
 * @param {string} type
 */
function defineEventHandler(Class, type) {
  const handlers = new WeakMap();
  Object.defineProperty(Class.prototype, `on${type}`, {
    enumerable: true,
    configurable: true,
    get() {
      return handlers.get(this) ?? null;
    },
    set(handler) {
      if (!handlers.has(this)) this.addEventListener(type, (event) => handlers.get(this)?.call(this, event));
      handlers.set(this, typeof handler === "function" ? handler : null);
    },
  });
}

module.exports = { ...exposeInterfaces({ CustomEvent, Event, EventTarget, MessageEvent }), defineEventHandler };
