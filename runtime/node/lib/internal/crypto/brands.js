// The hidden state of each KeyObject and CryptoKey. It is apart so that util.types can ask without loading crypto.
"use strict";

/** @typedef {{type: string, material: any}} KeyState The material is a Buffer if secret, or else a native handle. */

/** @type {WeakMap<object, KeyState>} */
exports.keyObjects = new WeakMap();

/** @type {WeakMap<object, KeyState & {algorithm: any, extractable: boolean, usages: string[], shown?: any}>} */
exports.cryptoKeys = new WeakMap();
