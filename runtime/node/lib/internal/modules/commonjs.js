// The CommonJS loader. Every step goes through a member of Module, as in Node, because tools replace them.
"use strict";

const engine = require("native:engine");
const native = require("native:process");
const process = require("process");
const path = require("path");
const { isBuiltin, loadBuiltin, traced } = require("internal/modules/builtins");
const { formatOf, parseJsonFile, readSource, requiresModules } = require("internal/modules/packages");
const { refuseValue, validateString } = require("internal/validate");

const PARAMETERS = "exports,require,module,__filename,__dirname";
const PARENT = Symbol("parent");

/**
 * What hooks, or the loader of ES modules, have settled about a file before it is loaded.
 * @typedef {{url: string, format?: string, source?: string, skipsHooks?: boolean, requiresThroughHooks?: boolean}}
 *   Given
 * @typedef {Record<string | symbol, any>} Instance A Module, or what a tool has put in the place of one.
 */

/** @type {WeakMap<Instance, Given>} */
const givens = new WeakMap();
/** Modules that were required while they were still running. */
const inCycles = new WeakSet();

// What the rest of the loader needs, and programs do not.
const loader = {
  /** @type {typeof import("./require_hooks") | null} */
  hooks: null,
  isPreloading: false,
  loadOnce,
  parentOf: (/** @type {Instance} */ module) => (PARENT in module ? module[PARENT] : module.parent),
};

/**
 * Unlike an assignment, it runs no setter that a program has put on Object.prototype.
 * @param {object} target
 * @param {string} key
 * @param {unknown} value
 */
function defineField(target, key, value) {
  Object.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true });
}

/**
 * Programs add to it and replace its members, so its type is open.
 * @type {any}
 * @this {Instance}
 */
const Module = function (id = "", /** @type {Instance | undefined} */ parent = undefined) {
  this.id = id;
  this.path = path.dirname(id);
  defineField(this, "exports", {});
  this.filename = null;
  this.loaded = false;
  this.children = [];
  Object.defineProperty(this, PARENT, { value: parent, writable: true });
  parent?.children?.push(this);
};
module.exports = Module;

/**
 * The load step.
 * @param {Instance} module
 * @param {string} filename
 * @param {string | undefined} format What its name says.
 * @returns {{source: string, format?: string}}
 */
function loadSource(module, filename, format) {
  const given = givens.get(module);
  if (given?.source !== undefined) return { source: given.source, format: given.format };
  if (loader.hooks === null || given?.skipsHooks) return { source: readSource(filename), format };
  const loaded = loader.hooks.loadSource(given?.url ?? loader.hooks.toUrl(filename), given?.format ?? format);
  return { source: loaded.source ?? readSource(filename), format: loaded.format };
}

/**
 * @param {Instance} module
 * @param {string} filename
 * @param {string | undefined} declaredFormat
 */
function loadAndRun(module, filename, declaredFormat) {
  const { source, format } = loadSource(module, filename, declaredFormat);
  if (format === "json") module.exports = parseJsonFile(source, filename);
  else module._compile(source, filename, format);
}

/**
 * The longest registered extension of a file, such as ".test.js".
 * @param {string} filename
 * @returns {string}
 */
function registeredExtension(filename) {
  // A dot that starts the name starts no extension.
  const [, ...parts] = path.basename(filename).slice(1).split(".");
  while (parts.length > 0 && !Module._extensions[`.${parts.join(".")}`]) parts.shift();
  return parts.length > 0 ? `.${parts.join(".")}` : ".js";
}

/**
 * @param {string} filename
 * @param {Instance | null} parent
 * @param {boolean} isMain
 * @param {Given} [given]
 * @returns {unknown}
 */
function loadOnce(filename, parent, isMain, given) {
  const cached = Module._cache[filename];
  if (cached !== undefined) {
    if (parent?.children && !parent.children.includes(cached)) parent.children.push(cached);
    if (cached.loaded === false) {
      inCycles.add(cached);
      require("internal/modules/warnings").watchUnfinished(cached.exports);
    }
    return cached.exports;
  }
  const module = new Module(filename, parent);
  if (given !== undefined) givens.set(module, given);
  if (isMain) {
    process.mainModule = module;
    module.id = ".";
  }
  Module._cache[filename] = module;
  let succeeded = false;
  try {
    module.load(filename);
    succeeded = true;
  } finally {
    // Not a catch: an error must keep the place where it was thrown.
    if (inCycles.has(module)) require("internal/modules/warnings").unwatchFinished(module.exports);
    if (!succeeded) {
      delete Module._cache[filename];
      const index = parent?.children?.indexOf(module) ?? -1;
      if (index >= 0) parent?.children.splice(index, 1);
    }
  }
  return module.exports;
}

/**
 * @param {Instance} module
 * @param {string} source
 * @param {string} filename
 */
function loadAsEsModule(module, source, filename) {
  const esm = require("internal/modules/esm");
  if (module.id !== ".") {
    const origin = module[PARENT]?.filename ?? "";
    if (!requiresModules()) {
      const message =
        `require() of ES Module ${filename}${origin && ` from ${origin}`} not supported.\n` +
        "Instead change it to a dynamic import() which is available in all CommonJS modules.";
      throw require("internal/errors").codedError(Error, "ERR_REQUIRE_ESM", message);
    }
    const url = givens.get(module)?.url ?? require("internal/file_url").pathToFileUrl(filename);
    return void (module.exports = esm.requireModule(url, source, origin));
  }
  process.mainModule = undefined;
  delete Module._cache[filename];
  require("internal/main").awaitMain(esm.importMain(filename));
}

/**
 * @param {string} source
 * @param {string} filename
 * @returns {Function}
 */
function compileWrapper(source, filename) {
  if (Module.wrap === wrap && Module.wrapper[0] + Module.wrapper[1] === WRAPPER_TEXT)
    return engine.compileScript(source, filename, PARAMETERS);
  return engine.runScript(engine.compileScript(Module.wrap(source.replace(/^#!/, "//")), filename));
}

/**
 * @param {string} source
 * @returns {string}
 */
function wrap(source) {
  return Module.wrapper[0] + source + Module.wrapper[1];
}

/**
 * @param {Instance} module
 * @param {string} request
 * @param {{paths?: string[]}} [options]
 * @returns {string}
 */
function resolveFrom(module, request, options) {
  validateString(request, "request");
  if (loader.hooks === null) return Module._resolveFilename(request, module, false, options);
  return loader.hooks.resolve(request, module, false, options).filename;
}

/**
 * @param {Instance} module
 * @param {string} request
 * @returns {string[] | null}
 */
function foldersFrom(module, request) {
  validateString(request, "request");
  return Module._resolveLookupPaths(request, module);
}

/**
 * @param {Instance} module
 * @returns {Function} Its `require`, with the documented members.
 */
function makeRequire(module) {
  const require = (/** @type {string} */ id) => module.require(id);
  const resolve = (/** @type {string} */ request, /** @type {any} */ options) => resolveFrom(module, request, options);
  const paths = (/** @type {string} */ request) => foldersFrom(module, request);
  defineField(require, "resolve", Object.assign(resolve, { paths }));
  defineField(require, "main", process.mainModule);
  return Object.assign(require, { extensions: Module._extensions, cache: Module._cache });
}

Object.assign(Module, {
  _cache: Object.create(null),
  _pathCache: Object.create(null),
  _extensions: Object.create(null),
  _formatOf: formatOf,
  wrap,
  wrapper: [`(function (${PARAMETERS.replaceAll(",", ", ")}) { `, "\n});"],

  /**
   * @param {string} request
   * @param {Instance | null} parent
   * @param {boolean} [isMain]
   * @returns {unknown}
   */
  _load(request, parent, isMain) {
    if (loader.hooks !== null) return loader.hooks.load(request, parent, Boolean(isMain));
    if (request.startsWith("node:")) return loadBuiltin(request);
    const filename = Module._resolveFilename(request, parent, isMain);
    if (Module._cache[filename] === undefined && isBuiltin(filename)) return loadBuiltin(filename);
    return loadOnce(filename, parent, Boolean(isMain));
  },

  _makeRequire: makeRequire,
});
const WRAPPER_TEXT = Module.wrapper.join("");

/** @returns {void} */
function warnOfParent() {
  if (!require("internal/flags").wantsPendingDeprecations()) return;
  const advice = "Please use require.main to find program entry point instead.";
  const message = `module.parent is deprecated due to accuracy issues. ${advice}`;
  require("internal/modules/warnings").warnOnce(message, "DeprecationWarning", "DEP0144");
}

Object.defineProperty(Module, "_loader", { value: loader });
Object.defineProperties(Module.prototype, {
  isPreloading: { configurable: true, get: () => loader.isPreloading },
  parent: {
    configurable: true,
    get() {
      warnOfParent();
      return this[PARENT];
    },
    set(parent) {
      warnOfParent();
      this[PARENT] = parent;
    },
  },
});

/** @type {Instance} */
const methods = {
  /** @param {string} filename */
  load(filename) {
    this.filename = filename;
    this.paths = Module._nodeModulePaths(path.dirname(filename));
    // What `import` has loaded has been through the hooks that stand for these handlers.
    if (givens.get(this)?.source !== undefined) loadAndRun(this, filename, undefined);
    else Module._extensions[registeredExtension(filename)](this, filename);
    this.loaded = true;
  },

  /**
   * @param {string} id
   * @returns {unknown}
   */
  require(id) {
    validateString(id, "id");
    if (id === "") refuseValue("id", id, "must be a non-empty string");
    const channel = traced("module.require");
    if (channel === undefined) return Module._load(id, this, false);
    return channel.traceSync(() => Module._load(id, this, false), { parentFilename: this?.filename, id });
  },

  /**
   * @param {string} source
   * @param {string} filename
   * @param {string} [format]
   * @returns {unknown}
   */
  _compile(source, filename, format) {
    if (format?.endsWith("typescript")) {
      source = require("internal/modules/syntax").stripTypes(source, filename);
      format = format === "typescript" ? undefined : format.slice(0, -"-typescript".length);
    }
    if (format === "module") return loadAsEsModule(this, source, filename);
    let wrapper;
    try {
      wrapper = compileWrapper(source, filename);
    } catch (error) {
      const mayBeModule = format !== "commonjs" && (this.id === "." || requiresModules());
      if (!mayBeModule || !require("internal/modules/syntax").isModuleSyntax(source)) throw error;
      return loadAsEsModule(this, source, filename);
    }
    const given = givens.get(this);
    const ownRequire = given?.requiresThroughHooks
      ? require("internal/modules/require_hooks").makeHookedRequire(this, given.url)
      : Module._makeRequire(this);
    const parameters = [this.exports, ownRequire, this, filename, path.dirname(filename)];
    if (this.id === ".") native.mainCompiled(filename);
    const result = Reflect.apply(wrapper, this.exports, parameters);
    native.moduleLoaded(filename, this.exports, false);
    return result;
  },
};
Object.assign(Module.prototype, methods);

/**
 * @param {Instance} module
 * @param {string} filename
 */
Module._extensions[".js"] = (module, filename) => {
  // For `require`, a package's "type" says nothing about a file that has no extension.
  loadAndRun(module, filename, /\.[cm]?[jt]s$/.test(filename) ? formatOf(filename) : undefined);
};

/**
 * @param {Instance} module
 * @param {string} filename
 */
Module._extensions[".json"] = (module, filename) => loadAndRun(module, filename, "json");

/**
 * @param {Instance} module
 * @param {string} filename
 */
Module._extensions[".node"] = (module, filename) => process.dlopen(module, filename);

require("internal/modules/resolve_require");
