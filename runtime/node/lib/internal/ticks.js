// What runs whenever the stack has emptied: nextTick callbacks, then promise jobs, then the check for
// unhandled rejections, until all three are exhausted. Also says on whose behalf code is running.
"use strict";

const { captureContext, setContext, runJobs, enqueueJob, rejections, revealInTraces } = require("native:engine");
const { validateFunction } = require("internal/validate");

/**
 * Something that a callback runs for, such as a timer or a promise. A scope without a resource is its own.
 * @typedef {{id: number, triggerId: number, resource?: object, domain?: any}} Scope
 */
/** @typedef {Scope & {callback: Function, args: unknown[], context: unknown, next: Tick | null}} Tick */

const rootResource = {};
/** @type {Scope} */
const IDLE = { id: 0, triggerId: 0, resource: rootResource };

const execution = {
  IDLE,
  /** @type {Scope} */
  current: { id: 1, triggerId: 0, resource: rootResource },
  lastId: 1,
  /** @type {any} internal/async/observers while anything observes, and else null. */
  hooks: null,
};

// A linked queue, so that a callback that throws leaves the rest in place for the next call.
/** @type {Tick | null} */
let first = null;
/** @type {Tick | null} */
let last = null;

/**
 * @param {Function} callback
 * @param {...unknown} args
 */
function nextTick(callback, ...args) {
  validateFunction(callback, "callback");
  const context = captureContext("TickObject");
  const tick = { id: ++execution.lastId, triggerId: execution.current.id, callback, args, context, next: null };
  if (execution.hooks !== null) execution.hooks.created(tick, "TickObject");
  if (last === null) first = tick;
  else last.next = tick;
  last = tick;
}

/** @param {() => void} callback */
function queueMicrotask(callback) {
  validateFunction(callback, "callback");
  enqueueJob(execution.hooks === null ? callback : execution.hooks.wrapMicrotask(callback));
}

/**
 * Stack traces show this frame, under Node's name, since libraries count on a frame below an async function's.
 * @returns {void}
 */
function processTicksAndRejections() {
  while (first !== null) {
    const tick = first;
    const { callback, args } = tick;
    first = tick.next;
    tick.next = null;
    if (first === null) last = null;
    setContext(tick.context);
    execution.current = tick;
    if (execution.hooks !== null) {
      execution.hooks.ended(tick);
      execution.hooks.entered(tick);
    }
    if (args.length === 0) callback();
    else Reflect.apply(callback, undefined, args);
    if (execution.hooks !== null) execution.hooks.left(tick);
  }
  execution.current = IDLE;
  setContext(undefined);
  runJobs();
}

/** @returns {void} */
function runPending() {
  do {
    if (first !== null) {
      processTicksAndRejections();
    } else {
      execution.current = IDLE;
      setContext(undefined);
      runJobs();
    }
  } while (first !== null || (rejections.length > 0 && require("internal/process/rejections").reportRejections()));
}

revealInTraces(processTicksAndRejections);

module.exports = { execution, nextTick, queueMicrotask, runPending };
