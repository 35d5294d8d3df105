// The "exports" and "imports" maps of package.json, for require and import alike.
// @ts-nocheck
"use strict";

const FORBIDDEN_SEGMENTS = [".", "..", "node_modules"];

/**
 * @typedef {import("./packages").Package} Package
 * @typedef {{owner: Package, field: "exports" | "imports", request: string, conditions: string[], importer?: string}}
 *   Lookup
 */

/**
 * @param {Lookup} lookup
 * @param {ErrorConstructor} Base
 * @param {string} code
 * @param {string} message
 * @returns {Error}
 */
function failure(lookup, Base, code, message) {
  const origin = lookup.importer ? ` imported from ${lookup.importer}` : "";
  return require("internal/errors").codedError(Base, code, `${message} ${lookup.owner.path}${origin}`);
}

/**
 * @param {string} path
 * @returns {boolean} Whether it could lead out of its package.
 */
function escapes(path) {
  return path
    .replaceAll("\\", "/")
    .split("/")
    .some((segment) => FORBIDDEN_SEGMENTS.includes(unescape(segment).toLowerCase()));
}

/**
 * @param {Lookup} lookup
 * @param {unknown} target
 * @returns {Error}
 */
function invalidTarget(lookup, target) {
  const message = `Invalid "${lookup.field}" target ${JSON.stringify(target)} defined for '${lookup.request}' in the package config`;
  return failure(lookup, Error, "ERR_INVALID_PACKAGE_TARGET", message);
}

/**
 * @param {Lookup} lookup
 * @param {string} target
 * @param {string | undefined} star What "*" matched.
 * @returns {string}
 */
function resolveString(lookup, target, star) {
  const filled = star === undefined ? target : target.replaceAll("*", () => star);
  if (!target.startsWith("./")) {
    const isPackage = !target.startsWith("../") && !target.startsWith("/") && !/^(?!node:)[a-z][\w+.-]*:/i.test(target);
    if (lookup.field === "imports" && isPackage) return filled;
    throw invalidTarget(lookup, target);
  }
  if (escapes(target.slice(2))) throw invalidTarget(lookup, target);
  if (star !== undefined && escapes(star)) {
    const message = `Invalid module "${lookup.request}": it is not a valid match for the "${lookup.field}" resolution of`;
    throw failure(lookup, TypeError, "ERR_INVALID_MODULE_SPECIFIER", message);
  }
  if (/%2f|%5c/i.test(filled)) {
    const message = `Invalid module "${filled}" must not include encoded "/" or "\\" characters, in`;
    throw failure(lookup, TypeError, "ERR_INVALID_MODULE_SPECIFIER", message);
  }
  // A target is a URL, whose query and fragment are no part of the file's name.
  return lookup.owner.folder + decodeURIComponent(filled.slice(1).replace(/[?#].*/s, ""));
}

/**
 * The first alternative that is valid.
 * @param {Lookup} lookup
 * @param {unknown[]} targets
 * @param {string | undefined} star
 * @returns {string | null | undefined}
 */
function resolveAlternatives(lookup, targets, star) {
  let outcome = targets.length === 0 ? null : undefined;
  for (const target of targets) {
    try {
      const resolved = resolveTarget(lookup, target, star);
      if (resolved) return resolved;
      if (resolved === null) outcome = null;
    } catch (error) {
      if (error.code !== "ERR_INVALID_PACKAGE_TARGET") throw error;
      outcome = error;
    }
  }
  if (outcome) throw outcome;
  return outcome;
}

/**
 * @param {Lookup} lookup
 * @param {unknown} target
 * @param {string} [star]
 * @returns {string | null | undefined} Null if the map forbids it, undefined if no condition holds.
 */
function resolveTarget(lookup, target, star) {
  if (typeof target === "string") return resolveString(lookup, target, star);
  if (target === null) return null;
  if (Array.isArray(target)) return resolveAlternatives(lookup, target, star);
  if (typeof target !== "object") throw invalidTarget(lookup, target);
  for (const condition of Object.keys(target)) {
    if (/^\d+$/.test(condition)) {
      const message = `"${lookup.field}" cannot contain numeric property keys. Invalid package config`;
      throw failure(lookup, Error, "ERR_INVALID_PACKAGE_CONFIG", message);
    }
    if (condition !== "default" && !lookup.conditions.includes(condition)) continue;
    const resolved = resolveTarget(lookup, target[condition], star);
    if (resolved !== undefined) return resolved;
  }
  return undefined;
}

/**
 * An exact key wins, then the pattern with the longest prefix.
 * @param {Lookup} lookup
 * @param {object} map
 * @returns {string | null | undefined}
 */
function resolveInMap(lookup, map) {
  const { request } = lookup;
  if (Object.hasOwn(map, request) && !request.includes("*")) return resolveTarget(lookup, map[request]);
  let best = null;
  for (const key of Object.keys(map)) {
    const [prefix, suffix, extra] = key.split("*");
    if (suffix === undefined || extra !== undefined || request.length < key.length) continue;
    if (!request.startsWith(prefix) || !request.endsWith(suffix)) continue;
    if (best === null || (prefix.length - best.prefix.length || key.length - best.key.length) > 0)
      best = { key, prefix, suffix };
  }
  return (
    best && resolveTarget(lookup, map[best.key], request.slice(best.prefix.length, request.length - best.suffix.length))
  );
}

/**
 * @param {Package} owner
 * @param {string} request "." or "./x".
 * @param {string[]} conditions
 * @param {string} [importer]
 * @returns {string} A path, which may not exist.
 */
exports.resolveExports = (owner, request, conditions, importer) => {
  const lookup = { owner, field: "exports", request, conditions, importer };
  const keys = typeof owner.exports === "object" && !Array.isArray(owner.exports) ? Object.keys(owner.exports) : [];
  const subpathCount = keys.filter((key) => key[0] === ".").length;
  if (subpathCount > 0 && subpathCount < keys.length) {
    throw failure(lookup, Error, "ERR_INVALID_PACKAGE_CONFIG", '"exports" mixes subpaths and conditions in');
  }
  const resolved = resolveInMap(lookup, subpathCount > 0 ? owner.exports : { ".": owner.exports });
  if (resolved) return resolved;
  const message =
    request === "." ? 'No "exports" main defined in' : `Package subpath '${request}' is not defined by "exports" in`;
  throw failure(lookup, Error, "ERR_PACKAGE_PATH_NOT_EXPORTED", message);
};

/**
 * @param {Package | null} owner
 * @param {string} request "#x".
 * @param {string[]} conditions
 * @param {string} importer
 * @returns {string} A path, or a specifier of another package.
 */
exports.resolveImports = (owner, request, conditions, importer) => {
  const lookup = { owner: owner ?? { path: "scope" }, field: "imports", request, conditions, importer };
  if (request === "#" || request.endsWith("/")) {
    const message = `Invalid module "${request}" is not a valid internal imports specifier name, in`;
    throw failure(lookup, TypeError, "ERR_INVALID_MODULE_SPECIFIER", message);
  }
  const resolved = owner?.imports && resolveInMap(lookup, owner.imports);
  if (resolved) return resolved;
  const message = `Package import specifier "${request}" is not defined in package`;
  throw failure(lookup, TypeError, "ERR_PACKAGE_IMPORT_NOT_DEFINED", message);
};
