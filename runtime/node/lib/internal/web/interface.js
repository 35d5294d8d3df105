// What makes a class look like an interface of the web.
"use strict";

const { proxyDetails } = require("native:engine");
const { defineHidden } = require("internal/lazy");

/**
 * @param {string} name The interface that `this` is not an instance of.
 * @returns {never}
 */
function refuseReceiver(name) {
  throw require("internal/errors").codedError(TypeError, "ERR_INVALID_THIS", `Value of "this" must be of type ${name}`);
}

/** @returns {never} */
function refuseConstruction() {
  throw require("internal/errors").codedError(TypeError, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");
}

/**
 * Spies and reactive stores wrap signals and events in proxies, which have no private state of their own.
 * @template State
 * @param {unknown} value
 * @param {(target: any) => State | undefined} find
 * @returns {State | undefined} What `find` says of a proxy's target. Undefined for any other value.
 */
function findBehindProxy(value, find) {
  const target = proxyDetails(value)?.[0];
  return target ? find(target) : undefined;
}

/**
 * Gives each class its string tag, and makes its members enumerable.
 * @template {Record<string, Function>} T
 * @param {T} classes
 * @returns {T}
 */
function exposeInterfaces(classes) {
  for (const [name, { prototype }] of Object.entries(classes)) {
    Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
    for (const key of Object.getOwnPropertyNames(prototype)) {
      const isMember = key !== "constructor" && Object.getOwnPropertyDescriptor(prototype, key)?.configurable;
      if (isMember) Object.defineProperty(prototype, key, { enumerable: true });
    }
  }
  return classes;
}

/**
 * Makes util.inspect show some values as if they were an object's own fields.
 * @param {Function} Class
 * @param {string[] | ((self: any) => object)} fields The names of getters, or a function that gathers the values.
 */
function showInInspect(Class, fields) {
  /** @type {(self: any) => object} */
  const gather = Array.isArray(fields) ? (self) => Object.fromEntries(fields.map((key) => [key, self[key]])) : fields;

  /**
   * @this {any}
   * @param {number | null} depth The levels that are left to show.
   * @param {object} options
   * @returns {string}
   */
  function show(depth, options) {
    if (!(this instanceof Class)) refuseReceiver(Class.name);
    const { name } = this.constructor;
    if (depth !== null && depth < 0) return `[${name}]`;
    const inner = { ...options, depth: depth === null ? null : Math.max(depth - 1, 0) };
    return `${name} ${require("internal/util/inspect").inspect(gather(this), inner)}`;
  }
  defineHidden(Class.prototype, Symbol.for("nodejs.util.inspect.custom"), show);
}

/**
 * Says how instances are cloned or transferred.
 * @param {Function} Class
 * @param {import("internal/worker/clone").CloneHooks} hooks
 */
function defineCloneHooks(Class, hooks) {
  Object.defineProperty(Class.prototype, Symbol.for("typescope.clone"), { value: hooks });
}

module.exports = {
  defineCloneHooks,
  exposeInterfaces,
  findBehindProxy,
  refuseConstruction,
  refuseReceiver,
  showInInspect,
};
