// Properties that are computed on first use, which is what keeps start-up short.
"use strict";

/**
 * Defines a property that turns into an ordinary one when it is first read or written.
 * @param {object} target
 * @param {string | symbol} key
 * @param {() => unknown} compute
 * @param {boolean} [enumerable]
 */
function defineLazy(target, key, compute, enumerable = true) {
  let known = false;
  let value;
  Object.defineProperty(target, key, {
    configurable: true,
    enumerable,
    get() {
      // The accessor may have been copied to another object, or `target` frozen: both keep it alive.
      if (!known) {
        value = compute();
        known = true;
        Reflect.defineProperty(target, key, { value, writable: true, configurable: true, enumerable });
      }
      return value;
    },
    set(replacement) {
      Object.defineProperty(this, key, { value: replacement, writable: true, configurable: true, enumerable });
    },
  });
}

/**
 * Lends `target` some exports of a library module, without loading it yet.
 * @param {object} target
 * @param {string} id
 * @param {string[]} keys
 * @param {boolean} [enumerable]
 */
function defineLazyExports(target, id, keys, enumerable) {
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index];
    defineLazy(target, key, () => require(id)[key], enumerable);
  }
}

/**
 * @param {object} target
 * @param {string | symbol} key
 * @param {unknown} value
 */
function defineHidden(target, key, value) {
  Object.defineProperty(target, key, { value, writable: true, configurable: true, enumerable: false });
}

/**
 * @param {object} prototype
 * @param {Record<string, (self: any) => unknown>} readers A getter is made of each.
 */
function defineGetters(prototype, readers) {
  for (const [name, read] of Object.entries(readers)) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get() {
        return read(this);
      },
    });
  }
}

module.exports = { defineGetters, defineLazy, defineLazyExports, defineHidden };
