// The mocks of node:test: functions that record their calls, and methods that are replaced for a while.
// @ts-nocheck
"use strict";

const validate = require("internal/validate");

const { refuseType, refuseValue, validateBoolean, validateFunction, validateInteger, validateObject } = validate;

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
    if (this.#undo) this.#undo();
    else this.#implementation = this.#original;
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
 * @param {any} implementation It may be left out before the options.
 * @param {any} options
 * @returns {{implementation?: Function, options: Record<string, any>}}
 */
function sortArguments(implementation, options = {}) {
  if (implementation !== null && typeof implementation === "object") return sortArguments(undefined, implementation);
  if (implementation !== undefined) validateFunction(implementation, "implementation");
  validateObject(options, "options");
  if (options.times !== undefined && options.times !== Infinity) validateInteger(options.times, "options.times", 1);
  return { implementation, options };
}

/**
 * @param {unknown} object
 * @param {unknown} key
 * @param {string} keyName
 */
function validateMember(object, key, keyName) {
  if (typeof key !== "string" && typeof key !== "symbol") refuseType(keyName, ["string", "symbol"], key);
  if (typeof object !== "function" && !Array.isArray(object)) validateObject(object, "object");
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
   * @param {any} [original]
   * @param {any} [replacement]
   * @param {object} [settings]
   * @returns {Function}
   */
  fn(original = function () {}, replacement = undefined, settings = undefined) {
    if (original !== null && typeof original === "object") return this.fn(undefined, undefined, original);
    validateFunction(original, "original");
    const { implementation = original, options } = sortArguments(replacement, settings);
    return this.#track(new MockFunctionContext(original, implementation, options.times));
  }

  /**
   * @param {object} object
   * @param {string | symbol} key
   * @param {any} [replacement]
   * @param {object} [settings]
   * @returns {Function}
   */
  method(object, key, replacement, settings) {
    validateMember(object, key, "methodName");
    const { implementation, options } = sortArguments(replacement, settings);
    const { getter = false, setter = false } = options;
    validateBoolean(getter, "options.getter");
    validateBoolean(setter, "options.setter");
    if (getter && setter) refuseValue("options.setter", setter, "cannot be used with 'options.getter'");
    const part = getter ? "get" : setter ? "set" : "value";
    const own = Object.getOwnPropertyDescriptor(object, key);
    let found = own;
    for (let holder = object; !found && holder; holder = Object.getPrototypeOf(holder))
      found = Object.getOwnPropertyDescriptor(holder, key);
    const original = found?.[part];
    if (typeof original !== "function") refuseValue("methodName", original, "must be a method");
    const undo = () => Object.defineProperty(object, key, own ?? { ...found, configurable: true });
    const context = new MockFunctionContext(original, implementation ?? original, options.times, undo);
    const mock = context.createFunction();
    Object.defineProperty(object, key, { ...found, [part]: mock, configurable: own?.configurable ?? true });
    this.#contexts.push(context);
    return mock;
  }

  /**
   * @param {"getter" | "setter"} kind
   * @param {any[]} parameters Those of `method`.
   * @returns {Function}
   */
  #accessor(kind, [object, key, replacement, settings]) {
    const { implementation, options } = sortArguments(replacement, settings);
    if (options[kind] === false) refuseValue(`options.${kind}`, false, "cannot be false");
    return this.method(object, key, implementation, { ...options, [kind]: true });
  }

  /**
   * @param {...unknown} parameters
   * @returns {Function}
   */
  getter(...parameters) {
    return this.#accessor("getter", parameters);
  }

  /**
   * @param {...unknown} parameters
   * @returns {Function}
   */
  setter(...parameters) {
    return this.#accessor("setter", parameters);
  }

  /**
   * @param {object} object
   * @param {string | symbol} key
   * @param {...unknown} value
   * @returns {object} Looks like the object, with the mock's context as its `mock`.
   */
  property(object, key, ...value) {
    validateMember(object, key, "propertyName");
    const context = new (require("internal/test/mock_property").MockPropertyContext)(object, key, value);
    this.#contexts.push(context);
    return new Proxy(object, { get: (target, name) => (name === "mock" ? context : Reflect.get(target, name)) });
  }

  /**
   * @param {string | URL} specifier
   * @param {object} [options]
   * @returns {object}
   */
  module(specifier, options = {}) {
    const context = new (require("internal/test/mock_module").MockModuleContext)(specifier, options);
    this.#contexts.push(context);
    return context;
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
// Programs test for it, to learn whether they were given the flag.
if (!require("internal/flags").hasFlag("--experimental-test-module-mocks")) delete MockTracker.prototype.module;

exports.MockTracker = MockTracker;
