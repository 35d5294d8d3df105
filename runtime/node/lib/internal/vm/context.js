// The contexts of node:vm: a realm each, found by the object that the program holds.
"use strict";

const native = require("native:context");
const { Importer } = require("internal/vm/imports");
const { defineLazy } = require("internal/lazy");
const { refuseType, refuseValue, validateBoolean, validateObject, validateString } = require("internal/validate");

const DONT_CONTEXTIFY = Symbol("vm_context_no_contextify");
const CONSOLE_METHODS = `debug error info log warn dir dirxml table trace group groupCollapsed groupEnd clear count
  countReset assert profile profileEnd time timeLog timeEnd timeStamp`.split(/\s+/);
const WASM_MEMBERS = `Module Instance Memory Table Global Tag Exception JSTag CompileError LinkError
  RuntimeError compile validate instantiate compileStreaming instantiateStreaming`.split(/\s+/);

/**
 * @typedef {object} Context
 * @property {Function} realm One of the realm's functions, by which the engine knows it.
 * @property {boolean} hasOwnJobs Its promise jobs run right after each script, and only then.
 * @property {number} moduleCount
 */

/** @type {WeakMap<object, Context>} */
const contexts = new WeakMap();

/** @type {Context} */
const mainContext = { realm: Object, hasOwnJobs: false, moduleCount: 0 };

/**
 * WebAssembly for a context. Its members are made when the first is wanted.
 * @param {() => Function} realmOf Gives a function of the context.
 * @param {boolean} mayCompile
 * @returns {object}
 */
function webAssemblyFor(realmOf, mayCompile) {
  const namespace = Object.defineProperty({}, Symbol.toStringTag, { value: "WebAssembly", configurable: true });
  /** @type {any} */
  let made;
  const make = () => (made ??= require("internal/webassembly/namespace").createWebAssembly(realmOf(), mayCompile));
  for (const name of WASM_MEMBERS) defineLazy(namespace, name, () => make()[name], /^[a-z]/.test(name));
  return namespace;
}

/**
 * @param {object} WebAssembly
 * @returns {object} What a context has besides the language's own globals.
 */
function addedGlobals(WebAssembly) {
  // Node's contexts have a console too, which only a debugger hears.
  const console = Object.fromEntries(CONSOLE_METHODS.map((name) => [name, () => {}]));
  return { console, WebAssembly };
}

/**
 * @param {any} object
 * @returns {boolean}
 */
function isContext(object) {
  if (object === null || typeof object !== "object") refuseType("object", "object", object);
  return contexts.has(object);
}

/**
 * @param {any} object
 * @returns {Context}
 */
function contextOf(object) {
  if (!isContext(object)) refuseType("contextifiedObject", "an vm.Context", object);
  return /** @type {Context} */ (contexts.get(object));
}

/**
 * @param {any} codeGeneration
 * @param {string} name
 * @returns {{strings: boolean, wasm: boolean}}
 */
function readCodeGeneration(codeGeneration = {}, name) {
  validateObject(codeGeneration, name);
  const { strings = true, wasm = true } = codeGeneration;
  validateBoolean(strings, `${name}.strings`);
  validateBoolean(wasm, `${name}.wasm`);
  return { strings, wasm };
}

/**
 * @param {any} [contextObject]
 * @param {Record<string, any>} [options]
 * @returns {object}
 */
function createContext(contextObject = {}, options = {}) {
  const isPlain = contextObject === DONT_CONTEXTIFY;
  if (!isPlain && isContext(contextObject)) return contextObject;
  validateObject(options, "options");
  const { name = "", origin = "", microtaskMode, importModuleDynamically } = options;
  validateString(name, "options.name");
  validateString(origin, "options.origin");
  const { strings, wasm } = readCodeGeneration(options.codeGeneration, "options.codeGeneration");
  const hasOwnJobs = microtaskMode === "afterEvaluate";
  if (!hasOwnJobs && microtaskMode !== undefined) {
    refuseValue("options.microtaskMode", microtaskMode, "must be one of: 'afterEvaluate', undefined");
  }
  const importer = new Importer(importModuleDynamically, "");
  const sandbox = isPlain ? undefined : contextObject;
  const globals = addedGlobals(webAssemblyFor(() => realm, wasm));
  /** @type {any[]} */
  const [realm, global] = native.create(sandbox, importer, globals, strings, hasOwnJobs);
  const context = sandbox ?? global;
  importer.referrer = context;
  contexts.set(context, { realm, hasOwnJobs, moduleCount: 0 });
  return context;
}

/**
 * @param {any} [options] Those of runInNewContext.
 * @returns {object} Those of createContext.
 */
function optionsForNewContext(options = {}) {
  validateObject(options, "options");
  const { contextName: name = "", contextOrigin: origin = "", microtaskMode } = options;
  validateString(name, "options.contextName");
  validateString(origin, "options.contextOrigin");
  const codeGeneration = readCodeGeneration(options.contextCodeGeneration, "options.contextCodeGeneration");
  return { name, origin, codeGeneration, microtaskMode };
}

module.exports = { DONT_CONTEXTIFY, contextOf, contexts, createContext, isContext, mainContext, optionsForNewContext };
