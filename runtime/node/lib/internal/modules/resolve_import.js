// Turns the specifier of an import into a URL. Unlike require, it guesses no extension and no index file.
// @ts-nocheck
"use strict";

const { fileKind } = require("native:fs");
const path = require("path");
const { fileUrlToPath, pathToFileUrl } = require("internal/file_url");
const { isBuiltin } = require("internal/modules/builtins");
const { resolveExports, resolveImports } = require("internal/modules/package_maps");
const { nodeModulesFolders, packageAround, readPackage, splitPackageSpecifier } = require("internal/modules/packages");
const { asFolder, canonical, isRelative } = require("internal/modules/resolve_require");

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
 * @param {string} specifier
 * @param {string} importer
 * @returns {string} A path, or a node: URL.
 */
function resolvePackage(specifier, importer) {
  if (isBuiltin(specifier)) return specifier.startsWith("node:") ? specifier : `node:${specifier}`;
  const { name, subpath } = splitPackageSpecifier(specifier);
  if (
    name === "" ||
    name[0] === "." ||
    name.includes("%") ||
    name.includes("\\") ||
    (name[0] === "@" && !name.includes("/"))
  ) {
    throw failure(
      "ERR_INVALID_MODULE_SPECIFIER",
      `Invalid module "${specifier}" is not a valid package name`,
      importer,
    );
  }
  const own = packageAround(importer);
  if (own?.name === name && (own.exports ?? null) !== null) return resolveExports(own, subpath, "import", importer);

  const folder = nodeModulesFolders(path.dirname(importer))
    .map((each) => `${each}/${name}`)
    .find((each) => fileKind(each) === "folder");
  const owner = folder && readPackage(folder);
  if ((owner?.exports ?? null) !== null) return resolveExports(owner, subpath, "import", importer);
  const found = folder && (subpath === "." ? asFolder(folder) : path.join(folder, decodeURIComponent(subpath)));
  if (!found) throw failure("ERR_MODULE_NOT_FOUND", `Cannot find package '${name}'`, importer);
  return found;
}

/**
 * @param {string} specifier Without query or fragment.
 * @param {string} importer
 * @returns {string} A path, or a node: URL.
 */
function locate(specifier, importer) {
  if (specifier.startsWith("file:")) return path.normalize(fileUrlToPath(specifier));
  if (specifier[0] === "/" || isRelative(specifier)) {
    const target = fileUrlToPath(`file:///${specifier}`).slice(1);
    return path.join(specifier[0] === "/" ? "/" : path.dirname(importer), target);
  }
  if (specifier[0] !== "#") return resolvePackage(specifier, importer);
  const owner = packageAround(importer);
  const target = resolveImports(owner, specifier, "import", importer);
  return target[0] === "/" ? target : resolvePackage(target, owner.path);
}

/**
 * @param {string} specifier
 * @param {string} importer A path.
 * @param {boolean} [mayBeAbsent] As for import.meta.resolve.
 * @returns {string}
 */
exports.resolveImport = (specifier, importer, mayBeAbsent) => {
  if (/^(?!file:)[a-z][a-z\d+.-]*:/i.test(specifier)) return specifier;
  const suffix = /(?!^)[?#].*/s.exec(specifier)?.[0] ?? "";
  const target = locate(specifier.slice(0, specifier.length - suffix.length), importer);
  if (target.startsWith("node:")) return target;
  const kind = fileKind(target);
  if (kind === "file") return pathToFileUrl(canonical(target)) + suffix;
  const url = pathToFileUrl(target) + suffix;
  if (mayBeAbsent) return url;
  const error =
    kind === "folder"
      ? failure(
          "ERR_UNSUPPORTED_DIR_IMPORT",
          `Directory import '${target}' is not supported resolving ES modules`,
          importer,
        )
      : failure("ERR_MODULE_NOT_FOUND", `Cannot find module '${target}'`, importer);
  throw Object.assign(error, { url });
};
