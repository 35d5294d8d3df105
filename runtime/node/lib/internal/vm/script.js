// vm.Script and vm.compileFunction. Compiled code belongs to one realm, so a Script is compiled again for each
// context that runs it.
"use strict";

const engine = require("native:engine");
const native = require("native:context");
const { createCachedData, isRejected, validateCachedData } = require("internal/vm/cached_data");
const { contextOf, contexts, createContext, mainContext, optionsForNewContext } = require("internal/vm/context");
const { Importer } = require("internal/vm/imports");
const { readLimits, runInside } = require("internal/vm/run");
const validate = require("internal/validate");

/**
 * @typedef {import("./context").Context} Context
 * @typedef {{filename: string, lineOffset: number, columnOffset: number, cachedData?: ArrayBufferView,
 *   produceCachedData: boolean, importer: Importer}} Origin
 */

/**
 * @param {any} options
 * @param {string} defaultName
 * @returns {Origin}
 */
function readOrigin(options, defaultName) {
  validate.validateObject(options, "options");
  const { filename = defaultName, lineOffset = 0, columnOffset = 0, cachedData, produceCachedData = false } = options;
  validate.validateString(filename, "options.filename");
  validate.validateInteger(lineOffset, "options.lineOffset", -(2 ** 31), 2 ** 31 - 1);
  validate.validateInteger(columnOffset, "options.columnOffset", -(2 ** 31), 2 ** 31 - 1);
  validateCachedData(cachedData);
  validate.validateBoolean(produceCachedData, "options.produceCachedData");
  const importer = new Importer(options.importModuleDynamically, filename);
  return { filename, lineOffset, columnOffset, cachedData, produceCachedData, importer };
}

/**
 * @param {string} source
 * @param {Origin} origin
 * @param {Context} context
 * @param {string} [parameters] With these, joined by commas, the source is a function's body.
 * @returns {{compiled: Function, sourceMapUrl?: string}}
 */
function compile(source, { filename, lineOffset, columnOffset, importer }, context, parameters) {
  const compiled = engine.compileScript(source, filename, parameters, lineOffset, columnOffset, context.realm);
  return { compiled, sourceMapUrl: native.adopt(compiled, importer) };
}

/**
 * @param {any} target A Script or a function.
 * @param {string} source
 * @param {Origin} origin
 */
function reportCache(target, source, { cachedData, produceCachedData }) {
  if (cachedData !== undefined) target.cachedDataRejected = isRejected(cachedData, source);
  else if (produceCachedData) Object.assign(target, { cachedData: createCachedData(source), cachedDataProduced: true });
}

/**
 * @param {unknown} error
 * @param {any} location
 */
function quoteThrown(error, location) {
  require("internal/source_quote").quoteThrown(error, location);
}

/** @type {Context | undefined} For a Script that will run in one context only, which saves compiling it twice. */
let onlyContext;
/** @type {(script: Script, context: Context, options: unknown) => unknown} */
let runScript;

class Script {
  #source;
  #origin;
  /** @type {WeakMap<Context, Function>} */
  #compiled = new WeakMap();

  /**
   * @param {string} code
   * @param {any} [options]
   */
  constructor(code, options = {}) {
    const context = onlyContext ?? mainContext;
    onlyContext = undefined;
    this.#source = `${code}`;
    this.#origin = readOrigin(typeof options === "string" ? { filename: options } : options, "evalmachine.<anonymous>");
    this.#origin.importer.referrer = this;
    const { compiled, sourceMapUrl } = compile(this.#source, this.#origin, context);
    this.#compiled.set(context, compiled);
    /** @type {string | undefined} */
    this.sourceMapURL = sourceMapUrl;
    reportCache(this, this.#source, this.#origin);
  }

  static {
    runScript = (script, context, options) => {
      const limits = readLimits(options);
      const compiled = script.#compiled.get(context) ?? compile(script.#source, script.#origin, context).compiled;
      script.#compiled.set(context, compiled);
      return runInside(context, limits, () => native.run(compiled, limits.displayErrors && quoteThrown));
    };
  }

  /**
   * @param {object} [options]
   * @returns {unknown}
   */
  runInThisContext(options) {
    return runScript(this, mainContext, options);
  }

  /**
   * @param {object} contextifiedObject
   * @param {object} [options]
   * @returns {unknown}
   */
  runInContext(contextifiedObject, options) {
    return runScript(this, contextOf(contextifiedObject), options);
  }

  /**
   * @param {object | symbol} [contextObject]
   * @param {object} [options]
   * @returns {unknown}
   */
  runInNewContext(contextObject, options) {
    return this.runInContext(createContext(contextObject, optionsForNewContext(options)), options);
  }

  /** @returns {Buffer} */
  createCachedData() {
    return createCachedData(this.#source);
  }
}

/**
 * Compiles and runs.
 * @param {string} code
 * @param {Context} [context]
 * @param {any} [options]
 * @returns {unknown}
 */
function evaluate(code, context = mainContext, options = {}) {
  if (typeof options === "string") options = { filename: options };
  onlyContext = context;
  return runScript(new Script(code, options), context, options);
}

/**
 * The general form, for what the engine's own compiler of function bodies does not take.
 * @param {string} body It has been seen to parse alone, so it cannot close the braces around it.
 * @param {string[]} parameters
 * @param {object[]} extensions
 * @param {Origin} origin
 * @param {Context} context
 * @returns {Function}
 */
function compileWrapped(body, parameters, extensions, origin, context) {
  const scopes = extensions.map((_, index) => `with (this[${index}]) `).join("");
  const source = `${scopes}return function (${parameters.join(", ")}) {\n${body}\n}`;
  return compile(source, { ...origin, lineOffset: origin.lineOffset - 1 }, context, "").compiled.call(extensions);
}

/**
 * @param {string} code
 * @param {string[]} [params]
 * @param {Record<string, any>} [options]
 * @returns {Function}
 */
function compileFunction(code, params = [], options = {}) {
  validate.validateString(code, "code");
  validate.validateArray(params, "params");
  for (const [index, name] of params.entries()) {
    validate.validateString(name, `params[${index}]`);
    if (!/^[\w$]+$/.test(name) && !/^[\p{ID_Continue}$]+$/u.test(name)) validate.refuseValue(`params[${index}]`, name);
  }
  const origin = readOrigin(options, "");
  const { parsingContext, contextExtensions = [] } = options;
  const context = parsingContext === undefined ? mainContext : contexts.get(parsingContext);
  if (context === undefined) return validate.refuseType("options.parsingContext", "Context", parsingContext);
  validate.validateArray(contextExtensions, "options.contextExtensions");
  for (const [index, extension] of contextExtensions.entries()) {
    validate.validateObject(extension, `options.contextExtensions[${index}]`);
  }

  const arePlain = params.every((name) => /^[A-Za-z_$][\w$]*$/.test(name));
  let { compiled } = compile(code, origin, context, arePlain ? params.join() : "");
  if (!arePlain || contextExtensions.length > 0) {
    compiled = compileWrapped(code, params, contextExtensions, origin, context);
  }
  origin.importer.referrer = compiled;
  reportCache(compiled, code, origin);
  return compiled;
}

module.exports = { Script, compileFunction, evaluate };
