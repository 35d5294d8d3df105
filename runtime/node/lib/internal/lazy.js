// Properties that are computed on first use, which is what keeps start-up short.
// @ts-nocheck
"use strict";

/**
 * Defines a property whose value is computed when it is first wanted.
 * @type {(target: object, key: string | symbol, compute: () => unknown, enumerable?: boolean) => void}
 */
const defineLazy = require("native:engine").defineLazy;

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
