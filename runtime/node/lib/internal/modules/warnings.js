// The warnings of the loaders and of node:vm, each of which is given once.
"use strict";

const given = new Set();

/**
 * @param {string} message
 * @param {string} type
 * @param {string} [code]
 */
function warnOnce(message, type, code) {
  if (given.has(message)) return;
  given.add(message);
  require("process").emitWarning(message, type, code);
}

/** @param {string} feature */
function warnExperimental(feature) {
  warnOnce(`${feature} is an experimental feature and might change at any time`, "ExperimentalWarning");
}

// While a module is still running, its exports inherit from this, so that one who asks too early hears of it.
const unfinishedExports = new Proxy(Object.prototype, {
  get(target, key, receiver) {
    // Transpiled code tests for __esModule, and that is no mistake.
    if (!(key in target) && key !== "__esModule") {
      const message = `Accessing non-existent property '${String(key)}' of module exports inside circular dependency`;
      require("process").emitWarning(message);
    }
    return Reflect.get(target, key, receiver);
  },
});

/**
 * @param {any} exports
 * @returns {unknown} Its prototype, if that can be asked without running the program's code.
 */
function plainPrototypeOf(exports) {
  return require("native:engine").classOf(exports) === "Object" ? Object.getPrototypeOf(exports) : undefined;
}

/** @param {any} exports Of a module that is required before it has finished. */
function watchUnfinished(exports) {
  if (plainPrototypeOf(exports) === Object.prototype && !Object.hasOwn(exports, "__esModule")) {
    Reflect.setPrototypeOf(exports, unfinishedExports);
  }
}

/** @param {any} exports */
function unwatchFinished(exports) {
  if (plainPrototypeOf(exports) === unfinishedExports) Reflect.setPrototypeOf(exports, Object.prototype);
}

module.exports = { unwatchFinished, warnExperimental, warnOnce, watchUnfinished };
