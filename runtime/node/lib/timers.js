// node:timers. All timeouts share one libuv timer, which is set for the earliest in a binary heap.
"use strict";

const native = require("native:timers");
const { captureContext, setContext } = require("native:engine");
const { execution, runPending } = require("internal/ticks");
const { defineHidden, defineLazy } = require("internal/lazy");
const { validateFunction } = require("internal/validate");

const LONGEST_DELAY = 2 ** 31 - 1;
const STATE = Symbol("state");
const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");

/**
 * A timeout's place in the heap, which is also its Scope for async_hooks.
 * @typedef {object} Entry
 * @property {any} resource The Timeout.
 * @property {number} id
 * @property {number} triggerId
 * @property {number} due
 * @property {number} order
 * @property {number} position In the heap, or -1.
 * @property {boolean} isRefed
 * @property {unknown} context
 */

/** @type {Entry[]} */
const heap = [];
/** @type {Map<number, Timeout>} */
const timersById = new Map();
/** @type {Set<string>} */
const warningsGiven = new Set();
/** @type {Entry | null} */
let runningEntry = null;
let sequence = 0;
let refedTimerCount = 0;

/**
 * @param {any} timer A Timeout or an Immediate.
 * @returns {any}
 */
function stateOf(timer) {
  return timer[STATE];
}

/**
 * @param {Entry} a
 * @param {Entry} b
 * @returns {boolean}
 */
function precedes(a, b) {
  return a.due < b.due || (a.due === b.due && a.order < b.order);
}

/**
 * Moves `entry` from the hole at `position` to where it belongs.
 * @param {Entry} entry
 * @param {number} position
 */
function settle(entry, position) {
  for (;;) {
    let next = (position - 1) >> 1;
    if (position === 0 || !precedes(entry, heap[next])) {
      next = 2 * position + 1;
      if (next + 1 < heap.length && precedes(heap[next + 1], heap[next])) next++;
      if (next >= heap.length || !precedes(heap[next], entry)) break;
    }
    heap[position] = heap[next];
    heap[position].position = position;
    position = next;
  }
  heap[position] = entry;
  entry.position = position;
}

/** @returns {void} */
function armTimer() {
  native.setTimer(heap.length > 0 ? heap[0].due : -1, refedTimerCount > 0);
}

/** @param {Entry} entry */
function unschedule(entry) {
  if (entry.position < 0) return;
  const last = /** @type {Entry} */ (heap.pop());
  if (last !== entry) settle(last, entry.position);
  entry.position = -1;
  if (entry.isRefed) refedTimerCount--;
}

/**
 * @param {Entry} entry
 * @param {number} start
 */
function schedule(entry, start) {
  unschedule(entry);
  entry.resource._idleStart = start;
  entry.resource._destroyed = false;
  entry.due = start + Math.trunc(entry.resource._idleTimeout);
  entry.order = ++sequence;
  settle(entry, heap.push(entry) - 1);
  if (entry.isRefed) refedTimerCount++;
  armTimer();
}

/**
 * @param {Entry} entry
 * @param {boolean} isRefed
 */
function setTimerRefed(entry, isRefed) {
  if (entry === undefined) return; // The method was called on something else.
  if (entry.position >= 0 && isRefed !== entry.isRefed) refedTimerCount += isRefed ? 1 : -1;
  entry.isRefed = isRefed;
  armTimer();
}

/**
 * @param {string} name
 * @param {string} complaint
 */
function warnOfDelay(name, complaint) {
  if (name !== "TimeoutOverflowWarning" && warningsGiven.has(name)) return;
  warningsGiven.add(name);
  require("process").emitWarning(`${complaint}\nTimeout duration was set to 1.`, name);
}

/**
 * @param {any} delay
 * @returns {number}
 */
function toDelay(delay) {
  const time = delay === undefined ? 1 : delay * 1;
  if (time >= 1 && time <= LONGEST_DELAY) return time;
  if (time > LONGEST_DELAY) warnOfDelay("TimeoutOverflowWarning", `${time} does not fit into a 32-bit signed integer.`);
  else if (time < 0) warnOfDelay("TimeoutNegativeWarning", `${time} is a negative number.`);
  else if (Number.isNaN(time)) warnOfDelay("TimeoutNaNWarning", `${time} is not a number.`);
  return 1;
}

/** @param {Entry} entry */
function retire(entry) {
  if (entry.resource._destroyed) return;
  entry.resource._destroyed = true;
  if (timersById.size > 0) timersById.delete(entry.id);
  if (execution.hooks !== null) execution.hooks.ended(entry);
}

class Timeout {
  /**
   * @param {Function} callback
   * @param {unknown} delay
   * @param {unknown[]} parameters
   * @param {boolean} repeats
   */
  constructor(callback, delay, parameters, repeats) {
    validateFunction(callback, "callback");
    this._idleTimeout = toDelay(delay);
    this._idleStart = 0;
    /** @type {Function | null} */
    this._onTimeout = callback;
    this._timerArgs = parameters;
    this._repeat = repeats ? this._idleTimeout : null;
    this._destroyed = false;
    const entry = {
      resource: this,
      id: ++execution.lastId,
      triggerId: execution.current.id,
      due: 0,
      order: 0,
      position: -1,
      isRefed: true,
      context: captureContext("Timeout"),
    };
    Object.defineProperty(this, STATE, { value: entry });
    if (execution.hooks !== null) execution.hooks.created(entry, "Timeout");
    schedule(entry, native.now());
  }

  /**
   * Starts the delay again.
   * @returns {this}
   */
  refresh() {
    if (!this._onTimeout || this._idleTimeout < 0) return this;
    const entry = stateOf(this);
    if (this._destroyed) {
      // Hooks were told that its id had ended.
      entry.id = ++execution.lastId;
      entry.triggerId = execution.current.id;
      if (execution.hooks !== null) execution.hooks.created(entry, "Timeout");
    }
    schedule(entry, native.now());
    return this;
  }

  /** @returns {this} */
  ref() {
    setTimerRefed(stateOf(this), true);
    return this;
  }

  /** @returns {this} */
  unref() {
    setTimerRefed(stateOf(this), false);
    return this;
  }

  /** @returns {boolean} */
  hasRef() {
    return stateOf(this).isRefed;
  }

  /** @returns {this} */
  close() {
    clearTimeout(this);
    return this;
  }

  /** @returns {void} */
  [Symbol.dispose]() {
    clearTimeout(this);
  }

  /** @returns {number} An id that clearTimeout takes. */
  [Symbol.toPrimitive]() {
    if (!this._destroyed) timersById.set(stateOf(this).id, this);
    return stateOf(this).id;
  }
}

/**
 * Called again if it throws.
 * @param {number} now
 */
function runTimers(now) {
  runPending();
  while (heap.length > 0 && heap[0].due <= now) {
    const entry = heap[0];
    const timer = entry.resource;
    unschedule(entry);
    const start = native.now();
    setContext(entry.context);
    execution.current = runningEntry = entry;
    if (execution.hooks !== null) execution.hooks.entered(entry);
    try {
      if (timer._onTimeout) Reflect.apply(timer._onTimeout, timer, timer._timerArgs);
    } finally {
      runningEntry = null;
      if (timer._repeat && timer._onTimeout && timer._idleTimeout !== -1) {
        timer._idleTimeout = timer._repeat;
        schedule(entry, start);
      } else if (entry.position < 0) {
        retire(entry);
      }
    }
    if (execution.hooks !== null) execution.hooks.left(entry);
    runPending();
  }
  armTimer();
}

/** @param {Timeout | number | string | undefined} timer */
function clearTimeout(timer) {
  if (typeof timer === "number" || typeof timer === "string") timer = timersById.get(Number(timer));
  if (!(timer instanceof Timeout)) return;
  unschedule(stateOf(timer));
  retire(stateOf(timer));
  timer._onTimeout = null;
  timer._idleTimeout = -1;
  armTimer();
}

/** @type {Immediate[]} */
let queuedImmediates = [];
/** @type {Immediate[]} */
let runningImmediates = [];
let nextRunning = 0;
let refedImmediateCount = 0;

/**
 * @param {Immediate} immediate
 * @param {boolean} isRefed
 */
function setImmediateRefed(immediate, isRefed) {
  const state = stateOf(immediate);
  if (isRefed !== state.isRefed) refedImmediateCount += isRefed ? 1 : -1;
  state.isRefed = isRefed;
  native.setImmediates(queuedImmediates.length > 0, refedImmediateCount > 0);
}

class Immediate {
  /**
   * @param {Function} callback
   * @param {unknown[]} parameters
   */
  constructor(callback, parameters) {
    validateFunction(callback, "callback");
    /** @type {Function | null} */
    this._onImmediate = callback;
    this._argv = parameters;
    this._destroyed = false;
    const state = {
      resource: this,
      id: ++execution.lastId,
      triggerId: execution.current.id,
      isRefed: false,
      context: captureContext("Immediate"),
    };
    Object.defineProperty(this, STATE, { value: state });
    if (execution.hooks !== null) execution.hooks.created(state, "Immediate");
    queuedImmediates.push(this);
    setImmediateRefed(this, true);
  }

  /** @returns {this} */
  ref() {
    setImmediateRefed(this, !this._destroyed);
    return this;
  }

  /** @returns {this} */
  unref() {
    setImmediateRefed(this, false);
    return this;
  }

  /** @returns {boolean} */
  hasRef() {
    return stateOf(this).isRefed;
  }

  /** @returns {void} */
  [Symbol.dispose]() {
    clearImmediate(this);
  }
}

/**
 * Runs those that were queued before this turn of the loop.
 * @param {boolean} isResuming Whether the last call threw.
 */
function runImmediates(isResuming) {
  if (!isResuming) {
    runningImmediates = queuedImmediates;
    queuedImmediates = [];
    nextRunning = 0;
    runPending();
  }
  while (nextRunning < runningImmediates.length) {
    const immediate = runningImmediates[nextRunning++];
    if (immediate._destroyed) continue;
    const callback = /** @type {Function} */ (immediate._onImmediate);
    const state = stateOf(immediate);
    clearImmediate(immediate);
    setContext(state.context);
    execution.current = state;
    if (execution.hooks !== null) execution.hooks.entered(state);
    Reflect.apply(callback, immediate, immediate._argv);
    if (execution.hooks !== null) execution.hooks.left(state);
    runPending();
  }
  if (isResuming) runPending();
  runningImmediates = [];
  native.setImmediates(queuedImmediates.length > 0, refedImmediateCount > 0);
}

/** @param {Immediate | undefined} immediate */
function clearImmediate(immediate) {
  if (!(immediate instanceof Immediate) || immediate._destroyed) return;
  if (execution.hooks !== null) execution.hooks.ended(stateOf(immediate));
  immediate._destroyed = true;
  immediate._onImmediate = null;
  setImmediateRefed(immediate, false);
}

/**
 * @param {Function} callback
 * @param {number} [delay]
 * @param {...unknown} parameters
 * @returns {Timeout}
 */
function setTimeout(callback, delay, ...parameters) {
  return new Timeout(callback, delay, parameters, false);
}

/**
 * @param {Function} callback
 * @param {number} [delay]
 * @param {...unknown} parameters
 * @returns {Timeout}
 */
function setInterval(callback, delay, ...parameters) {
  return new Timeout(callback, delay, parameters, true);
}

/** @param {Timeout | number | string | undefined} timer */
function clearInterval(timer) {
  clearTimeout(timer);
}

/**
 * @param {Function} callback
 * @param {...unknown} parameters
 * @returns {Immediate}
 */
function setImmediate(callback, ...parameters) {
  return new Immediate(callback, parameters);
}

native.start(runTimers, runImmediates);

module.exports = { setTimeout, clearTimeout, setImmediate, clearImmediate, setInterval, clearInterval };
// For process.getActiveResourcesInfo.
defineHidden(module.exports, Symbol.for("typescope.listActive"), () => [
  ...new Array(refedTimerCount).fill("Timeout"),
  ...(runningEntry?.isRefed && runningEntry.position < 0 && !runningEntry.resource._destroyed ? ["Timeout"] : []),
  ...new Array(refedImmediateCount).fill("Immediate"),
]);
defineLazy(module.exports, "promises", () => require("timers/promises"));
defineLazy(setTimeout, PROMISIFIED, () => require("timers/promises").setTimeout);
defineLazy(setImmediate, PROMISIFIED, () => require("timers/promises").setImmediate);
