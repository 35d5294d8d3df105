// module.findPackageJSON.
"use strict";

const { fileKind } = require("native:fs");
const { fileUrlToPath, isUrl, pathToFileUrl } = require("internal/file_url");
const { isRelative } = require("internal/modules/resolve_require");
const { nodeModulesFolders, packageAround, splitPackageSpecifier } = require("internal/modules/packages");
const { validateString } = require("internal/validate");

/**
 * @param {any} specifier
 * @param {any} [base]
 * @returns {string | undefined}
 */
exports.findPackageJSON = function findPackageJSON(specifier, base = "data:") {
  if (specifier === undefined) throw require("internal/errors").missingArguments("specifier");
  if (!isUrl(specifier)) validateString(specifier, "specifier");
  if (!isUrl(base)) validateString(base, "base");
  const name = String(specifier);
  const parent = String(base).startsWith("/") ? pathToFileUrl(String(base)) : String(base);
  if (name.startsWith("/")) return packageAround(name)?.path;
  if (isRelative(name) || name.startsWith("file:"))
    return packageAround(fileUrlToPath(new URL(name, parent).href))?.path;

  const importer = fileUrlToPath(parent);
  const packageName = splitPackageSpecifier(name).name;
  const own = packageAround(importer);
  if (own?.name === packageName && own.exports !== undefined) return own.path;
  for (const folder of nodeModulesFolders(importer.slice(0, importer.lastIndexOf("/")))) {
    if (fileKind(`${folder}/${packageName}`) === "folder") return `${folder}/${packageName}/package.json`;
  }
  const message = `Cannot find package '${packageName}' imported from ${importer}`;
  throw require("internal/errors").codedError(Error, "ERR_MODULE_NOT_FOUND", message);
};
