// v8.promiseHooks. The engine reports on promises only while there is a hook, so they cost nothing otherwise.
"use strict";

const { watchPromises } = require("native:async");
const { functionKind } = require("native:engine");
const { refuseType } = require("internal/validate");

// In the order of PromiseEvent, in runtime/interpreter/async/promise_events.h.
const EVENTS = ["init", "settled", "before", "after"];

/** @typedef {(promise: Promise<unknown>, parent?: Promise<unknown>) => void} Hook */

/** @type {{hook: Hook}[][]} For each event. A list is replaced, never changed, so a hook may stop itself. */
const listeners = EVENTS.map(() => []);

/**
 * @param {number} event
 * @param {Promise<unknown>} promise
 * @param {Promise<unknown>} [parent]
 */
function dispatch(event, promise, parent) {
  const list = listeners[event];
  for (let index = 0; index < list.length; index++) {
    const { hook } = list[index];
    try {
      hook(promise, parent);
    } catch (error) {
      require("internal/process/uncaught").reportAside(error);
    }
  }
}

/** @returns {void} */
function updateEngine() {
  watchPromises(listeners.some((list) => list.length > 0) ? dispatch : undefined);
}

/**
 * @param {string} name
 * @param {unknown} hook
 */
function validateHook(name, hook) {
  // An async function would make a promise, and so call itself without end.
  if (typeof hook !== "function" || functionKind(hook).startsWith("async")) refuseType(`${name}Hook`, "function", hook);
}

/**
 * @param {string} name
 * @param {Hook} hook
 * @returns {() => void} Stops it.
 */
function listen(name, hook) {
  validateHook(name, hook);
  const event = EVENTS.indexOf(name);
  const listener = { hook };
  listeners[event] = [...listeners[event], listener];
  updateEngine();
  return () => {
    listeners[event] = listeners[event].filter((other) => other !== listener);
    updateEngine();
  };
}

module.exports = {
  /**
   * @param {Record<string, Hook>} [hooks]
   * @returns {() => void} Stops them all.
   */
  createHook(hooks = {}) {
    const names = EVENTS.filter((name) => hooks[name]);
    for (const name of names) validateHook(name, hooks[name]);
    const stoppers = names.map((name) => listen(name, hooks[name]));
    return () => stoppers.forEach((stop) => stop());
  },
  onInit: (/** @type {Hook} */ hook) => listen("init", hook),
  onBefore: (/** @type {Hook} */ hook) => listen("before", hook),
  onAfter: (/** @type {Hook} */ hook) => listen("after", hook),
  onSettled: (/** @type {Hook} */ hook) => listen("settled", hook),
};
