// The CommonJS loader. Every step goes through a member of Module, as in Node, because tools replace them.
// @ts-nocheck
"use strict";

const engine = require("native:engine");
const native = require("native:process");
const { readText } = require("native:fs");
const process = require("process");
const path = require("path");
const { isBuiltin, loadBuiltin } = require("internal/modules/builtins");
const { formatOf, parseJsonFile } = require("internal/modules/packages");
const { refuseValue, validateString } = require("internal/validate");

const PARAMETERS = "exports,require,module,__filename,__dirname";
const PARENT = Symbol("parent");

/**
 * @constructor
 * @param {string} [id]
 * @param {Module} [parent]
 */
function Module(id = "", parent = undefined) {
  this.id = id;
  this.path = path.dirname(id);
  this.exports = {};
  this.filename = null;
  this.loaded = false;
  this.children = [];
  Object.defineProperty(this, PARENT, { value: parent, writable: true });
  parent?.children?.push(this);
}
module.exports = Module;

/**
 * @param {string} filename
 * @returns {string}
 */
function readSource(filename) {
  // Some tools hook the loader by replacing fs.readFileSync.
  if (require("native:library").isLoaded("fs")) return require("fs").readFileSync(filename, "utf8");
  const text = readText(filename);
  if (typeof text === "number") throw require("internal/errors").systemError(text, "open", filename);
  return text;
}

/**
 * The longest registered extension of a file, such as ".test.js".
 * @param {string} filename
 * @returns {string}
 */
function registeredExtension(filename) {
  const name = path.basename(filename);
  for (let dot = name.indexOf(".", 1); dot >= 0; dot = name.indexOf(".", dot + 1)) {
    if (Module._extensions[name.slice(dot)]) return name.slice(dot);
  }
  return ".js";
}

/**
 * @param {string} filename
 * @param {Module | null} parent
 * @param {boolean} isMain
 * @returns {unknown}
 */
function loadFile(filename, parent, isMain) {
  const module = new Module(filename, parent);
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
    if (!succeeded) {
      delete Module._cache[filename];
      const index = parent?.children?.indexOf(module) ?? -1;
      if (index >= 0) parent.children.splice(index, 1);
    }
  }
  return module.exports;
}

/**
 * @param {Module} module
 * @param {string} source
 * @param {string} filename
 */
function loadAsEsModule(module, source, filename) {
  const esm = require("internal/modules/esm");
  if (module.id !== ".") return void (module.exports = esm.requireModule(filename, source));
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
  if (Module.wrap === wrap && Module.wrapper.join("") === WRAPPER_TEXT)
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

Object.assign(Module, {
  _cache: Object.create(null),
  _pathCache: Object.create(null),
  _extensions: Object.create(null),
  _formatOf: formatOf,
  wrap,
  wrapper: [`(function (${PARAMETERS.replaceAll(",", ", ")}) { `, "\n});"],

  /**
   * @param {string} request
   * @param {Module | null} parent
   * @param {boolean} [isMain]
   * @returns {unknown}
   */
  _load(request, parent, isMain) {
    if (request.startsWith("node:")) return loadBuiltin(request);
    const filename = Module._resolveFilename(request, parent, isMain);
    const cached = Module._cache[filename];
    if (cached === undefined) return isBuiltin(filename) ? loadBuiltin(filename) : loadFile(filename, parent, isMain);
    if (parent?.children && !parent.children.includes(cached)) parent.children.push(cached);
    return cached.exports;
  },

  /**
   * The `require` of a module.
   * @param {Module} module
   * @returns {Function}
   */
  _makeRequire(module) {
    const require = (id) => module.require(id);
    require.resolve = (request, options) => {
      validateString(request, "request");
      return Module._resolveFilename(request, module, false, options);
    };
    require.resolve.paths = (request) => Module._resolveLookupPaths(request, module);
    require.main = process.mainModule;
    require.extensions = Module._extensions;
    require.cache = Module._cache;
    return require;
  },
});
const WRAPPER_TEXT = Module.wrapper.join("");

Object.defineProperty(Module.prototype, "parent", {
  configurable: true,
  get() {
    return this[PARENT];
  },
  set(parent) {
    this[PARENT] = parent;
  },
});

Object.assign(Module.prototype, {
  /** @param {string} filename */
  load(filename) {
    this.filename = filename;
    this.paths = Module._nodeModulePaths(path.dirname(filename));
    Module._extensions[registeredExtension(filename)](this, filename);
    this.loaded = true;
  },

  /**
   * @param {string} id
   * @returns {unknown}
   */
  require(id) {
    validateString(id, "id");
    if (id === "") refuseValue("id", id, "must be a non-empty string");
    return Module._load(id, this, false);
  },

  /**
   * @param {string} source
   * @param {string} filename
   * @param {"module" | "commonjs"} [format]
   * @returns {unknown}
   */
  _compile(source, filename, format) {
    if (format === "module") return loadAsEsModule(this, source, filename);
    let wrapper;
    try {
      wrapper = compileWrapper(source, filename);
    } catch (error) {
      if (format === "commonjs" || !require("internal/modules/esm").isModuleSyntax(source)) throw error;
      return loadAsEsModule(this, source, filename);
    }
    const parameters = [this.exports, Module._makeRequire(this), this, filename, path.dirname(filename)];
    if (this.id === ".") native.mainCompiled(filename);
    const result = Reflect.apply(wrapper, this.exports, parameters);
    native.moduleLoaded(filename, this.exports, false);
    return result;
  },
});

/**
 * @param {Module} module
 * @param {string} filename
 */
Module._extensions[".js"] = (module, filename) => {
  // For `require`, a package's "type" says nothing about a file that has no extension.
  module._compile(readSource(filename), filename, filename.endsWith("js") ? formatOf(filename) : undefined);
};

/**
 * @param {Module} module
 * @param {string} filename
 */
Module._extensions[".json"] = (module, filename) => {
  const text = readSource(filename);
  try {
    module.exports = parseJsonFile(text);
  } catch (error) {
    throw new SyntaxError(`${filename}: ${error.message}`);
  }
};

/**
 * @param {Module} module
 * @param {string} filename
 */
Module._extensions[".node"] = (module, filename) => process.dlopen(module, filename);

require("internal/modules/resolve_require");
