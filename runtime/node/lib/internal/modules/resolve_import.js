// Turns the specifier of an import into a URL. Unlike require, it guesses no extension and no index file.
"use strict";

const { fileKind } = require("native:fs");
const path = require("path");
const { fileUrlToPath, pathToFileUrl } = require("internal/file_url");
const { isBuiltin } = require("internal/modules/builtins");
const { resolveExports, resolveImports } = require("internal/modules/package_maps");
const { nodeModulesFolders, packageAround, readPackage, splitPackageSpecifier } = require("internal/modules/packages");
const { canonical, isRelative } = require("internal/modules/resolve_require");

const MAIN_SUFFIXES = ["", ".js", ".json", ".node", "/index.js", "/index.json", "/index.node"];

/**
 * @param {string} code
 * @param {string} message
 * @param {string} importer
 * @returns {Error}
 */
function failure(code, message, importer) {
  const Base = code === "ERR_INVALID_MODULE_SPECIFIER" ? TypeError : Error;
  return require("internal/errors").codedError(Base, code, `${message} imported from ${importer}`);
}

/**
 * @param {string} filename It may end in a slash.
 * @returns {string}
 */
function folderOf(filename) {
  return filename.slice(0, filename.lastIndexOf("/")) || "/";
}

/**
 * The entry of a package that has no "exports". Only here is anything guessed.
 * @param {string} folder
 * @param {string | undefined} main
 * @param {string} importer
 * @returns {string}
 */
function findMain(folder, main, importer) {
  const named = main ? MAIN_SUFFIXES.map((suffix) => path.resolve(folder, main) + suffix) : [];
  const candidates = [...named, ...MAIN_SUFFIXES.slice(4).map((suffix) => folder + suffix)];
  const found = candidates.find((candidate) => fileKind(candidate) === "file");
  if (found === undefined) throw failure("ERR_MODULE_NOT_FOUND", `Cannot find package '${candidates[0]}'`, importer);
  return found;
}

/**
 * @param {string} specifier
 * @param {string} importer
 * @param {string[]} conditions
 * @returns {string} A path, or a node: URL.
 */
function resolvePackage(specifier, importer, conditions) {
  if (isBuiltin(specifier)) return specifier.startsWith("node:") ? specifier : `node:${specifier}`;
  const { name, subpath } = splitPackageSpecifier(specifier);
  if (/^$|^\.|%|\\|^@[^/]*$/.test(name)) {
    const message = `Invalid module "${specifier}" is not a valid package name`;
    throw failure("ERR_INVALID_MODULE_SPECIFIER", message, importer);
  }
  const own = packageAround(importer);
  if (own?.name === name && own.exports !== undefined) return resolveExports(own, subpath, conditions, importer);

  const folder = nodeModulesFolders(folderOf(importer))
    .map((each) => `${each}/${name}`)
    .find((each) => fileKind(each) === "folder");
  if (folder === undefined) throw failure("ERR_MODULE_NOT_FOUND", `Cannot find package '${name}'`, importer);
  const owner = readPackage(folder);
  if (owner?.exports !== undefined) return resolveExports(owner, subpath, conditions, importer);
  return subpath === "." ? findMain(folder, owner?.main, importer) : path.join(folder, decodeURIComponent(subpath));
}

/**
 * @param {string} specifier Without query or fragment.
 * @param {string} importer
 * @param {string[]} conditions
 * @returns {string} A path, or a node: URL.
 */
function locate(specifier, importer, conditions) {
  if (/%2f|%5c/i.test(specifier)) {
    const message = `Invalid module "${specifier}" must not include encoded "/" or "\\" characters`;
    throw failure("ERR_INVALID_MODULE_SPECIFIER", message, importer);
  }
  if (specifier.startsWith("file:")) return path.normalize(fileUrlToPath(specifier));
  if (specifier[0] === "/" || isRelative(specifier)) {
    const target = fileUrlToPath(`file:///${specifier}`).slice(1);
    return path.join(specifier[0] === "/" ? "/" : folderOf(importer), target);
  }
  if (specifier[0] !== "#") return resolvePackage(specifier, importer, conditions);
  const owner = packageAround(importer);
  const target = resolveImports(owner, specifier, conditions, importer);
  return target[0] === "/" ? target : resolvePackage(target, owner?.path ?? importer, conditions);
}

/**
 * For an importer that is no file, and so has no packages around it.
 * @param {string} specifier
 * @param {string} parentUrl
 * @returns {string}
 */
function resolveAgainstUrl(specifier, parentUrl) {
  if (isBuiltin(specifier)) return `node:${specifier}`;
  const url = specifier[0] === "/" || isRelative(specifier) ? URL.parse(specifier, parentUrl) : null;
  if (url !== null) return url.href;
  const reason = "Invalid relative URL or base scheme is not hierarchical.";
  const message = `Failed to resolve module specifier "${specifier}" from "${parentUrl}": ${reason}`;
  throw require("internal/errors").codedError(TypeError, "ERR_UNSUPPORTED_RESOLVE_REQUEST", message);
}

/**
 * @param {string} specifier
 * @param {string | undefined} parentUrl Undefined for the main module.
 * @param {string[]} conditions
 * @returns {string}
 */
exports.resolveImport = (specifier, parentUrl, conditions) => {
  if (/^(?!file:)[a-z][a-z\d+.-]*:/i.test(specifier)) return specifier;
  const isFromFile = parentUrl?.startsWith("file:");
  if (parentUrl && !isFromFile && !specifier.startsWith("file:")) return resolveAgainstUrl(specifier, parentUrl);
  const importer = parentUrl && isFromFile ? fileUrlToPath(parentUrl) : `${path.resolve()}/`;
  const suffix = /(?!^)[?#].*/s.exec(specifier)?.[0] ?? "";
  const target = locate(specifier.slice(0, specifier.length - suffix.length), importer, conditions);
  if (target.startsWith("node:")) return target;
  const kind = fileKind(target);
  if (kind === "file") return pathToFileUrl(canonical(target, parentUrl === undefined)) + suffix;
  const error =
    kind === "folder"
      ? failure(
          "ERR_UNSUPPORTED_DIR_IMPORT",
          `Directory import '${target}' is not supported resolving ES modules`,
          importer,
        )
      : failure("ERR_MODULE_NOT_FOUND", `Cannot find module '${target}'`, importer);
  throw Object.assign(error, { url: pathToFileUrl(target) + suffix });
};
