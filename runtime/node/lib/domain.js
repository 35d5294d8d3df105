// node:domain: sends the errors of a group of callbacks and emitters to one 'error' listener.
//
// The entered domains form a stack. Each scope remembers the domain that was on top when it was created, and
// enters it again for its callbacks. A throw leaves the stack as it was, which tells who gets the error.
"use strict";

const process = require("process");
const EventEmitter = /** @type {any} */ (require("events"));
const observers = require("internal/async/observers");
const uncaught = require("internal/process/uncaught");
const { codedError } = require("internal/errors");
const { defineHidden } = require("internal/lazy");

if (process.hasUncaughtExceptionCaptureCallback()) {
  const message =
    "A callback was registered through process.setUncaughtExceptionCaptureCallback(), " +
    "which is mutually exclusive with using the `domain` module";
  throw codedError(Error, "ERR_DOMAIN_CALLBACK_NOT_AVAILABLE", message);
}

/** @type {Domain[]} */
const stack = [];

/** @param {Domain | null | undefined} domain */
function setActive(domain) {
  exports.active = process.domain = domain;
}

/**
 * Notes on an error how it reached a domain.
 * @param {any} error
 * @param {Domain} domain
 * @param {object} facts
 */
function annotate(error, domain, facts) {
  if (Object(error) !== error || !Object.isExtensible(error)) return;
  defineHidden(error, "domain", domain);
  Object.assign(error, facts);
}

class Domain extends EventEmitter {
  /** @type {any[]} */
  members = [];

  /** @returns {void} */
  enter() {
    stack.push(this);
    setActive(this);
  }

  /**
   * Also leaves those that were entered after it.
   * @returns {void}
   */
  exit() {
    const index = stack.lastIndexOf(this);
    if (index < 0) return;
    stack.length = index;
    setActive(stack.at(-1));
  }

  /** @param {any} member An emitter or a timer. */
  add(member) {
    if (member.domain === this) return;
    member.domain?.remove(member);
    // Domains that held each other would pass an error round for ever.
    for (let outer = this.domain; outer; outer = outer.domain) if (outer === member) return;
    defineHidden(member, "domain", this);
    this.members.push(member);
  }

  /** @param {any} member */
  remove(member) {
    member.domain = null;
    const index = this.members.indexOf(member);
    if (index >= 0) this.members.splice(index, 1);
  }

  /**
   * @param {Function} action
   * @param {...unknown} parameters
   * @returns {unknown}
   */
  run(action, ...parameters) {
    return callInside(this, action, this, parameters);
  }

  /**
   * @param {Function} callback
   * @returns {Function}
   */
  bind(callback) {
    const domain = this;
    /** @type {(this: unknown, ...parameters: unknown[]) => unknown} */
    const bound = function (...parameters) {
      return callInside(domain, callback, this, parameters);
    };
    defineHidden(bound, "domain", this);
    return bound;
  }

  /**
   * Like bind, but an error in the first argument goes to the domain, and the callback gets only the others.
   * @param {Function} callback
   * @returns {Function}
   */
  intercept(callback) {
    const domain = this;
    /** @type {(this: unknown, error: unknown, ...results: unknown[]) => unknown} */
    const intercepted = function (error, ...results) {
      if (!(error instanceof Error)) return callInside(domain, callback, this, results);
      annotate(error, domain, { domainBound: callback, domainThrown: false });
      return void domain.emit("error", error);
    };
    return intercepted;
  }
}

/**
 * @param {Domain} domain
 * @param {Function} action
 * @param {unknown} receiver
 * @param {unknown[]} parameters
 * @returns {any}
 */
function callInside(domain, action, receiver, parameters) {
  domain.enter();
  const result = Reflect.apply(action, receiver, parameters);
  domain.exit();
  return result;
}

/**
 * A domain's listener runs outside it, so that what the listener throws cannot come back to it.
 * @param {Domain} domain
 */
function stepOutOf(domain) {
  while (stack.length > 0 && stack.at(-1) === domain) stack.pop();
}

/** @returns {void} */
function leaveAll() {
  stack.length = 0;
  setActive(null);
}

/**
 * Offers a thrown error to the entered domains, innermost first. What a listener throws goes on to the next.
 * @param {unknown} error
 * @returns {boolean} Whether one took it.
 */
function offerThrown(error) {
  while (stack.length > 0) {
    const domain = stack[stack.length - 1];
    annotate(error, domain, { domainThrown: true });
    stepOutOf(domain);
    setActive(stack.at(-1));
    if (domain.listenerCount("error") === 0) continue;
    const outer = stack.slice();
    try {
      domain.emit("error", error);
      leaveAll();
      return true;
    } catch (second) {
      stack.splice(0, stack.length, ...outer);
      if (!isAnyListening()) throw second;
      error = second;
    }
  }
  leaveAll();
  return false;
}

/** @returns {boolean} */
function isAnyListening() {
  return stack.some((domain) => domain.listenerCount("error") > 0);
}

/**
 * Passes on the 'error' event of a member that has no listener for it.
 * @param {any} emitter
 * @param {unknown} error
 */
function forwardError(emitter, error) {
  const { domain } = emitter;
  const entered = stack.slice();
  const active = process.domain;
  annotate(error, domain, { domainEmitter: emitter, domainThrown: false });
  stepOutOf(active);
  setActive(stack.at(-1) ?? null);
  domain.emit("error", error);
  stack.splice(0, stack.length, ...entered);
  setActive(active);
}

/**
 * Makes emitters belong to the domain in which they are created.
 * @returns {void}
 */
function adoptEmitters() {
  const { init: plainInit } = EventEmitter;
  const { emit: plainEmit } = EventEmitter.prototype;
  EventEmitter.usingDomains = true;
  EventEmitter.init = function init(/** @type {unknown} */ options) {
    defineHidden(this, "domain", this instanceof Domain ? null : (exports.active ?? null));
    return plainInit.call(this, options);
  };
  EventEmitter.prototype.emit = function emit(/** @type {unknown[]} */ ...parameters) {
    if (!(this.domain instanceof Domain) || this === process) return Reflect.apply(plainEmit, this, parameters);
    if (parameters[0] !== "error" || this.listenerCount("error") > 0) {
      return callInside(this.domain, plainEmit, this, parameters);
    }
    forwardError(this, parameters[1] || codedError(Error, "ERR_UNHANDLED_ERROR", "Unhandled error."));
    return false;
  };
}

/**
 * @param {any} scope
 * @returns {Domain | undefined} That of a timer may have been changed by `add`.
 */
function domainOf(scope) {
  const domain = scope.resource?.domain === undefined ? scope.domain : scope.resource.domain;
  return domain instanceof Domain ? domain : undefined;
}

observers.add({
  /** @type {(scope: any, type: string) => void} */
  created(scope, type) {
    if (!process.domain) return;
    scope.domain = process.domain;
    // A promise may belong to a vm context, which must not be handed an object of this one.
    if (scope.resource && type !== "PROMISE") defineHidden(scope.resource, "domain", process.domain);
  },
  entered: (/** @type {object} */ scope) => domainOf(scope)?.enter(),
  left: (/** @type {object} */ scope) => domainOf(scope)?.exit(),
});
adoptEmitters();
uncaught.domains = { isAnyListening, offerThrown, leaveAll, loadedAt: new Error("require(`domain`) at this point") };

exports.Domain = Domain;
exports.create = exports.createDomain = () => new Domain();
/** @type {Domain | null | undefined} */
exports.active = null;
exports._stack = stack;
