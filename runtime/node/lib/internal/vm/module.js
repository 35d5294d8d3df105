// vm.Module, vm.SourceTextModule and vm.SyntheticModule: ES modules whose linking the program does itself.
"use strict";

const native = require("native:module");
const { createCachedData, isRejected, validateCachedData } = require("internal/vm/cached_data");
const { contexts, mainContext } = require("internal/vm/context");
const { Importer } = require("internal/vm/imports");
const { readLimits, runInside } = require("internal/vm/run");
const { codedError } = require("internal/errors");
const { warnExperimental } = require("internal/modules/warnings");
const validate = require("internal/validate");

/** @typedef {{specifier: string, attributes: Record<string, string>, phase: string}} Request */

/** @type {WeakMap<object, ModuleState>} */
const states = new WeakMap();

/**
 * @param {string} code
 * @param {string} message
 * @returns {never}
 */
function refuse(code, message) {
  throw codedError(Error, code, message);
}

/**
 * @param {any} module
 * @returns {ModuleState}
 */
function stateOf(module) {
  const state = states.get(module);
  if (state === undefined) throw codedError(TypeError, "ERR_INVALID_THIS", 'Value of "this" must be of type Module');
  return state;
}

/**
 * @param {any} module What a callback of the program gave.
 * @returns {ModuleState}
 */
function stateOfGiven(module) {
  return states.get(module) ?? refuse("ERR_VM_MODULE_NOT_MODULE", "Provided module is not an instance of Module");
}

/** What a Module holds. It is also the owner of the engine's module. */
class ModuleState extends Importer {
  /** @type {any} */
  handle;
  source = "";
  /** @type {Request[]} Each once. */
  requests = [];
  /** @type {number[]} For each import statement, its index in `requests`. */
  requestOfStatement = [];
  /** @type {ModuleState[] | undefined} */
  dependencies;
  /** @type {Promise<void> | undefined} While and after `link` asks the linker for the dependencies. */
  fetching;
  /** @type {{error: unknown} | undefined} A failure to link, or an evaluation that was cut off. */
  failure;
  /** @type {Function | undefined} */
  initializeImportMeta;
  /** @type {readonly string[] | undefined} */
  specifiers;

  /**
   * @param {Module} module
   * @param {Record<string, any>} options
   */
  constructor(module, options) {
    const { context, identifier } = options;
    if (identifier !== undefined) validate.validateString(identifier, "options.identifier");
    super(options.importModuleDynamically, identifier ?? "");
    if (context !== undefined) validate.validateObject(context, "context");
    this.context = context;
    this.home = context === undefined ? mainContext : contexts.get(context);
    if (this.home === undefined) throw validate.refuseType("options.context", "vm.Context", context);
    this.identifier = identifier ?? `vm:module(${this.home.moduleCount++})`;
    this.referrer = module;
  }

  /** @returns {string} */
  get status() {
    if (this.failure !== undefined) return "errored";
    const status = native.status(this.handle);
    return status === "unlinked" && this.fetching !== undefined ? "linking" : status;
  }

  /** @returns {unknown} */
  get error() {
    return this.failure === undefined ? native.error(this.handle) : this.failure.error;
  }

  /**
   * The engine asks only for what the program has not supplied.
   * @param {string} specifier
   * @param {object} _attributes
   * @param {boolean} isSource
   */
  loadImport(specifier, _attributes, isSource) {
    if (isSource) throw new SyntaxError(`Source phase import object is not defined for module '${specifier}'`);
    const message = `request for '${specifier}' can not be resolved on module '${this.identifier}' that is not linked`;
    refuse("ERR_VM_MODULE_LINK_FAILURE", message);
  }

  /** @param {object} meta */
  initializeMeta(meta) {
    this.initializeImportMeta?.call(undefined, meta, this.referrer);
  }

  /** @returns {void} */
  readRequests() {
    const indexes = new Map();
    for (const { specifier, attributes, isSource } of native.requests(this.handle)) {
      const phase = isSource ? "source" : "evaluation";
      const key = JSON.stringify([specifier, phase, Object.entries(attributes).sort()]);
      if (!indexes.has(key)) {
        indexes.set(key, this.requests.length);
        const request = { __proto__: null, specifier, attributes: Object.freeze(attributes), phase };
        this.requests.push(Object.freeze(request));
      }
      this.requestOfStatement.push(indexes.get(key));
    }
    Object.freeze(this.requests);
  }

  /**
   * @param {unknown} module
   * @returns {ModuleState}
   */
  checkDependency(module) {
    const state = stateOfGiven(module);
    if (state.context !== this.context) {
      refuse("ERR_VM_MODULE_DIFFERENT_CONTEXT", "Linked modules must use the same context");
    }
    return state;
  }

  /** @param {ModuleState[]} dependencies One for each request. */
  setDependencies(dependencies) {
    const byModule = new Map();
    for (const [index, { specifier, attributes }] of this.requests.entries()) {
      const key = JSON.stringify([specifier, Object.entries(attributes).sort()]);
      if ((byModule.get(key) ?? dependencies[index]) !== dependencies[index]) {
        const message = `The phases of the request for '${specifier}' must be linked to the same module`;
        throw codedError(TypeError, "ERR_MODULE_LINK_MISMATCH", message);
      }
      byModule.set(key, dependencies[index]);
    }
    this.dependencies = dependencies;
    for (const [statement, request] of this.requestOfStatement.entries()) {
      if (this.requests[request].phase === "source") continue; // No module of node:vm has a source object.
      native.setRequested(this.handle, statement, dependencies[request].handle);
    }
  }

  /**
   * @param {Function} linker
   * @param {Request} request
   * @returns {Promise<ModuleState>}
   */
  async askLinker(linker, { specifier, attributes }) {
    const state = this.checkDependency(await linker(specifier, this.referrer, { attributes, assert: attributes }));
    if (state.status !== "errored") return state;
    const message = `request for '${specifier}' resolved to an errored module`;
    throw Object.assign(codedError(Error, "ERR_VM_MODULE_LINK_FAILURE", message), { cause: state.error });
  }

  /**
   * @param {Function} linker
   * @returns {Promise<void>}
   */
  async fetchDependencies(linker) {
    await undefined; // The linker must find the status "linking".
    this.setDependencies(await Promise.all(this.requests.map((request) => this.askLinker(linker, request))));
  }

  /**
   * Supplies the whole graph. Modules that another call is linking are waited for, and not asked about again.
   * @param {Function} linker
   * @param {Set<ModuleState>} seen
   * @returns {Promise<void>}
   */
  async fetchGraph(linker, seen) {
    if (seen.has(this) || native.status(this.handle) !== "unlinked") return;
    seen.add(this);
    try {
      if (this.dependencies === undefined) await (this.fetching ??= this.fetchDependencies(linker));
      await Promise.all((this.dependencies ?? []).map((state) => state.fetchGraph(linker, seen)));
    } catch (error) {
      this.failure ??= { error };
      throw error;
    }
  }
}

/**
 * @param {boolean} holds
 * @param {string} requirement
 */
function requireStatus(holds, requirement) {
  if (!holds) refuse("ERR_VM_MODULE_STATUS", `Module status ${requirement}`);
}

class Module {
  constructor() {
    if (new.target === Module) throw new TypeError("Module is not a constructor");
    warnExperimental("VM Modules");
  }

  /** @returns {string} */
  get identifier() {
    return stateOf(this).identifier;
  }

  /** @returns {object | undefined} */
  get context() {
    return stateOf(this).context;
  }

  /** @returns {string} */
  get status() {
    return stateOf(this).status;
  }

  /** @returns {object} */
  get namespace() {
    const { handle } = stateOf(this);
    requireStatus(native.status(handle) !== "unlinked", "must not be unlinked or linking");
    return native.namespace(handle);
  }

  /** @returns {unknown} */
  get error() {
    const state = stateOf(this);
    requireStatus(state.status === "errored", "must be errored");
    return state.error;
  }

  /**
   * @param {Function} linker
   * @returns {Promise<void>}
   */
  async link(linker) {
    const state = stateOf(this);
    validate.validateFunction(linker, "linker");
    if (state.status === "linked") refuse("ERR_VM_MODULE_ALREADY_LINKED", "Module has already been linked");
    requireStatus(state.status === "unlinked", "must be unlinked");
    await state.fetchGraph(linker, new Set());
    try {
      native.link(state.handle);
    } catch (error) {
      state.failure = { error };
      throw error;
    }
  }

  /**
   * Without top-level await, the promise is settled already.
   * @param {object} [options]
   * @returns {Promise<void>}
   */
  evaluate(options = {}) {
    try {
      const state = stateOf(this);
      const limits = readLimits(options);
      const isReady = ["linked", "evaluated", "errored"].includes(state.status);
      requireStatus(isReady, "must be one of linked, evaluated, or errored");
      if (state.failure !== undefined) throw state.failure.error;
      try {
        return runInside(/** @type {any} */ (state.home), limits, () => native.evaluate(state.handle));
      } catch (error) {
        if (state.status === "evaluating") state.failure = { error };
        throw error;
      }
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /**
   * @param {number} depth
   * @param {object} options
   * @returns {string}
   */
  [Symbol.for("nodejs.util.inspect.custom")](depth, options) {
    const { status, identifier, context } = stateOf(this);
    if (depth < 0) return `[${this.constructor.name}]`;
    const shown = require("internal/util/inspect").inspect(
      { status, identifier, context },
      { ...options, customInspect: false },
    );
    return `${this.constructor.name} ${shown}`;
  }
}

class SourceTextModule extends Module {
  /**
   * @param {string} sourceText
   * @param {Record<string, any>} [options]
   */
  constructor(sourceText, options = {}) {
    super();
    validate.validateString(sourceText, "sourceText");
    validate.validateObject(options, "options");
    const { lineOffset = 0, columnOffset = 0, initializeImportMeta, cachedData } = options;
    validate.validateInteger(lineOffset, "options.lineOffset", -(2 ** 31), 2 ** 31 - 1);
    validate.validateInteger(columnOffset, "options.columnOffset", -(2 ** 31), 2 ** 31 - 1);
    if (initializeImportMeta !== undefined) {
      validate.validateFunction(initializeImportMeta, "options.initializeImportMeta");
    }
    validateCachedData(cachedData);
    const state = new ModuleState(this, options);
    if (cachedData !== undefined && isRejected(cachedData, sourceText)) {
      refuse("ERR_VM_MODULE_CACHED_DATA_REJECTED", "cachedData buffer was rejected");
    }
    state.source = sourceText;
    state.initializeImportMeta = initializeImportMeta;
    state.handle = native.fromSourceIn(
      sourceText,
      state.identifier,
      state,
      state.home?.realm,
      lineOffset,
      columnOffset,
    );
    state.readRequests();
    states.set(this, state);
  }

  /** @returns {Request[]} */
  get moduleRequests() {
    return stateOf(this).requests;
  }

  /** @returns {readonly string[]} */
  get dependencySpecifiers() {
    const state = stateOf(this);
    return (state.specifiers ??= Object.freeze(state.requests.map(({ specifier }) => specifier)));
  }

  /** @param {Module[]} modules One for each of moduleRequests. */
  linkRequests(modules) {
    const state = stateOf(this);
    requireStatus(state.status === "unlinked", "must be unlinked");
    validate.validateArray(modules, "modules");
    const dependencies = Array.from(modules, (module) => state.checkDependency(module));
    if (dependencies.length !== state.requests.length) {
      const message = `Modules array must have ${state.requests.length} items, one for each module request`;
      throw codedError(TypeError, "ERR_MODULE_LINK_MISMATCH", message);
    }
    state.setDependencies(dependencies);
  }

  /** @returns {void} */
  instantiate() {
    const state = stateOf(this);
    if (state.dependencies === undefined && native.status(state.handle) === "unlinked") {
      refuse("ERR_VM_MODULE_LINK_FAILURE", "module is not linked");
    }
    native.link(state.handle);
  }

  /** @returns {boolean} */
  hasTopLevelAwait() {
    return native.awaits(stateOf(this).handle);
  }

  /** @returns {boolean} */
  hasAsyncGraph() {
    const { handle } = stateOf(this);
    requireStatus(native.status(handle) !== "unlinked", "must be instantiated");
    return native.graphAwaits(handle);
  }

  /** @returns {Buffer} */
  createCachedData() {
    const { status, source } = stateOf(this);
    if (status.startsWith("evaluat") || status === "errored") {
      const message = "Cached data cannot be created for a module which has been evaluated";
      refuse("ERR_VM_MODULE_CANNOT_CREATE_CACHED_DATA", message);
    }
    return createCachedData(source);
  }
}

class SyntheticModule extends Module {
  /**
   * @param {string[]} exportNames
   * @param {Function} evaluateCallback
   * @param {Record<string, any>} [options]
   */
  constructor(exportNames, evaluateCallback, options = {}) {
    super();
    if (!Array.isArray(exportNames) || exportNames.some((name) => typeof name !== "string")) {
      validate.refuseType("exportNames", "an Array of unique strings", exportNames);
    }
    const names = new Set();
    for (const name of exportNames) {
      if (names.has(name)) validate.refuseValue(`exportNames.${name}`, name, "is duplicated");
      names.add(name);
    }
    validate.validateFunction(evaluateCallback, "evaluateCallback");
    validate.validateObject(options, "options");
    const state = new ModuleState(this, { context: options.context, identifier: options.identifier });
    state.handle = native.fromExports(state.identifier, exportNames, () => void evaluateCallback.call(this));
    native.link(state.handle);
    states.set(this, state);
  }

  /**
   * It has no dependencies, and is linked from the start.
   * @returns {any}
   */
  link() {}

  /**
   * @param {string} name
   * @param {unknown} value
   */
  setExport(name, value) {
    const { handle } = stateOf(this);
    validate.validateString(name, "name");
    native.setExport(handle, name, value);
  }
}

/**
 * @param {any} imported What importModuleDynamically gave.
 * @returns {object}
 */
function namespaceOfImported(imported) {
  if (require("native:engine").classOf(imported) === "Module") return imported;
  const state = stateOfGiven(imported);
  if (state.status === "errored") throw state.error;
  return imported.namespace;
}

module.exports = { Module, SourceTextModule, SyntheticModule, namespaceOfImported };
