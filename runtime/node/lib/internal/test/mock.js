// The mocks of node:test: functions that record their calls, and methods that are replaced for a while.
// @ts-nocheck
"use strict";

const { refuseValue, validateFunction, validateInteger } = require("internal/validate");

class MockFunctionContext {
  #calls = [];
  #implementation;
  #original;
  #times;
  #undo;
  #byCallNumber = new Map();

  /**
   * @param {Function} original
   * @param {Function} implementation
   * @param {number} times
   * @param {() => void} [undo]
   */
  constructor(original, implementation, times, undo) {
    this.#original = original;
    this.#implementation = implementation;
    this.#times = times;
    this.#undo = undo;
  }

  /** @returns {object[]} */
  get calls() {
    return [...this.#calls];
  }

  /** @returns {number} */
  callCount() {
    return this.#calls.length;
  }

  /** @param {Function} implementation */
  mockImplementation(implementation) {
    validateFunction(implementation, "implementation");
    this.#implementation = implementation;
  }

  /**
   * @param {Function} implementation
   * @param {number} [callNumber]
   */
  mockImplementationOnce(implementation, callNumber = this.#calls.length) {
    validateFunction(implementation, "implementation");
    validateInteger(callNumber, "onCall", this.#calls.length);
    this.#byCallNumber.set(callNumber, implementation);
  }

  /** @returns {void} */
  resetCalls() {
    this.#calls = [];
  }

  /** @returns {void} */
  restore() {
    this.#implementation = this.#original;
    this.#undo?.();
  }

  /**
   * @param {unknown} receiver
   * @param {unknown[]} parameters
   * @param {Function} [newTarget]
   * @returns {unknown}
   */
  #call(receiver, parameters, newTarget) {
    const number = this.#calls.length;
    const implementation = this.#byCallNumber.get(number) ?? this.#implementation;
    this.#byCallNumber.delete(number);
    if (number + 1 === this.#times) this.restore();
    const call = {
      arguments: parameters,
      error: undefined,
      result: undefined,
      stack: new Error(),
      target: newTarget && this.#original,
      this: receiver,
    };
    try {
      call.result = newTarget
        ? Reflect.construct(implementation, parameters, newTarget)
        : Reflect.apply(implementation, receiver, parameters);
      if (newTarget) call.this = call.result;
      return call.result;
    } catch (error) {
      throw (call.error = error);
    } finally {
      this.#calls.push(call);
    }
  }

  /** @returns {Function} Looks like the original, with this as its `mock`. */
  createFunction() {
    return new Proxy(this.#original, {
      apply: (_, receiver, parameters) => this.#call(receiver, parameters),
      construct: (_, parameters, newTarget) => this.#call(undefined, parameters, newTarget),
      get: (target, key, receiver) => (key === "mock" ? this : Reflect.get(target, key, receiver)),
    });
  }
}

/**
 * @param {unknown[]} parameters
 * @returns {{functions: Function[], options: Record<string, any>}}
 */
function sortArguments(parameters) {
  const options = parameters.find((each) => typeof each === "object") ?? {};
  if (options.times !== undefined && options.times !== Infinity) validateInteger(options.times, "options.times", 1);
  return { functions: parameters.map((each) => (typeof each === "function" ? each : undefined)), options };
}

class MockTracker {
  #contexts = [];
  #timers;

  /** @returns {object} */
  get timers() {
    return (this.#timers ??= new (require("internal/test/mock_timers").MockTimers)());
  }

  /**
   * @param {MockFunctionContext} context
   * @returns {Function}
   */
  #track(context) {
    this.#contexts.push(context);
    return context.createFunction();
  }

  /**
   * @param {...unknown} parameters The original, what stands in for it, and options; each optional.
   * @returns {Function}
   */
  fn(...parameters) {
    const { functions, options } = sortArguments(parameters);
    const [original = function () {}, implementation = original] = functions;
    return this.#track(new MockFunctionContext(original, implementation, options.times));
  }

  /**
   * @param {object} object
   * @param {string | symbol} key
   * @param {...unknown} rest An implementation and options.
   * @returns {Function}
   */
  method(object, key, ...rest) {
    const { functions, options } = sortArguments(rest);
    const part = options.getter ? "get" : options.setter ? "set" : "value";
    const own = Object.getOwnPropertyDescriptor(object, key);
    let found = own;
    for (let holder = object; !found && holder; holder = Object.getPrototypeOf(holder))
      found = Object.getOwnPropertyDescriptor(holder, key);
    const original = found?.[part];
    if (typeof original !== "function") refuseValue("methodName", original, "must be a method");
    const undo = () => (own ? Object.defineProperty(object, key, own) : delete object[key]);
    const mock = this.#track(new MockFunctionContext(original, functions[0] ?? original, options.times, undo));
    Object.defineProperty(object, key, { ...found, [part]: mock, configurable: own?.configurable ?? true });
    return mock;
  }

  /**
   * @param {object} object
   * @param {string | symbol} key
   * @param {...unknown} rest
   * @returns {Function}
   */
  getter(object, key, ...rest) {
    return this.method(object, key, sortArguments(rest).functions[0], { ...sortArguments(rest).options, getter: true });
  }

  /**
   * @param {object} object
   * @param {string | symbol} key
   * @param {...unknown} rest
   * @returns {Function}
   */
  setter(object, key, ...rest) {
    return this.method(object, key, sortArguments(rest).functions[0], { ...sortArguments(rest).options, setter: true });
  }

  /** @returns {void} */
  restoreAll() {
    for (const context of this.#contexts.toReversed()) context.restore();
  }

  /** @returns {void} */
  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#contexts = [];
  }
}
Object.assign(MockTracker.prototype, require("internal/modules/unavailable").failing("mock", "module"));

exports.MockTracker = MockTracker;
