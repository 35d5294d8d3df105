// The loader of ES modules: resolve, load and compile, for a whole graph. It is synchronous, which is fastest and
// lets `require` use it, unless hooks on another thread must be waited for.
"use strict";

const native = require("native:module");
const engine = require("native:engine");
const { mainCompiled } = require("native:process");
const path = require("path");
const { fileUrlToPath, pathToFileUrl } = require("internal/file_url");
const { loadBuiltin, traced } = require("internal/modules/builtins");
const { compile } = require("internal/modules/formats");
const steps = require("internal/modules/steps");

/**
 * @typedef {Record<string, string>} Attributes
 * @typedef {import("./steps").Resolved} Resolved
 */

/** @type {Map<string, LoadedModule>} See keyOf. */
const registry = new Map();
/** @type {Map<string, Promise<LoadedModule>>} Those whose source is on its way. */
const arriving = new Map();
/** Specifiers that have led to CommonJS, for a better message about a missing export. */
const commonJsSpecifiers = new Set();

/**
 * @param {string} code
 * @param {string} message
 * @returns {never}
 */
function refuse(code, message) {
  throw require("internal/errors").codedError(Error, code, message);
}

/** The owner of a module of the engine. */
class LoadedModule {
  /** @type {Promise<LoadedModule[]> | undefined} */
  dependencies;
  /** @type {{value: unknown} | undefined} What `require` gives. */
  required;
  /** @type {Function | undefined} For WebAssembly: see formats.js. */
  instantiate;
  /** @type {object | undefined} */
  sourceObject;

  /**
   * @param {string} url
   * @param {import("./formats").Loaded} loaded
   * @param {boolean} isMain
   */
  constructor(url, loaded, isMain) {
    this.url = loaded.responseURL ?? url;
    this.isMain = isMain;
    this.format = loaded.format;
    this.handle = compile(this, loaded);
  }

  /**
   * @param {string} specifier
   * @param {Attributes} attributes
   * @param {boolean} isSource
   * @returns {object}
   */
  loadImport(specifier, attributes, isSource) {
    return fetchNow(specifier, this.url, attributes).answer(specifier, isSource);
  }

  /**
   * @param {string} specifier The one that has led here.
   * @param {boolean} isSource Whether the import is of the source phase.
   * @returns {object} The module of the engine that the import stands for.
   */
  answer(specifier, isSource) {
    if (this.format === "commonjs") commonJsSpecifiers.add(specifier);
    if (!isSource) return this.handle;
    const { url, sourceObject } = this;
    if (sourceObject !== undefined) return native.fromExports(url, ["default"], () => ({ default: sourceObject }));
    const message = `Source phase import object is not defined for module '${url}'`;
    throw require("internal/errors").codedError(SyntaxError, "ERR_SOURCE_PHASE_NOT_DEFINED", message);
  }

  /**
   * @param {string} specifier
   * @param {Attributes} attributes
   * @returns {Promise<object>}
   */
  importDynamically(specifier, attributes) {
    return importModule(specifier, this.url, attributes);
  }

  /** @param {any} meta */
  initializeMeta(meta) {
    const { url, instantiate } = this;
    if (instantiate) meta.instantiate = instantiate;
    if (url.startsWith("file:")) {
      const filename = fileUrlToPath(url);
      Object.assign(meta, { dirname: path.dirname(filename), filename });
    }
    const takesParent = require("internal/flags").hasFlag("--experimental-import-meta-resolve");
    /** @type {(specifier: string, parent?: string | URL) => string} */
    const resolve = (specifier, parent) => resolveQuietly(`${specifier}`, `${(takesParent && parent) || url}`);
    Object.assign(meta, { main: this.isMain, resolve, url });
  }
}

/**
 * import.meta.resolve, which does not mind that a file is missing.
 * @param {string} specifier
 * @param {string} parentUrl
 * @returns {string}
 */
function resolveQuietly(specifier, parentUrl) {
  try {
    return steps.resolveNow(specifier, parentUrl, Object.create(null)).url;
  } catch (error) {
    const isAbsent = error?.code === "ERR_MODULE_NOT_FOUND" || error?.code === "ERR_UNSUPPORTED_DIR_IMPORT";
    if (isAbsent && error.url) return String(error.url);
    throw error;
  }
}

/**
 * @param {Resolved} resolved
 * @returns {string}
 */
function keyOf({ url, importAttributes }) {
  return Object.keys(importAttributes).length === 0 ? url : `${JSON.stringify(importAttributes)}${url}`;
}

/**
 * @param {Resolved} resolved
 * @param {import("./formats").Loaded} loaded
 * @param {boolean} isMain
 * @returns {LoadedModule}
 */
function register(resolved, loaded, isMain) {
  const key = keyOf(resolved);
  const module = registry.get(key) ?? new LoadedModule(resolved.url, loaded, isMain);
  registry.set(key, module);
  return module;
}

/**
 * @param {string} specifier
 * @param {string | undefined} parentUrl Undefined for the main module.
 * @param {Attributes} attributes
 * @returns {LoadedModule}
 */
function fetchNow(specifier, parentUrl, attributes) {
  const resolved = steps.resolveNow(specifier, parentUrl, attributes);
  return registry.get(keyOf(resolved)) ?? register(resolved, steps.loadNow(resolved), parentUrl === undefined);
}

/**
 * @param {string} specifier
 * @param {string | undefined} parentUrl
 * @param {Attributes} attributes
 * @returns {Promise<LoadedModule>}
 */
async function fetchLater(specifier, parentUrl, attributes) {
  const resolved = await steps.resolveLater(specifier, parentUrl, attributes);
  const key = keyOf(resolved);
  const known = registry.get(key) ?? arriving.get(key);
  if (known !== undefined) return known;
  const arrival = steps.loadLater(resolved).then((loaded) => register(resolved, loaded, parentUrl === undefined));
  arriving.set(key, arrival);
  return arrival.finally(() => arriving.delete(key));
}

/**
 * Fetches all that a module imports, however indirectly, so that linking need not wait.
 * @param {LoadedModule} module
 * @param {Set<LoadedModule>} seen
 * @returns {Promise<void>}
 */
async function fetchGraph(module, seen) {
  if (seen.has(module) || native.status(module.handle) !== "unlinked") return;
  seen.add(module);
  /** @type {(request: any, index: number) => Promise<any>} */
  const fetchRequest = async ({ specifier, attributes, isSource }, index) => {
    const dependency = await fetchLater(specifier, module.url, attributes);
    native.setRequested(module.handle, index, dependency.answer(specifier, isSource));
    return isSource ? module : dependency;
  };
  module.dependencies ??= Promise.all(native.requests(module.handle).map(fetchRequest));
  await Promise.all((await module.dependencies).map((dependency) => fetchGraph(dependency, seen)));
}

/** @param {LoadedModule} module */
function link(module) {
  try {
    native.link(module.handle);
  } catch (error) {
    const [message, specifier, name] =
      /^The requested module '(.*)' does not provide an export named '(.*)'$/.exec(error?.message) ?? [];
    if (message !== undefined && commonJsSpecifiers.has(specifier)) {
      const better =
        `Named export '${name}' not found. The requested module '${specifier}' is a CommonJS module, which may not ` +
        "support all module.exports as named exports. Import its default export instead.";
      Object.assign(error, { stack: error.stack.replace(message, () => better), message: better });
    }
    throw error;
  }
}

/**
 * @param {LoadedModule} module
 * @param {() => void} [onLinked]
 * @returns {Promise<void>}
 */
async function run(module, onLinked) {
  if (steps.mustWait()) await fetchGraph(module, new Set());
  link(module);
  onLinked?.();
  try {
    await native.evaluate(module.handle);
  } catch (error) {
    throw explainMissingName(error);
  }
}

/**
 * @param {any} error
 * @returns {unknown} The same, with a hint if it is for a name that only CommonJS has.
 */
function explainMissingName(error) {
  if (engine.classOf(error) !== "Error" || error.name !== "ReferenceError") return error;
  const { message, stack } = error;
  const name = /^(require|module|exports|__filename|__dirname) is not defined$/.exec(message)?.[1];
  if (name === undefined) return error;
  const explained = `${message} in ES module scope${name === "require" ? ", you can use import instead" : ""}`;
  Reflect.set(error, "message", explained);
  if (typeof stack === "string") Reflect.set(error, "stack", stack.replace(`: ${message}`, `: ${explained}`));
  return error;
}

/**
 * @param {string} specifier
 * @param {string} parentUrl
 * @param {Attributes} attributes
 * @returns {Promise<object>} Its namespace.
 */
function importModule(specifier, parentUrl, attributes) {
  const load = async () => {
    await undefined; // The importer runs to its end first.
    const module = steps.mustWait()
      ? await fetchLater(specifier, parentUrl, attributes)
      : fetchNow(specifier, parentUrl, attributes);
    await run(module);
    return native.namespace(module.handle);
  };
  return traced("module.import")?.tracePromise(load, { parentURL: parentUrl, url: specifier }) ?? load();
}

/**
 * Runs a graph that has no top-level await.
 * @param {LoadedModule} module
 * @param {string} origin For messages.
 * @returns {any} Its namespace.
 */
function runNow(module, origin) {
  const { handle } = module;
  const name = module.url.startsWith("file:") ? fileUrlToPath(module.url) : module.url;
  if (native.status(handle) === "evaluating") {
    refuse(
      "ERR_REQUIRE_CYCLE_MODULE",
      `Cannot require() ES Module ${name} in a cycle.${origin && ` (from ${origin})`}`,
    );
  }
  link(module);
  if (native.graphAwaits(handle)) {
    const message = "require() cannot be used on an ESM graph with top-level await. Use import() instead.";
    refuse("ERR_REQUIRE_ASYNC_MODULE", `${message}${origin && `\n  From ${origin} `}\n  Requiring ${name} `);
  }
  const evaluation = native.evaluate(handle);
  const [state, error] = engine.promiseDetails(evaluation);
  if (state !== "rejected") return native.namespace(handle);
  evaluation.catch(() => {}); // It is thrown instead.
  throw explainMissingName(error);
}

/**
 * Transpiled code looks for `__esModule` to tell that `default` is the default export.
 * @param {LoadedModule} module
 * @param {string} origin
 * @returns {unknown}
 */
function asRequired(module, origin) {
  const namespace = runNow(module, origin);
  if ("module.exports" in namespace) return namespace["module.exports"];
  if (!("default" in namespace) || "__esModule" in namespace) return namespace;
  const source = 'export * from ""; export { default } from ""; export const __esModule = true;';
  const facade = native.fromSource(source, "node:internal/facade", { loadImport: () => module.handle });
  native.link(facade);
  native.evaluate(facade);
  return native.namespace(facade);
}

/**
 * @param {string} name A script's: a URL, a path, or anything else for code that has no file.
 * @returns {string}
 */
function urlOfScript(name) {
  if (/^[a-z][a-z\d+.-]+:/i.test(name) && !name.startsWith("node:")) return name;
  return pathToFileUrl(name.startsWith("/") ? name : "[eval]");
}

module.exports = {
  /**
   * import(), for a script.
   * @param {string} specifier
   * @param {string} importer A path or a URL.
   * @param {any} [attributes]
   * @returns {Promise<any>} Its namespace.
   */
  importFrom(specifier, importer, attributes = Object.create(null)) {
    return importModule(specifier, urlOfScript(importer), attributes);
  },

  /**
   * @param {string} filename Or a URL.
   * @returns {Promise<void>}
   */
  async importMain(filename) {
    await undefined; // As in Node, it runs in a promise job, so its own jobs come before its ticks.
    const url = filename.startsWith("/") ? pathToFileUrl(filename) : filename;
    const attributes = Object.create(null);
    const module = steps.mustWait()
      ? await fetchLater(url, undefined, attributes)
      : fetchNow(url, undefined, attributes);
    // The CommonJS loader announces its own main module.
    await run(module, () => module.format.startsWith("commonjs") || mainCompiled(filename));
  },

  /**
   * @param {string} source
   * @param {string} filename
   * @returns {Promise<void>}
   */
  async evaluateMain(source, filename) {
    const module = new LoadedModule(pathToFileUrl(filename), { format: "module", source }, true);
    await run(module, () => mainCompiled());
  },

  /**
   * @param {string} url
   * @param {string} source As the hooks of `require` left it.
   * @param {string} origin The file that requires it.
   * @returns {unknown}
   */
  requireModule(url, source, origin) {
    const module = register({ url, importAttributes: {} }, { format: "module", source }, false);
    return (module.required ??= { value: asRequired(module, origin) }).value;
  },

  /** @returns {string[]} */
  loadedFiles() {
    return [...registry.values()].filter(({ url }) => url.startsWith("file:")).map(({ url }) => fileUrlToPath(url));
  },

  /**
   * module.syncBuiltinESMExports.
   * @returns {void}
   */
  syncBuiltinExports() {
    for (const { url, format, handle } of registry.values()) {
      if (format !== "builtin" || native.status(handle) === "unlinked") continue;
      const whole = loadBuiltin(url);
      for (const name of Object.keys(native.namespace(handle))) {
        if (name !== "default") native.setExport(handle, name, whole[name]);
      }
    }
  },
};
