// AbortController and AbortSignal.
// @ts-nocheck
"use strict";

const { Event, EventTarget, defineEventHandler } = require("internal/web/event_target");
const { exposeInterfaces, showInInspect } = require("internal/web/interface");
const { validateAbortSignal, validateInteger } = require("internal/validate");

/**
 * Every signal, with its reason once it has one.
 * @type {WeakMap<AbortSignal, {reason: unknown} | null>}
 */
const outcomes = new WeakMap();

/** @returns {AbortSignal} */
function createSignal() {
  const signal = Reflect.construct(EventTarget, [], AbortSignal);
  outcomes.set(signal, null);
  return signal;
}

/**
 * @param {string} message
 * @param {string} name
 * @returns {Error}
 */
function exception(message, name) {
  return new (require("internal/web/dom_exception").DOMException)(message, name);
}

/**
 * @param {AbortSignal} signal
 * @param {unknown} [reason]
 * @returns {AbortSignal}
 */
function abort(signal, reason = exception("This operation was aborted", "AbortError")) {
  if (signal.aborted) return signal;
  outcomes.set(signal, { reason });
  signal.dispatchEvent(new Event("abort"));
  return signal;
}

class AbortSignal extends EventTarget {
  /** Signals come from a controller or from the static methods. */
  constructor() {
    super();
    throw require("internal/errors").codedError(TypeError, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");
  }

  /** @returns {boolean} */
  get aborted() {
    return Boolean(outcomes.get(this));
  }

  /** @returns {unknown} */
  get reason() {
    return outcomes.get(this)?.reason;
  }

  /** @returns {void} */
  throwIfAborted() {
    if (this.aborted) throw this.reason;
  }

  /**
   * @param {unknown} [reason]
   * @returns {AbortSignal}
   */
  static abort(reason) {
    return abort(createSignal(), reason);
  }

  /**
   * @param {number} delay
   * @returns {AbortSignal}
   */
  static timeout(delay) {
    validateInteger(delay, "delay", 0, 2 ** 32 - 1);
    const signal = createSignal();
    require("timers")
      .setTimeout(() => abort(signal, exception("The operation was aborted due to timeout", "TimeoutError")), delay)
      .unref();
    return signal;
  }

  /**
   * @param {Iterable<AbortSignal>} sources
   * @returns {AbortSignal}
   */
  static any(sources) {
    const signal = createSignal();
    for (const source of sources) {
      validateAbortSignal(source ?? null, "signals");
      if (source.aborted) return abort(signal, source.reason);
      source.addEventListener("abort", () => abort(signal, source.reason), { signal });
    }
    return signal;
  }
}
defineEventHandler(AbortSignal, "abort");
showInInspect(AbortSignal, ["aborted"]);

class AbortController {
  #signal = createSignal();

  /** @returns {AbortSignal} */
  get signal() {
    return this.#signal;
  }

  /** @param {unknown} [reason] */
  abort(reason) {
    abort(this.#signal, reason);
  }
}
showInInspect(AbortController, ["signal"]);

module.exports = exposeInterfaces({ AbortController, AbortSignal });
