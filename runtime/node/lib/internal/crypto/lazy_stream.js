// Hashes, ciphers and signatures are streams too, but few are used so. One becomes a stream, and node:stream
// loads, only when a program first asks for something of a stream's.
"use strict";

const { defineHidden } = require("internal/lazy");

const STATE = Symbol("state");
const OPTIONS = Symbol("options");
const FIELDS = ["_readableState", "_writableState"];

/**
 * @param {any} Class Its instances set STATE, and OPTIONS for the stream.
 * @param {"Transform" | "Writable"} base
 * @param {object} methods
 */
function defineLazyStream(Class, base, methods) {
  const { prototype } = Class;
  const inherit = () => {
    const Base = require("stream")[base];
    Object.setPrototypeOf(prototype, Base.prototype);
    Object.setPrototypeOf(Class, Base);
    return Base.prototype;
  };
  Object.assign(prototype, methods);
  defineHidden(prototype, STATE, undefined);
  defineHidden(prototype, OPTIONS, undefined);
  for (const field of base === "Transform" ? FIELDS : ["_writableState"]) {
    Object.defineProperty(prototype, field, {
      configurable: true,
      get() {
        if (!Object.hasOwn(this, STATE)) return undefined;
        for (const each of FIELDS) this[each] = undefined;
        inherit().constructor.call(
          this,
          base === "Transform" ? { ...this[OPTIONS], decodeStrings: false } : this[OPTIONS],
        );
        return this[field];
      },
      set(value) {
        Object.defineProperty(this, field, { value, writable: true, enumerable: true, configurable: true });
      },
    });
  }
  /** @type {ProxyHandler<object>} */
  const traps = {
    get: (_, key, receiver) => Reflect.get(inherit(), key, receiver),
    has: (_, key) => key in inherit(),
    getPrototypeOf: inherit,
  };
  Object.setPrototypeOf(prototype, new Proxy({}, traps));
}

module.exports = { OPTIONS, STATE, defineLazyStream };
