// What runs whenever the stack has emptied: nextTick callbacks, then promise jobs, then the check for
// unhandled rejections, until all three are exhausted.
// @ts-nocheck
"use strict";

const { captureContext, setContext, runJobs, enqueueJob, rejections } = require("native:engine");
const { validateFunction } = require("internal/validate");

// A linked queue, so that a callback that throws leaves the rest in place for the next call.
let first = null;
let last = null;

/**
 * @param {Function} callback
 * @param {...unknown} parameters
 */
function nextTick(callback, ...parameters) {
  validateFunction(callback, "callback");
  const tick = { callback, parameters, context: captureContext("TickObject"), next: null };
  if (first === null) first = tick;
  else last.next = tick;
  last = tick;
}

/** @param {() => void} callback */
function queueMicrotask(callback) {
  validateFunction(callback, "callback");
  enqueueJob(callback);
}

/** @returns {void} */
function runPending() {
  do {
    while (first !== null) {
      const { callback, parameters, context, next } = first;
      first = next;
      if (next === null) last = null;
      setContext(context);
      if (parameters.length === 0) callback();
      else Reflect.apply(callback, undefined, parameters);
    }
    setContext(undefined);
    runJobs();
  } while (first !== null || (rejections.length > 0 && require("internal/process/rejections").reportRejections()));
}

module.exports = { nextTick, queueMicrotask, runPending };
