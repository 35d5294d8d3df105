// node:module: the CommonJS loader, with its public helpers.
// @ts-nocheck
"use strict";

const Module = require("internal/modules/commonjs");
const path = require("path");
const builtins = require("internal/modules/builtins");
const { defineLazy, defineLazyExports } = require("internal/lazy");
const { refuseValue } = require("internal/validate");

const LAZY_FUNCTIONS = {
  findPackageJSON: "internal/modules/find_package",
  findSourceMap: "internal/source_maps/cache",
  getSourceMapsSupport: "internal/source_maps/cache",
  register: "internal/modules/async_hooks",
  registerHooks: "internal/modules/sync_hooks",
  setSourceMapsSupport: "internal/source_maps/cache",
  stripTypeScriptTypes: "internal/modules/typescript",
};
const compileCacheStatus = Object.freeze({ __proto__: null, FAILED: 0, ENABLED: 1, ALREADY_ENABLED: 2, DISABLED: 3 });

/**
 * @param {string | URL} filename
 * @returns {Function}
 */
function createRequire(filename) {
  const isUrl = typeof filename === "string" ? filename.startsWith("file:") : filename?.protocol === "file:";
  let file = isUrl ? require("internal/file_url").fileUrlToPath(String(filename)) : filename;
  if (typeof file !== "string" || !path.isAbsolute(file)) {
    refuseValue("filename", filename, "must be a file URL object, file URL string, or absolute path string");
  }
  if (file.endsWith("/")) file += "noop.js";
  const module = new Module(file);
  module.filename = file;
  module.paths = Module._nodeModulePaths(module.path);
  return Module._makeRequire(module);
}

module.exports = Object.assign(Module, {
  Module,
  createRequire,
  isBuiltin: builtins.isBuiltin,
  syncBuiltinESMExports: () => require("internal/modules/esm").syncBuiltinExports(),
  constants: Object.freeze({ __proto__: null, compileCacheStatus }),
  // Functions are compiled on their first call, and there is no cache of code. The status says so.
  enableCompileCache: () => ({ status: compileCacheStatus.FAILED, message: "typescope has no compile cache" }),
  flushCompileCache() {},
  getCompileCacheDir: () => undefined,
  _preloadModules: (requests) => require("internal/main").preload(requests ?? []),
});
defineLazy(Module, "builtinModules", () => Object.freeze([...builtins.builtinModules]));
defineLazyExports(Module, "internal/source_maps/source_map", ["SourceMap"]);
// These are wrapped, since importing this module reads every export.
for (const [name, home] of Object.entries(LAZY_FUNCTIONS)) {
  Module[name] = { [name]: (...values) => require(home)[name](...values) }[name];
}
