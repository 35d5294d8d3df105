// node:vm. Compiled code belongs to one realm, so a Script is compiled again for each context that runs it.
// @ts-nocheck
"use strict";

const engine = require("native:engine");
const native = require("native:context");
const { codedError, notSupported } = require("internal/errors");
const {
  refuseType,
  refuseValue,
  validateArray,
  validateInteger,
  validateObject,
  validateString,
} = require("internal/validate");

/** @typedef {{filename?: string, lineOffset?: number, columnOffset?: number, timeout?: number}} Options */

/**
 * A function of each context's realm, by its sandbox.
 * @type {WeakMap<object, Function>}
 */
const realms = new WeakMap();

/**
 * @param {string | Options | undefined} options A string is the file name.
 * @returns {Options}
 */
function toOptions(options = {}) {
  if (typeof options === "string") return { filename: options };
  validateObject(options, "options");
  return options;
}

/**
 * @param {object} sandbox
 * @returns {Function}
 */
function realmOf(sandbox) {
  return realms.get(sandbox) ?? refuseType("contextifiedObject", "an vm.Context", sandbox);
}

/**
 * @param {string} source
 * @param {Options} options
 * @param {Function} realm
 * @param {string} [parameters]
 * @returns {Function}
 */
function compile(
  source,
  { filename = "evalmachine.<anonymous>", lineOffset = 0, columnOffset = 0 },
  realm,
  parameters,
) {
  validateString(filename, "options.filename");
  return engine.compileScript(source, filename, parameters, lineOffset, columnOffset, realm);
}

/**
 * @param {Function} script
 * @param {Options} options
 * @returns {unknown}
 */
function run(script, { timeout }) {
  if (timeout === undefined) return engine.runScript(script);
  validateInteger(timeout, "options.timeout", 1, 2 ** 32 - 1);
  const outcome = native.runWithin(timeout, () => engine.runScript(script));
  if (outcome === undefined)
    throw codedError(Error, "ERR_SCRIPT_EXECUTION_TIMEOUT", `Script execution timed out after ${timeout}ms`);
  return outcome[0];
}

/**
 * @param {object} sandbox
 * @returns {boolean}
 */
function isContext(sandbox) {
  if (Object(sandbox) !== sandbox) refuseType("object", "object", sandbox);
  return realms.has(sandbox);
}

/**
 * @param {object} [sandbox]
 * @returns {object}
 */
function createContext(sandbox = {}) {
  // Node's contexts have a console too, which only a debugger hears.
  const silentConsole = () => Object.fromEntries(Object.keys(require("console")).map((name) => [name, () => {}]));
  if (!isContext(sandbox)) realms.set(sandbox, native.create(sandbox, silentConsole()));
  return sandbox;
}

class Script {
  #source;
  #options;
  #compiled = new WeakMap();

  /**
   * @param {string} source
   * @param {string | Options} [options]
   */
  constructor(source, options) {
    this.#source = `${source}`;
    this.#options = { ...toOptions(options) };
    this.#compiledFor(Object); // A syntax error is thrown from here.
  }

  /**
   * @param {Function} realm
   * @returns {Function}
   */
  #compiledFor(realm) {
    if (!this.#compiled.has(realm)) this.#compiled.set(realm, compile(this.#source, this.#options, realm));
    return this.#compiled.get(realm);
  }

  /**
   * @param {Options} [options]
   * @returns {unknown}
   */
  runInThisContext(options) {
    return run(this.#compiledFor(Object), toOptions(options));
  }

  /**
   * @param {object} sandbox
   * @param {Options} [options]
   * @returns {unknown}
   */
  runInContext(sandbox, options) {
    return run(this.#compiledFor(realmOf(sandbox)), toOptions(options));
  }

  /**
   * @param {object} [sandbox]
   * @param {Options} [options]
   * @returns {unknown}
   */
  runInNewContext(sandbox, options) {
    return this.runInContext(createContext(sandbox), options);
  }

  /**
   * There is no code cache: what callers store and hand back is empty.
   * @returns {Buffer}
   */
  createCachedData() {
    return require("buffer").Buffer.alloc(0);
  }
}

/**
 * @param {Function} realm
 * @param {string} source
 * @param {string | Options} [options]
 * @returns {unknown}
 */
function evaluate(realm, source, options) {
  return run(compile(`${source}`, toOptions(options), realm), toOptions(options));
}

/**
 * @param {string} body
 * @param {string[]} [parameters]
 * @param {Options & {parsingContext?: object, contextExtensions?: object[]}} [options]
 * @returns {Function}
 */
function compileFunction(body, parameters = [], options = {}) {
  validateString(body, "code");
  validateArray(parameters, "params");
  for (const name of parameters) if (!/^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name)) refuseValue("params", name);
  if (options.contextExtensions?.length > 0) throw notSupported("vm.compileFunction with contextExtensions");
  return compile(
    body,
    { filename: "", ...options },
    options.parsingContext ? realmOf(options.parsingContext) : Object,
    parameters.join(),
  );
}

module.exports = {
  Script,
  compileFunction,
  createContext,
  isContext,
  ...require("internal/modules/unavailable").failing("vm", "measureMemory"),
  // import() always works here, through the main loader.
  constants: { USE_MAIN_CONTEXT_DEFAULT_LOADER: Symbol("vm_dynamic_import_main_context_default") },
  createScript: (source, options) => new Script(source, options),
  runInThisContext: (source, options) => evaluate(Object, source, options),
  runInContext: (source, sandbox, options) => evaluate(realmOf(sandbox), source, options),
  runInNewContext: (source, sandbox, options) => evaluate(realmOf(createContext(sandbox)), source, options),
};
