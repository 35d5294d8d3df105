// node:module: the CommonJS loader, with its public helpers.
// @ts-nocheck
"use strict";

const Module = require("internal/modules/commonjs");
const path = require("path");
const builtins = require("internal/modules/builtins");
const { defineLazy } = require("internal/lazy");
const { refuseValue } = require("internal/validate");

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
  // Node too finds none unless it is asked to keep source maps, which typescope never does.
  findSourceMap: () => undefined,
  ...require("internal/modules/unavailable").failing("module", "register SourceMap"),
  _preloadModules: (requests) => requests?.forEach((request) => require("internal/main").makeRequire()(request)),
});
require("internal/lazy").defineLazyExports(Module, "internal/modules/typescript", ["stripTypeScriptTypes"]);
defineLazy(Module, "builtinModules", () => builtins.builtinModules);
