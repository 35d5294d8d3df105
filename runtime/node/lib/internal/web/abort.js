// AbortController and AbortSignal.
//
// A timer or a source signal holds the signal that it will abort only weakly, so that signals which nobody can
// observe are collected. Such a signal is held strongly for as long as it has a listener or a follower with one.
"use strict";

const { findState } = require("internal/web/event");
const targets = require("internal/web/event_target");
const interfaces = require("internal/web/interface");
const { refuseType, validateInteger } = require("internal/validate");

const { Event, EventTarget, LISTENERS_CHANGED, defineEventHandler, dispatch, findRegistry } = targets;
const { exposeInterfaces, findBehindProxy, refuseConstruction, refuseReceiver, showInInspect } = interfaces;

/**
 * @typedef {object} SignalState
 * @property {boolean} aborted
 * @property {unknown} reason
 * @property {AbortSignal[]} [sources] For a signal of `any`: those that it follows, none of them made by `any`.
 * @property {Set<Link>} [followers]
 * @property {Link} [link] For a signal of `any` or `timeout`: how others hold it.
 *
 * @typedef {{weak: WeakRef<AbortSignal>, strong?: AbortSignal}} Link
 */

/** @type {WeakMap<object, SignalState>} */
const states = new WeakMap();

/** @type {FinalizationRegistry<() => void>} */
const collected = new FinalizationRegistry((cleanUp) => cleanUp());

/**
 * @param {any} value
 * @returns {SignalState | undefined}
 */
function findSignalState(value) {
  return states.get(value) ?? findBehindProxy(value, findSignalState);
}

/**
 * @param {object} signal
 * @returns {SignalState}
 */
function stateOf(signal) {
  return findSignalState(signal) ?? refuseReceiver("AbortSignal");
}

/** @returns {AbortSignal} */
function createSignal() {
  /** @type {any} */
  const signal = Reflect.construct(EventTarget, [], AbortSignal);
  states.set(signal, { aborted: false, reason: undefined });
  // One signal often serves many operations at once, so many listeners are no sign of a leak.
  /** @type {any} */ (findRegistry(signal)).limit = 0;
  return signal;
}

/**
 * @param {string} message
 * @param {string} name
 * @returns {object}
 */
function exception(message, name) {
  return new (require("internal/web/dom_exception").DOMException)(message, name);
}

/**
 * Marks a signal and its followers as aborted, and only then tells their listeners.
 * @param {AbortSignal} signal
 * @param {unknown} [reason]
 * @returns {AbortSignal}
 */
function abort(signal, reason = undefined) {
  const { aborted, followers = [] } = stateOf(signal);
  if (aborted) return signal;
  if (reason === undefined) reason = exception("This operation was aborted", "AbortError");
  const affected = [signal, ...Array.from(followers, (link) => link.weak.deref() ?? [])].flat();
  for (const each of affected) {
    const state = Object.assign(stateOf(each), { aborted: true, reason });
    if (state.link) unfollow(state.link, state.sources?.map(followersOf) ?? []);
  }
  for (const each of affected) {
    const event = new Event("abort");
    /** @type {any} */ (findState(event)).isTrusted = true;
    dispatch(each, event);
  }
  return signal;
}

/**
 * @param {AbortSignal} source
 * @returns {Set<Link>}
 */
function followersOf(source) {
  return (stateOf(source).followers ??= new Set());
}

/**
 * @param {Link} link
 * @param {Set<Link>[]} lists
 */
function unfollow(link, lists) {
  link.strong = undefined;
  for (const list of lists) list.delete(link);
}

/**
 * In a function of its own, so that the closures cannot see the signal.
 * @param {Link} link
 * @param {Set<Link>} followers The signal's, which the timer keeps: through them, one that has a listener holds it.
 * @param {number} delay
 * @returns {() => void} Stops the timer.
 */
function startTimer(link, followers, delay) {
  const timers = require("timers");
  const expire = () => {
    const signal = link.weak.deref();
    if (signal) abort(signal, exception("The operation was aborted due to timeout", "TimeoutError"));
    followers.clear();
  };
  return timers.clearTimeout.bind(undefined, timers.setTimeout(expire, delay).unref());
}

class AbortSignal extends EventTarget {
  /** Signals come from a controller or from the static methods. */
  constructor() {
    super();
    refuseConstruction();
  }

  /** @returns {boolean} */
  get aborted() {
    return stateOf(this).aborted;
  }

  /** @returns {unknown} */
  get reason() {
    return stateOf(this).reason;
  }

  /** @returns {void} */
  throwIfAborted() {
    const { aborted, reason } = stateOf(this);
    if (aborted) throw reason;
  }

  /**
   * @param {string} type
   * @param {number} count
   */
  [LISTENERS_CHANGED](type, count) {
    const { aborted, link } = stateOf(this);
    if (link && type === "abort") link.strong = count > 0 && !aborted ? this : undefined;
  }

  /**
   * @param {unknown} [reason]
   * @returns {AbortSignal}
   */
  static abort(reason = undefined) {
    return abort(createSignal(), reason);
  }

  /**
   * @param {number} delay
   * @returns {AbortSignal}
   */
  static timeout(delay) {
    validateInteger(delay, "delay", 0, 2 ** 32 - 1);
    const signal = createSignal();
    const link = (stateOf(signal).link = { weak: new WeakRef(signal) });
    collected.register(signal, startTimer(link, followersOf(signal), delay));
    return signal;
  }

  /**
   * @param {Iterable<AbortSignal>} signals
   * @returns {AbortSignal}
   */
  static any(signals) {
    if (typeof signals !== "object" || !signals?.[Symbol.iterator]) refuseType("signals", "a sequence", signals);
    const given = [...signals];
    given.forEach((each, index) => findSignalState(each) ?? refuseType(`signals[${index}]`, "AbortSignal", each));
    const signal = createSignal();
    const over = given.find((each) => stateOf(each).aborted);
    if (over) return abort(signal, stateOf(over).reason);

    const sources = given.flatMap((each) => stateOf(each).sources ?? each);
    const link = { weak: new WeakRef(signal) };
    const lists = sources.map(followersOf);
    Object.assign(stateOf(signal), { sources, link });
    for (const list of lists) list.add(link);
    collected.register(signal, unfollow.bind(undefined, link, lists));
    return signal;
  }
}
defineEventHandler(AbortSignal, "abort");
showInInspect(AbortSignal, ["aborted"]);

class AbortController {
  /** @type {AbortSignal | undefined} */
  #signal;

  /** @returns {AbortSignal} */
  get signal() {
    return (this.#signal ??= createSignal());
  }

  /** @param {unknown} [reason] */
  abort(reason = undefined) {
    abort((this.#signal ??= createSignal()), reason);
  }
}
showInInspect(AbortController, ["signal"]);

module.exports = exposeInterfaces({ AbortController, AbortSignal });
