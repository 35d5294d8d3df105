// Reads the files of packages: each package.json once, and what it says of the others.
"use strict";

const { readText } = require("native:fs");
const library = require("native:library");
const { flagValues, hasFlag } = require("internal/flags");

const SHARED_CONDITIONS = (hasFlag("--no-addons") ? [] : ["node-addons"]).concat(flagValues("--conditions", "-C"));
const SYNC_CONDITIONS = requiresModules() ? ["module-sync"] : [];
const IMPORT_CONDITIONS = ["node", "import"].concat(SYNC_CONDITIONS, SHARED_CONDITIONS);
const REQUIRE_CONDITIONS = ["require", "node"].concat(SHARED_CONDITIONS, SYNC_CONDITIONS);

/**
 * @typedef {{folder: string, path: string, name?: string, main?: string, type?: string, exports?: unknown, imports?:
 *   unknown}} Package
 */

/** @type {Map<string, Package | null>} */
const packages = new Map();

/** @returns {boolean} Whether `require` may load an ES module. */
function requiresModules() {
  return !hasFlag("--no-experimental-require-module") && !hasFlag("--no-require-module");
}

/** @returns {boolean} */
function stripsTypes() {
  return !hasFlag("--no-strip-types") && !hasFlag("--no-experimental-strip-types");
}

/**
 * @param {string} filename
 * @returns {string}
 */
function readSource(filename) {
  // Some tools hook the loader by replacing fs.readFileSync.
  if (library.isLoaded("fs")) return require("fs").readFileSync(filename, "utf8");
  const text = readText(filename);
  if (typeof text === "number") throw require("internal/errors").systemError(text, "open", filename);
  return text;
}

/**
 * @param {string} text Of a file, read as UTF-8.
 * @param {string} filename
 * @returns {any}
 */
function parseJsonFile(text, filename) {
  try {
    if (text.startsWith("\ufffd\ufffd")) throw new SyntaxError("the file is UTF-16, and must be saved as UTF-8");
    return JSON.parse(text.charCodeAt(0) === 0xfeff ? text.slice(1) : text);
  } catch (error) {
    throw new SyntaxError(`${filename}: ${error.message}`);
  }
}

/**
 * @param {string} folder
 * @param {string} path
 * @param {string} text
 * @returns {Package}
 */
function parsePackage(folder, path, text) {
  try {
    // What a program adds to Object.prototype is no field of a package.
    const { name, main, type, exports, imports } = Object.setPrototypeOf(Object(parseJsonFile(text, path)), null);
    const entry = typeof main === "string" ? main : undefined;
    return { folder, path, name, main: entry, type, exports: exports ?? undefined, imports };
  } catch (error) {
    const message = `Invalid package config ${error.message}`;
    throw Object.assign(require("internal/errors").codedError(Error, "ERR_INVALID_PACKAGE_CONFIG", message), { path });
  }
}

/**
 * @param {string} folder Absolute, with no slash at its end: the root is "".
 * @returns {Package | null}
 */
function readPackage(folder) {
  let found = packages.get(folder);
  if (found === undefined) {
    const path = `${folder}/package.json`;
    const text = readText(path);
    found = typeof text === "string" ? parsePackage(folder, path, text) : null;
    packages.set(folder, found);
  }
  return found;
}

/**
 * The package that a file belongs to.
 * @param {string} filename
 * @returns {Package | null}
 */
function packageAround(filename) {
  let folder = filename;
  for (let slash = folder.lastIndexOf("/"); slash >= 0; slash = folder.lastIndexOf("/")) {
    folder = folder.slice(0, slash);
    if (folder.endsWith("/node_modules")) break;
    const found = readPackage(folder);
    if (found !== null) return found;
  }
  return null;
}

/**
 * Splits "@scope/name/x" into "@scope/name" and "./x".
 * @param {string} specifier
 * @returns {{name: string, subpath: string}}
 */
function splitPackageSpecifier(specifier) {
  let slash = specifier.indexOf("/");
  if (specifier[0] === "@" && slash >= 0) slash = specifier.indexOf("/", slash + 1);
  if (slash < 0) return { name: specifier, subpath: "." };
  return { name: specifier.slice(0, slash), subpath: `.${specifier.slice(slash)}` };
}

/**
 * The node_modules folders that a module in `folder` searches, nearest first.
 * @param {string} folder
 * @returns {string[]}
 */
function nodeModulesFolders(folder) {
  const folders = [];
  for (; folder.length > 1; folder = folder.slice(0, folder.lastIndexOf("/"))) {
    if (!folder.endsWith("/node_modules")) folders.push(`${folder}/node_modules`);
  }
  folders.push("/node_modules");
  return folders;
}

/**
 * @param {string} filename
 * @returns {"module" | "commonjs" | undefined}
 */
function packageTypeOf(filename) {
  const type = packageAround(filename)?.type;
  return type === "module" || type === "commonjs" ? type : undefined;
}

/**
 * @param {string} filename
 * @returns {string | undefined} Where only its syntax can tell, that is undefined or "typescript".
 */
function formatOf(filename) {
  const dot = filename.lastIndexOf(".");
  const extension = dot > filename.lastIndexOf("/") ? filename.slice(dot) : ".js";
  if (extension === ".js") return packageTypeOf(filename);
  if (extension === ".mjs") return "module";
  if (extension === ".cjs") return "commonjs";
  if (!/^\.[cm]?ts$/.test(extension) || !stripsTypes()) return undefined;
  const type = extension === ".ts" ? packageTypeOf(filename) : extension === ".mts" ? "module" : "commonjs";
  return type ? `${type}-typescript` : "typescript";
}

module.exports = {
  IMPORT_CONDITIONS,
  REQUIRE_CONDITIONS,
  formatOf,
  nodeModulesFolders,
  packageAround,
  parseJsonFile,
  readPackage,
  readSource,
  requiresModules,
  splitPackageSpecifier,
  stripsTypes,
};
