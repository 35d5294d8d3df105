// What makes a class look like an interface of the web.
// @ts-nocheck
"use strict";

/**
 * Gives each class its string tag.
 * @template {Record<string, Function>} T
 * @param {T} classes
 * @returns {T}
 */
exports.exposeInterfaces = (classes) => {
  for (const [name, { prototype }] of Object.entries(classes)) {
    Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  }
  return classes;
};

/**
 * Makes util.inspect show these getters, as if they were an object's own fields.
 * @param {Function} Class
 * @param {string[]} keys
 */
exports.showInInspect = (Class, keys) => {
  const value = function (depth, options, inspect) {
    if (depth < 0) return `[${this.constructor.name}]`;
    return `${this.constructor.name} ${inspect(Object.fromEntries(keys.map((key) => [key, this[key]])), options)}`;
  };
  Object.defineProperty(Class.prototype, Symbol.for("nodejs.util.inspect.custom"), {
    value,
    writable: true,
    configurable: true,
  });
};
