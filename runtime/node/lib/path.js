// node:path, for POSIX paths.
// @ts-nocheck
"use strict";

const { defineLazy } = require("internal/lazy");
const { validateObject, validateString } = require("internal/validate");

/**
 * Drops empty and "." segments and applies "..".
 * @param {string} path
 * @param {boolean} isRooted
 * @returns {string[]}
 */
function segmentsOf(path, isRooted) {
  const kept = [];
  const segments = path.split("/");
  for (let index = 0; index < segments.length; index++) {
    const segment = segments[index];
    if (segment === "" || segment === ".") continue;
    if (segment !== "..") kept.push(segment);
    else if (kept.length > 0 && kept[kept.length - 1] !== "..") kept.pop();
    else if (!isRooted) kept.push(segment);
  }
  return kept;
}

/**
 * @param {string} path
 * @returns {number} Its length without the slashes that end it.
 */
function trimmedLength(path) {
  let end = path.length;
  while (end > 0 && path[end - 1] === "/") end--;
  return end;
}

/**
 * @param {...string} paths
 * @returns {string}
 */
function resolve(...paths) {
  let joined = "";
  for (let index = paths.length - 1; index >= 0 && joined[0] !== "/"; index--) {
    if (typeof paths[index] !== "string") validateString(paths[index], `paths[${index}]`);
    if (paths[index] !== "") joined = `${paths[index]}/${joined}`;
  }
  if (joined[0] !== "/") {
    const cwd = require("process").cwd();
    if (cwd[0] !== "/") return segmentsOf(`${cwd}/${joined}`, false).join("/") || "."; // A program has replaced cwd.
    joined = `${cwd}/${joined}`;
  }
  return `/${segmentsOf(joined, true).join("/")}`;
}

/**
 * @param {string} path
 * @returns {string}
 */
function normalize(path) {
  const isRooted = isAbsolute(path);
  const body = segmentsOf(path, isRooted).join("/");
  if (isRooted && body === "") return "/";
  return `${isRooted ? "/" : ""}${body || "."}${path.endsWith("/") ? "/" : ""}`;
}

/**
 * @param {string} path
 * @returns {boolean}
 */
function isAbsolute(path) {
  validateString(path, "path");
  return path[0] === "/";
}

/**
 * @param {...string} paths
 * @returns {string}
 */
function join(...paths) {
  let joined = "";
  for (let index = 0; index < paths.length; index++) {
    validateString(paths[index], "path");
    if (paths[index] !== "") joined = joined === "" ? paths[index] : `${joined}/${paths[index]}`;
  }
  return normalize(joined);
}

/**
 * @param {string} from
 * @param {string} to
 * @returns {string}
 */
function relative(from, to) {
  validateString(from, "from");
  validateString(to, "to");
  const start = segmentsOf(resolve(from), true);
  const end = segmentsOf(resolve(to), true);
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return start.slice(shared).fill("..").concat(end.slice(shared)).join("/");
}

/**
 * @param {string} path
 * @returns {string}
 */
function dirname(path) {
  const isRooted = isAbsolute(path);
  const end = trimmedLength(path);
  const slash = end > 0 ? path.lastIndexOf("/", end - 1) : -1;
  if (slash <= 0) return isRooted ? "/" : ".";
  return slash === 1 && isRooted ? "//" : path.slice(0, slash);
}

/**
 * @param {string} path
 * @param {string} [suffix]
 * @returns {string}
 */
function basename(path, suffix) {
  validateString(path, "path");
  const end = trimmedLength(path);
  const base = end > 0 ? path.slice(path.lastIndexOf("/", end - 1) + 1, end) : "";
  if (suffix === undefined) return base;
  validateString(suffix, "suffix");
  if (suffix === path) return "";
  return base !== suffix && base.endsWith(suffix) ? base.slice(0, base.length - suffix.length) : base;
}

/**
 * @param {string} path
 * @returns {string}
 */
function extname(path) {
  const base = basename(path);
  const dot = base.lastIndexOf(".");
  return dot <= 0 || base === ".." ? "" : base.slice(dot);
}

/**
 * @param {string} path
 * @returns {{root: string, dir: string, base: string, ext: string, name: string}}
 */
function parse(path) {
  const root = isAbsolute(path) ? "/" : "";
  const base = basename(path);
  const ext = extname(base);
  const start = trimmedLength(path) - base.length;
  return {
    root,
    dir: start > 1 ? path.slice(0, start - 1) : root,
    base,
    ext,
    name: base.slice(0, base.length - ext.length),
  };
}

/**
 * @param {{root?: string, dir?: string, base?: string, ext?: string, name?: string}} pathObject
 * @returns {string}
 */
function format(pathObject) {
  validateObject(pathObject, "pathObject");
  const { root, dir, name, ext } = pathObject;
  const base = pathObject.base || `${name || ""}${ext && ext[0] !== "." ? "." : ""}${ext || ""}`;
  return !dir || dir === root ? `${root || ""}${base}` : `${dir}${this?.sep ?? "/"}${base}`;
}

/**
 * @param {string} path
 * @returns {string}
 */
function toNamespacedPath(path) {
  return path;
}

/**
 * @param {string} path
 * @param {string} pattern
 * @returns {boolean}
 */
function matchesGlob(path, pattern) {
  return require("internal/path_glob").matchesGlob(path, pattern, "linux");
}

module.exports = {
  matchesGlob,
  _makeLong: toNamespacedPath,
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath,
  dirname,
  basename,
  extname,
  format,
  parse,
  sep: "/",
  delimiter: ":",
};
module.exports.posix = module.exports;
defineLazy(module.exports, "win32", () => require("path/win32"));
