// Turns the argument of `require` into a file name. Adds the members of Module that do so.
// @ts-nocheck
"use strict";

const { fileKind, realPath } = require("native:fs");
const { getEnvironmentVariable } = require("native:process");
const path = require("path");
const Module = require("internal/modules/commonjs");
const { hasFlag } = require("internal/flags");
const { isBuiltin } = require("internal/modules/builtins");
const packages = require("internal/modules/packages");

const { REQUIRE_CONDITIONS, nodeModulesFolders, packageAround, readPackage, splitPackageSpecifier } = packages;

/** @type {Map<string, string>} */
const realPaths = new Map();

const preservesSymlinks = hasFlag("--preserve-symlinks") || getEnvironmentVariable("NODE_PRESERVE_SYMLINKS") === "1";

/**
 * @param {string} request
 * @returns {boolean}
 */
function isRelative(request) {
  return request === "." || request === ".." || request.startsWith("./") || request.startsWith("../");
}

/**
 * @param {string} base
 * @returns {string | undefined}
 */
function withExtension(base) {
  for (const extension in Module._extensions) if (fileKind(base + extension) === "file") return base + extension;
  return undefined;
}

/**
 * @param {string} base
 * @returns {string | undefined}
 */
function asFile(base) {
  return fileKind(base) === "file" ? base : withExtension(base);
}

/**
 * @param {string} message
 * @returns {Error}
 */
function notFound(message) {
  return Object.assign(new Error(message), { code: "MODULE_NOT_FOUND" });
}

/**
 * The file that a folder stands for: its "main", or its index.
 * @param {string} folder
 * @returns {string | undefined}
 */
function asFolder(folder) {
  const main = readPackage(folder)?.main;
  const target = main && path.resolve(folder, main);
  const named = main && (asFile(target) ?? withExtension(`${target}/index`));
  const found = named || withExtension(`${folder}/index`);
  if (named || !main) return found;
  if (!found) {
    const message = `Cannot find module '${target}'. Please verify that the package.json has a valid "main" entry`;
    throw Object.assign(notFound(message), { path: `${folder}/package.json` });
  }
  const advice = "Please either fix that or report it to the module author";
  const message = `Invalid 'main' field in '${folder}/package.json' of '${main}'. ${advice}`;
  require("internal/modules/warnings").warnOnce(message, "DeprecationWarning", "DEP0128");
  return found;
}

/**
 * @param {string} filename
 * @param {boolean} [isMain]
 * @returns {string}
 */
function canonical(filename, isMain) {
  const preserved = isMain ? hasFlag("--preserve-symlinks-main") : preservesSymlinks;
  if (preserved) return path.normalize(filename);
  if (!realPaths.has(filename)) realPaths.set(filename, realPath(filename));
  return realPaths.get(filename);
}

/**
 * @param {string} filename What a package's map names.
 * @returns {string}
 */
function existingTarget(filename) {
  if (fileKind(filename) !== "file") throw notFound(`Cannot find module '${filename}'`);
  return filename;
}

/**
 * @param {string} folder
 * @param {string} request
 * @param {string[]} conditions
 * @returns {string | undefined}
 */
function findIn(folder, request, conditions) {
  if (request[0] !== "/" && !isRelative(request)) {
    if (fileKind(folder) !== "folder") return undefined;
    const { name, subpath } = splitPackageSpecifier(request);
    const owner = readPackage(path.resolve(folder, name));
    if (owner?.exports !== undefined) {
      return existingTarget(require("internal/modules/package_maps").resolveExports(owner, subpath, conditions));
    }
  }
  const base = path.resolve(folder, request);
  const last = request.slice(request.lastIndexOf("/") + 1);
  const file = last === "" || last === "." || last === ".." ? undefined : asFile(base);
  return file ?? (fileKind(base) === "folder" ? asFolder(base) : undefined);
}

/**
 * A "#name", or the package's own name.
 * @param {string} request
 * @param {Module} parent
 * @param {string[]} conditions
 * @returns {string | undefined}
 */
function resolveInOwnPackage(request, parent, conditions) {
  const owner = packageAround(parent.filename);
  if (request[0] === "#" && owner?.imports) {
    const target = require("internal/modules/package_maps").resolveImports(owner, request, conditions, parent.filename);
    return target[0] === "/" ? canonical(existingTarget(target)) : Module._resolveFilename(target, parent, false);
  }
  if (owner?.exports === undefined) return undefined;
  const { name, subpath } = splitPackageSpecifier(request);
  if (name !== owner.name) return undefined;
  return canonical(existingTarget(require("internal/modules/package_maps").resolveExports(owner, subpath, conditions)));
}

/**
 * @param {string} request
 * @param {Module | null} parent
 * @param {{paths?: string[]}} [options]
 * @returns {string[]}
 */
function foldersToSearch(request, parent, options) {
  if (options?.paths === undefined) return Module._resolveLookupPaths(request, parent);
  if (!Array.isArray(options.paths)) require("internal/validate").refuseValue("options.paths", options.paths);
  for (const folder of options.paths) require("internal/validate").validateString(folder, "paths");
  if (isRelative(request)) return options.paths.map((folder) => path.resolve(folder));
  return [...new Set(options.paths.flatMap((folder) => Module._nodeModulePaths(folder).concat(Module.globalPaths)))];
}

Object.assign(Module, {
  globalPaths: [],

  /**
   * @param {string} filename
   * @returns {number} 0 for a file, 1 for a folder, and negative for anything else.
   */
  _stat(filename) {
    const kind = fileKind(filename);
    return kind === undefined ? -2 : Number(kind === "folder");
  },

  /**
   * Reads NODE_PATH again.
   * @returns {void}
   */
  _initPaths() {
    const home = getEnvironmentVariable("HOME");
    const listed = getEnvironmentVariable("NODE_PATH")?.split(":").filter(Boolean) ?? [];
    Module.globalPaths = home ? listed.concat(`${home}/.node_modules`, `${home}/.node_libraries`) : listed;
  },

  /**
   * @param {string} folder
   * @returns {string[]}
   */
  _nodeModulePaths: (folder) => nodeModulesFolders(path.resolve(folder)),

  /**
   * @param {string} request
   * @param {Module | null} parent
   * @returns {string[] | null}
   */
  _resolveLookupPaths(request, parent) {
    if (isBuiltin(request)) return null;
    if (!isRelative(request)) return (parent?.paths ?? []).concat(Module.globalPaths);
    return [parent?.filename ? path.dirname(parent.filename) : "."];
  },

  /**
   * @param {string} request
   * @param {string[] | null} folders
   * @param {boolean} [isMain]
   * @param {string[]} [conditions]
   * @returns {string | false}
   */
  _findPath(request, folders, isMain, conditions = REQUIRE_CONDITIONS) {
    if (request[0] === "/") folders = [""];
    if (!folders) return false;
    const key = `${request}\0${folders.join("\0")}${conditions === REQUIRE_CONDITIONS ? "" : `\0${conditions}`}`;
    if (Module._pathCache[key]) return Module._pathCache[key];
    for (let index = 0; index < folders.length; index++) {
      const found = findIn(folders[index], request, conditions);
      if (found) return (Module._pathCache[key] = canonical(found, isMain));
    }
    return false;
  },

  /**
   * @param {string} request
   * @param {Module | null} parent
   * @param {boolean} [isMain]
   * @param {{paths?: string[], conditions?: Iterable<string>}} [options]
   * @returns {string}
   */
  _resolveFilename(request, parent, isMain, options) {
    if (isBuiltin(request)) return request;
    const isBare = request[0] !== "/" && !isRelative(request);
    const conditions = options?.conditions ? [...options.conditions] : REQUIRE_CONDITIONS;
    const found =
      (isBare && parent?.filename && resolveInOwnPackage(request, parent, conditions)) ||
      Module._findPath(request, foldersToSearch(request, parent, options), isMain, conditions);
    if (found) return found;
    const requireStack = [];
    for (let module = parent; module; module = Module._loader.parentOf(module))
      requireStack.push(module.filename || module.id);
    const trail = requireStack.length > 0 ? `\nRequire stack:\n- ${requireStack.join("\n- ")}` : "";
    throw Object.assign(notFound(`Cannot find module '${request}'${trail}`), { requireStack });
  },
});
Module._initPaths();

module.exports = { canonical, isRelative };
