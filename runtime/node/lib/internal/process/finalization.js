// process.finalization: callbacks at the end of the program, for objects that have lasted until then.
"use strict";

const process = require("process");
const { refuseType, validateFunction } = require("internal/validate");

/** @typedef {{event: string, target: WeakRef<object>, callback: Function}} Registration */

/** @type {Set<Registration>} */
const registrations = new Set();
const collected = new FinalizationRegistry((/** @type {Registration} */ gone) => registrations.delete(gone));
/** @type {Set<string>} */
const watchedEvents = new Set();

/** @param {string} event */
function finalize(event) {
  for (const registration of [...registrations]) {
    if (registration.event !== event || !registrations.delete(registration)) continue;
    const target = registration.target.deref();
    if (target !== undefined) (0, registration.callback)(target, event);
  }
}

/**
 * @param {string} event
 * @param {object} target
 * @param {Function} callback
 */
function registerFor(event, target, callback) {
  if (Object(target) !== target) refuseType("obj", "object", target);
  validateFunction(callback, "fn");
  if (!watchedEvents.has(event)) process.on(event, () => finalize(event));
  watchedEvents.add(event);
  const registration = { event, target: new WeakRef(target), callback };
  registrations.add(registration);
  collected.register(target, registration);
}

module.exports = {
  /** @type {(target: object, callback: Function) => void} */
  register: (target, callback) => registerFor("exit", target, callback),
  /** @type {(target: object, callback: Function) => void} */
  registerBeforeExit: (target, callback) => registerFor("beforeExit", target, callback),

  /** @param {object} target */
  unregister(target) {
    for (const each of registrations) if (each.target.deref() === target) registrations.delete(each);
  },
};
