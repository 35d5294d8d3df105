// node:timers. All timeouts share one libuv timer, which is set for the earliest in a binary heap.
// @ts-nocheck
"use strict";

const native = require("native:timers");
const { captureContext, setContext } = require("native:engine");
const { runPending } = require("internal/ticks");
const { defineHidden, defineLazy } = require("internal/lazy");
const { validateFunction } = require("internal/validate");

const LONGEST_DELAY = 2 ** 31 - 1;
const STATE = Symbol("state");
const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");

/**
 * @typedef {{timer: Timeout, due: number, order: number, position: number, id: number, isRefed: boolean, context:
 *   unknown}} Entry
 */

/** @type {Entry[]} */
const heap = [];
const timersById = new Map();
let sequence = 0;
let refedTimerCount = 0;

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
  const last = heap.pop();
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
  entry.timer._idleStart = start;
  entry.timer._destroyed = false;
  entry.due = start + Math.trunc(entry.timer._idleTimeout);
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
  if (entry.position >= 0) refedTimerCount += isRefed - entry.isRefed;
  entry.isRefed = isRefed;
  armTimer();
}

/**
 * @param {unknown} delay
 * @returns {number}
 */
function toDelay(delay) {
  const milliseconds = delay * 1;
  if (milliseconds > LONGEST_DELAY) {
    const message = `${milliseconds} does not fit into a 32-bit signed integer.\nTimeout duration was set to 1.`;
    require("process").emitWarning(message, "TimeoutOverflowWarning");
  }
  return milliseconds >= 1 && milliseconds <= LONGEST_DELAY ? milliseconds : 1;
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
    this._onTimeout = callback;
    this._timerArgs = parameters;
    this._repeat = repeats ? this._idleTimeout : null;
    this._destroyed = false;
    const entry = {
      timer: this,
      due: 0,
      order: 0,
      position: -1,
      id: ++sequence,
      isRefed: true,
      context: captureContext("Timeout"),
    };
    Object.defineProperty(this, STATE, { value: entry });
    schedule(entry, native.now());
  }

  /**
   * Starts the delay again.
   * @returns {this}
   */
  refresh() {
    if (this._onTimeout !== null) schedule(this[STATE], native.now());
    return this;
  }

  /** @returns {this} */
  ref() {
    setTimerRefed(this[STATE], true);
    return this;
  }

  /** @returns {this} */
  unref() {
    setTimerRefed(this[STATE], false);
    return this;
  }

  /** @returns {boolean} */
  hasRef() {
    return this[STATE].isRefed;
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
    if (!this._destroyed) timersById.set(this[STATE].id, this);
    return this[STATE].id;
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
    const { timer } = entry;
    unschedule(entry);
    const start = native.now();
    setContext(entry.context);
    try {
      Reflect.apply(timer._onTimeout, timer, timer._timerArgs);
    } finally {
      if (timer._repeat !== null && timer._onTimeout !== null) {
        schedule(entry, start);
      } else if (entry.position < 0) {
        timer._destroyed = true;
        timersById.delete(entry.id);
      }
    }
    runPending();
  }
  armTimer();
}

/** @param {Timeout | number | string | undefined} timer */
function clearTimeout(timer) {
  if (typeof timer === "number" || typeof timer === "string") timer = timersById.get(Number(timer));
  if (!(timer instanceof Timeout)) return;
  unschedule(timer[STATE]);
  timersById.delete(timer[STATE].id);
  timer._onTimeout = null;
  timer._idleTimeout = -1;
  timer._destroyed = true;
  armTimer();
}

let queuedImmediates = [];
let runningImmediates = [];
let nextRunning = 0;
let refedImmediateCount = 0;

/**
 * @param {Immediate} immediate
 * @param {boolean} isRefed
 */
function setImmediateRefed(immediate, isRefed) {
  const state = immediate[STATE];
  refedImmediateCount += isRefed - state.isRefed;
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
    this._onImmediate = callback;
    this._argv = parameters;
    this._destroyed = false;
    Object.defineProperty(this, STATE, { value: { isRefed: false, context: captureContext("Immediate") } });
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
    return this[STATE].isRefed;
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
  }
  runPending();
  while (nextRunning < runningImmediates.length) {
    const immediate = runningImmediates[nextRunning++];
    if (immediate._destroyed) continue;
    const callback = immediate._onImmediate;
    clearImmediate(immediate);
    setContext(immediate[STATE].context);
    Reflect.apply(callback, immediate, immediate._argv);
    runPending();
  }
  runningImmediates = [];
  native.setImmediates(queuedImmediates.length > 0, refedImmediateCount > 0);
}

/** @param {Immediate | undefined} immediate */
function clearImmediate(immediate) {
  if (!(immediate instanceof Immediate)) return;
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
  ...new Array(refedImmediateCount).fill("Immediate"),
]);
defineLazy(module.exports, "promises", () => require("timers/promises"));
defineLazy(setTimeout, PROMISIFIED, () => require("timers/promises").setTimeout);
defineLazy(setImmediate, PROMISIFIED, () => require("timers/promises").setImmediate);
