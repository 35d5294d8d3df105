// Finds and reads package.json files, each once.
// @ts-nocheck
"use strict";

const { readText } = require("native:fs");

/**
 * @typedef {{folder: string, path: string, name?: string, main?: string, type?: string, exports?: unknown, imports?:
 *   unknown}} Package
 */

/** @type {Map<string, Package | null>} */
const packages = new Map();

/**
 * @param {string} text Of a file, read as UTF-8.
 * @returns {any}
 */
function parseJsonFile(text) {
  if (text.startsWith("\ufffd\ufffd")) throw new SyntaxError("the file is UTF-16, and must be saved as UTF-8");
  return JSON.parse(text.charCodeAt(0) === 0xfeff ? text.slice(1) : text);
}

/**
 * @param {string} folder
 * @param {string} path
 * @param {string} text
 * @returns {Package}
 */
function parsePackage(folder, path, text) {
  try {
    const { name, main, type, exports, imports } = parseJsonFile(text) ?? {};
    return { folder, path, name, main: typeof main === "string" ? main : undefined, type, exports, imports };
  } catch (error) {
    const message = `Invalid package config ${path}: ${error.message}`;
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
 * @returns {"module" | "commonjs" | undefined} Undefined where only its syntax can tell.
 */
function formatOf(filename) {
  if (filename.endsWith(".mjs")) return "module";
  if (filename.endsWith(".cjs")) return "commonjs";
  if (!filename.endsWith(".js") && filename.includes(".", filename.lastIndexOf("/"))) return undefined;
  const type = packageAround(filename)?.type;
  return type === "module" || type === "commonjs" ? type : undefined;
}

module.exports = {
  formatOf,
  nodeModulesFolders,
  packageAround,
  readPackage,
  splitPackageSpecifier,
  parseJsonFile,
};
