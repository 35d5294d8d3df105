// node:vm.
"use strict";

const { DONT_CONTEXTIFY, contextOf, createContext, isContext, optionsForNewContext } = require("internal/vm/context");
const { Script, compileFunction, evaluate } = require("internal/vm/script");
const { USE_MAIN_CONTEXT_DEFAULT_LOADER } = require("internal/vm/imports");
const { defineLazyExports } = require("internal/lazy");

/** @typedef {string | Record<string, any>} Options A string is the file name. */

/**
 * @param {string} code
 * @param {object} contextifiedObject
 * @param {Options} [options]
 * @returns {unknown}
 */
function runInContext(code, contextifiedObject, options) {
  return evaluate(code, contextOf(contextifiedObject), options);
}

/**
 * @param {string} code
 * @param {object | symbol} [contextObject]
 * @param {Options} [options]
 * @returns {unknown}
 */
function runInNewContext(code, contextObject, options) {
  const contextOptions = optionsForNewContext(typeof options === "string" ? undefined : options);
  return runInContext(code, createContext(contextObject, contextOptions), options);
}

module.exports = {
  Script,
  createContext,
  /** @type {(code: string, options?: Options) => Script} */
  createScript: (code, options) => new Script(code, options),
  runInContext,
  runInNewContext,
  /** @type {(code: string, options?: Options) => unknown} */
  runInThisContext: (code, options) => evaluate(code, undefined, options),
  isContext,
  compileFunction,
  constants: Object.freeze({ __proto__: null, USE_MAIN_CONTEXT_DEFAULT_LOADER, DONT_CONTEXTIFY }),
};
defineLazyExports(module.exports, "internal/vm/memory", ["measureMemory"]);
// Runners such as jest test for these classes, to learn whether they were asked to load ES modules.
if (require("internal/flags").hasFlag("--experimental-vm-modules")) {
  defineLazyExports(module.exports, "internal/vm/module", ["Module", "SourceTextModule", "SyntheticModule"]);
}
