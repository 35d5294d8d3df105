// Loads ES modules, and presents CommonJS files, JSON and the built-in modules as such. Loading is synchronous,
// which is what lets `require` load an ES module too.
// @ts-nocheck
"use strict";

const native = require("native:module");
const engine = require("native:engine");
const { mainCompiled } = require("native:process");
const { readText } = require("native:fs");
const path = require("path");
const Module = require("internal/modules/commonjs");
const { fileUrlToPath, pathToFileUrl } = require("internal/file_url");
const { loadBuiltin } = require("internal/modules/builtins");
const { formatOf } = require("internal/modules/packages");
const { resolveImport } = require("internal/modules/resolve_import");

/** @typedef {object} Handle A module of the engine. */

// A source without these words is no ES module, which saves a parse.
const MODULE_WORDS = /\b(?:import|export|await)\b/;

/**
 * By URL.
 * @type {Map<string, Handle>}
 */
const modules = new Map();
/**
 * What `require` gives for each.
 * @type {Map<Handle, unknown>}
 */
const required = new Map();

/**
 * @param {ErrorConstructor} Base
 * @param {string} code
 * @param {string} message
 * @returns {never}
 */
function refuse(Base, code, message) {
  throw require("internal/errors").codedError(Base, code, message);
}

/**
 * For a source that does not parse as a script.
 * @param {string} source
 * @returns {boolean}
 */
function isModuleSyntax(source) {
  // A module with a syntax error of its own should be reported as a module.
  return (
    /^\s*(?:import\s*[\w{*"']|export\s)/m.test(source) || (MODULE_WORDS.test(source) && native.parses(source, true))
  );
}

/**
 * @param {string} url
 * @param {Iterable<string>} names
 * @param {() => any} load Gives the default export, whose properties are the others.
 * @returns {Handle}
 */
function wrapExports(url, names, load) {
  const named = [...names].filter((name) => name !== "default");
  return native.fromExports(url, ["default", ...named], () => {
    const whole = load();
    const values = Object.assign(Object.create(null), { default: whole });
    for (const name of named) {
      try {
        if (Object.hasOwn(whole, name)) values[name] = whole[name];
      } catch {
        // As in Node, a getter that throws leaves its export undefined.
      }
    }
    return values;
  });
}

/**
 * @param {string} url
 * @returns {Handle}
 */
function loadBuiltinModule(url) {
  const whole = loadBuiltin(url);
  return wrapExports(url, Object.keys(whole), () => whole);
}

/**
 * @param {string} url
 * @returns {Handle}
 */
function loadDataUrl(url) {
  const [, type, base64, body] = /^data:([^;,]*)[^,]*?(;base64)?,(.*)$/s.exec(url) ?? [];
  const text = base64 ? require("buffer").Buffer.from(body, "base64").toString() : decodeURIComponent(body);
  if (type === "application/json") return wrapExports(url, [], () => JSON.parse(text));
  if (!/^(?:text|application)\/javascript$/.test(type))
    refuse(RangeError, "ERR_UNKNOWN_MODULE_FORMAT", `Unknown module format: ${type} for URL ${url}`);
  return native.fromSource(text, url);
}

/**
 * @param {string} url
 * @returns {Handle}
 */
function loadFile(url) {
  const filename = fileUrlToPath(url);
  const extension = path.extname(filename);
  const runAsCommonJs = () => Module._load(filename, null, false);
  if (extension === ".json") return wrapExports(url, [], runAsCommonJs);
  if (!["", ".js", ".mjs", ".cjs"].includes(extension)) {
    refuse(TypeError, "ERR_UNKNOWN_FILE_EXTENSION", `Unknown file extension "${extension}" for ${filename}`);
  }
  const source = readText(filename);
  if (typeof source === "number") throw require("internal/errors").systemError(source, "open", filename);
  const format = formatOf(filename);
  const isModule = format ? format === "module" : isUndeclaredModule(source);
  if (isModule) return native.fromSource(source, url, filename);
  return wrapExports(url, require("internal/modules/commonjs_exports").exportNamesOf(filename, source), runAsCommonJs);
}

/**
 * @param {string} source Of a file whose package has no "type".
 * @returns {boolean}
 */
function isUndeclaredModule(source) {
  return MODULE_WORDS.test(source) && !native.parses(source, false) && isModuleSyntax(source);
}

const LOADERS = { "file:": loadFile, "node:": loadBuiltinModule, "data:": loadDataUrl };

/**
 * @param {string} url
 * @returns {Handle}
 */
function load(url) {
  if (!modules.has(url)) {
    const scheme = url.slice(0, url.indexOf(":") + 1);
    const message = `Only URLs with a scheme in: file, data, and node are supported by the default ESM loader. Received protocol '${scheme}'`;
    modules.set(url, LOADERS[scheme]?.(url) ?? refuse(Error, "ERR_UNSUPPORTED_ESM_URL_SCHEME", message));
  }
  return modules.get(url);
}

/**
 * @param {string} url
 * @param {Record<string, string> | null} attributes
 */
function checkAttributes(url, attributes) {
  const isJson = /^data:application\/json|^file:[^?#]*\.json(?:[?#]|$)/.test(url);
  const { type, ...others } = attributes ?? {};
  for (const key in others)
    refuse(
      TypeError,
      "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED",
      `Import attribute "${key}" with value "${others[key]}" is not supported`,
    );
  if (type === undefined && isJson)
    refuse(TypeError, "ERR_IMPORT_ASSERTION_TYPE_MISSING", `Module "${url}" needs an import attribute of type "json"`);
  if (type === "json" && !isJson)
    refuse(TypeError, "ERR_IMPORT_ASSERTION_TYPE_FAILED", `Module "${url}" is not of type "json"`);
  if (type !== undefined && type !== "json")
    refuse(TypeError, "ERR_IMPORT_ASSERTION_TYPE_UNSUPPORTED", `Import attribute type "${type}" is unsupported`);
}

/**
 * @param {string} name A script's: a file: URL, a path, or anything else for code that has no file.
 * @returns {string}
 */
function pathOfScript(name) {
  return name.startsWith("file:") ? fileUrlToPath(name) : path.resolve(name.startsWith("/") ? name : "[eval]");
}

/**
 * @param {Handle} handle
 * @param {() => void} [onLinked]
 * @returns {Promise<void>}
 */
async function run(handle, onLinked) {
  native.link(handle);
  onLinked?.();
  await native.evaluate(handle);
}

/**
 * Runs a graph that has no top-level await.
 * @param {Handle} handle
 * @param {string} filename
 * @returns {object} Its namespace.
 */
function runNow(handle, filename) {
  if (native.isRunning(handle))
    refuse(Error, "ERR_REQUIRE_CYCLE_MODULE", `Cannot require() ES Module ${filename} in a cycle.`);
  native.link(handle);
  if (native.awaits(handle)) {
    refuse(
      Error,
      "ERR_REQUIRE_ASYNC_MODULE",
      `require() cannot be used on an ESM graph with top-level await. Use import() instead. Requiring ${filename}`,
    );
  }
  const evaluation = native.evaluate(handle);
  const [state, error] = engine.promiseDetails(evaluation);
  if (state !== "rejected") return native.namespace(handle);
  evaluation.catch(() => {}); // It is thrown instead.
  throw error;
}

/**
 * Transpiled code looks for `__esModule` to tell that `default` is the default export.
 * @param {object} namespace
 * @param {string} url
 * @returns {unknown}
 */
function asRequired(namespace, url) {
  if ("module.exports" in namespace) return namespace["module.exports"];
  if (!("default" in namespace) || "__esModule" in namespace) return namespace;
  const from = JSON.stringify(url);
  const source = `export * from ${from}; export { default } from ${from}; export const __esModule = true;`;
  return runNow(native.fromSource(source, "node:internal/facade"), url);
}

module.exports = {
  isModuleSyntax,

  /**
   * The engine's request.
   * @param {string} specifier
   * @param {string} referrer A script's name.
   * @param {Record<string, string> | null} attributes
   * @returns {Handle}
   */
  loadImport(specifier, referrer, attributes) {
    const url = resolveImport(specifier, pathOfScript(referrer));
    checkAttributes(url, attributes);
    return load(url);
  },

  /**
   * @param {object} meta
   * @param {string} url
   */
  initializeMeta(meta, url) {
    const filename = pathOfScript(url);
    if (url.startsWith("file:")) Object.assign(meta, { dirname: path.dirname(filename), filename });
    Object.assign(meta, { resolve: (specifier) => resolveImport(`${specifier}`, filename, true), url });
  },

  /**
   * @param {string} specifier
   * @param {string} importer A path.
   * @returns {Promise<object>} Its namespace.
   */
  async importFrom(specifier, importer) {
    const handle = load(resolveImport(specifier, importer));
    await run(handle);
    return native.namespace(handle);
  },

  importMain: async (filename) => run(load(pathToFileUrl(filename)), () => mainCompiled(filename)),
  evaluateMain: async (source, filename) =>
    run(native.fromSource(source, pathToFileUrl(filename)), () => mainCompiled()),

  /**
   * @param {string} filename
   * @param {string} source As the hooks of `require` left it.
   * @returns {unknown}
   */
  requireModule(filename, source) {
    const url = pathToFileUrl(filename);
    if (!modules.has(url)) modules.set(url, native.fromSource(source, url, filename));
    const handle = modules.get(url);
    if (!required.has(handle)) required.set(handle, asRequired(runNow(handle, filename), url));
    return required.get(handle);
  },

  /**
   * module.syncBuiltinESMExports.
   * @returns {void}
   */
  syncBuiltinExports() {
    for (const [url, handle] of modules) {
      if (!url.startsWith("node:")) continue;
      const whole = loadBuiltin(url);
      for (const name of Object.keys(native.namespace(handle)))
        if (name !== "default") native.setExport(handle, name, whole[name]);
    }
  },
};
