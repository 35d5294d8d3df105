// Takes `require` through the program's hooks. They speak of URLs, and the CommonJS loader of file names.
"use strict";

const Module = /** @type {any} */ (require("internal/modules/commonjs"));
const { pathToFileUrl } = require("internal/file_url");
const { isBuiltin, loadBuiltin } = require("internal/modules/builtins");
const { filenameOf } = require("internal/modules/formats");
const { REQUIRE_CONDITIONS, readSource } = require("internal/modules/packages");
const steps = require("internal/modules/steps");
const { toText } = require("internal/modules/syntax");
const hooks = require("internal/modules/sync_hooks");

/**
 * @param {string} filename Or the name of a built-in module, or a URL that a hook made up.
 * @returns {string}
 */
function toUrl(filename) {
  if (filename.startsWith("/")) return pathToFileUrl(filename);
  return isBuiltin(filename) && !filename.startsWith("node:") ? `node:${filename}` : filename;
}

/**
 * @param {string} request
 * @param {any} parent
 * @param {boolean} isMain
 * @param {object} [options] Those of require.resolve.
 * @returns {{url: string, filename: string, format?: string}}
 */
function resolve(request, parent, isMain, options) {
  const parentURL = parent?.filename ? toUrl(parent.filename) : undefined;
  const context = { parentURL, importAttributes: undefined, conditions: [...REQUIRE_CONDITIONS] };
  let found = "";
  const { url, format } = hooks.resolve(request, context, (specifier, { conditions = REQUIRE_CONDITIONS }) => {
    if (!Array.isArray(conditions)) {
      require("internal/validate").refuseValue("context.conditions", conditions, "expected an array");
    }
    const isUsual = conditions.join() === REQUIRE_CONDITIONS.join();
    const wanted = specifier.startsWith("file:") ? filenameOf(specifier) : specifier;
    found = Module._resolveFilename(wanted, parent, isMain, isUsual ? options : { ...options, conditions });
    return { url: toUrl(found) };
  });
  return { url, format, filename: found !== "" && url === toUrl(found) ? found : filenameOf(url) };
}

/**
 * @param {string} url
 * @param {string | undefined} format
 * @returns {{format?: string, source?: string}}
 */
function loadSource(url, format) {
  const context = { format, importAttributes: undefined, conditions: [...REQUIRE_CONDITIONS] };
  const loaded = hooks.load(url, context, (subject, { format: hint }) =>
    subject.startsWith("node:")
      ? { format: "builtin", source: null }
      : { format: hint, source: readSource(filenameOf(subject)) },
  );
  return { format: loaded.format, source: (loaded.source ?? null) === null ? undefined : toText(loaded.source) };
}

/**
 * Module._load, while there are synchronous hooks.
 * @param {string} request
 * @param {any} parent
 * @param {boolean} isMain
 * @returns {unknown}
 */
function load(request, parent, isMain) {
  if (request.startsWith("node:") && !isBuiltin(request)) loadBuiltin(request);
  const { url, filename, format } = resolve(request, parent, isMain);
  if (!url.startsWith("node:") || Module._cache[filename] !== undefined) {
    return Module._loader.loadOnce(filename, parent, isMain, { url, format });
  }
  const loaded = loadSource(url, "builtin");
  if ((loaded.format ?? "builtin") === "builtin") return loadBuiltin(url);
  return Module._loader.loadOnce(filename, parent, isMain, { url, ...loaded });
}

/**
 * In a CommonJS file whose source came from an asynchronous hook, `require` asks those hooks too.
 * @param {any} module
 * @param {string} parentUrl
 * @returns {Function}
 */
function makeHookedRequire(module, parentUrl) {
  /** @type {(request: string) => import("./steps").Resolved} */
  const resolveRequest = (request) => {
    let specifier = request;
    try {
      specifier = toUrl(Module._resolveFilename(request, module, false));
    } catch {
      // A hook may know it.
    }
    return steps.resolveNow(specifier, parentUrl, specifier.endsWith(".json") ? { type: "json" } : {});
  };
  /** @type {(request: string) => unknown} */
  const hookedRequire = (request) => {
    const resolved = resolveRequest(request);
    const { url } = resolved;
    const filename = filenameOf(url);
    if (Module._cache[filename] !== undefined || filename.endsWith(".node")) return module.require(filename);
    const { format, source, isFromHook, requiresThroughHooks } = steps.loadNow(resolved);
    if (format === "builtin" || !isFromHook) return module.require(filename);
    return Module._loader.loadOnce(filename, module, false, {
      url,
      format,
      source: toText(source),
      requiresThroughHooks,
    });
  };
  return Object.assign(hookedRequire, Module._makeRequire(module), {
    resolve: (/** @type {string} */ request) => filenameOf(resolveRequest(request).url),
  });
}

module.exports = { load, loadSource, makeHookedRequire, resolve, toUrl };
