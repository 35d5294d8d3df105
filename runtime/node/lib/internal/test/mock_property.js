// mock.property: a property whose reads and writes are recorded, and whose value a test chooses.
"use strict";

const { refuseValue, validateInteger } = require("internal/validate");

class MockPropertyContext {
  /** @type {{type: string, value: unknown, stack: Error}[]} */
  #accesses = [];
  #byAccessNumber = new Map();
  #object;
  #key;
  #original;
  #value;

  /**
   * @param {any} object
   * @param {string | symbol} key
   * @param {unknown[]} value Empty to keep the present one.
   */
  constructor(object, key, value) {
    const original = Object.getOwnPropertyDescriptor(object, key);
    if (original === undefined) throw refuseValue("propertyName", key, "is not a property of the object");
    this.#object = object;
    this.#key = key;
    this.#original = original;
    this.#value = value.length > 0 ? value[0] : object[key];
    Object.defineProperty(object, key, {
      configurable: original.configurable,
      enumerable: original.enumerable,
      get: () => this.#record("get", this.#value),
      set: this.mockImplementation.bind(this),
    });
  }

  /**
   * @param {string} type
   * @param {unknown} usual
   * @returns {unknown}
   */
  #record(type, usual) {
    const number = this.#accesses.length;
    const value = this.#byAccessNumber.has(number) ? this.#byAccessNumber.get(number) : usual;
    this.#byAccessNumber.delete(number);
    this.#accesses.push({ type, value, stack: new Error() });
    return value;
  }

  /** @returns {object[]} */
  get accesses() {
    return [...this.#accesses];
  }

  /** @returns {number} */
  accessCount() {
    return this.#accesses.length;
  }

  /** @param {unknown} value */
  mockImplementation(value) {
    if (this.#original.writable === false) refuseValue("propertyName", this.#key, "cannot be set");
    this.#value = this.#record("set", value);
  }

  /**
   * @param {unknown} value
   * @param {number} [onAccess]
   */
  mockImplementationOnce(value, onAccess = this.#accesses.length) {
    validateInteger(onAccess, "onAccess", this.#accesses.length);
    this.#byAccessNumber.set(onAccess, value);
  }

  /** @returns {void} */
  resetAccesses() {
    this.#accesses = [];
  }

  /** @returns {void} */
  restore() {
    Object.defineProperty(this.#object, this.#key, this.#original);
  }
}

module.exports = { MockPropertyContext };
