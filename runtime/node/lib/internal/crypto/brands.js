// The hidden state of each KeyObject and CryptoKey. It is apart so that util.types can ask without loading crypto.
"use strict";

/** @typedef {{type: string, material: any}} KeyState The material is a Buffer if secret, or else a native handle. */

/** @type {WeakMap<object, KeyState>} */
exports.keyObjects = new WeakMap();

/** @type {WeakMap<object, KeyState & {algorithm: any, extractable: boolean, usages: string[], shown?: any}>} */
exports.cryptoKeys = new WeakMap();

/**
 * Lets the keys of a class travel in messages.
 * @param {object} prototype
 * @param {WeakMap<object, KeyState>} states
 */
exports.defineCloning = (prototype, states) => {
  const hooks = {
    module: "internal/crypto/cloning",
    name: "reviveKey",
    owns: (/** @type {object} */ key) => states.has(key),
    clone: (/** @type {object} */ key) => require("internal/crypto/cloning").flattenKey(states.get(key)),
  };
  Object.defineProperty(prototype, Symbol.for("typescope.clone"), { value: hooks });
};
