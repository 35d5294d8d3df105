// node:path/win32. A Windows path is a device ("C:" or "\\server\share") and then a POSIX path with other slashes.
// @ts-nocheck
"use strict";

const posix = require("path");
const { validateString } = require("internal/validate");

const RESERVED_NAME = /^(?:con|prn|aux|nul|(?:com|lpt)[1-9¹²³]):/i;

/**
 * @param {string} path
 * @returns {string}
 */
const forward = (path) => path.replaceAll("\\", "/");
/**
 * @param {string} path
 * @returns {string}
 */
const backward = (path) => path.replaceAll("/", "\\");

/**
 * `rest` has forward slashes, and `root` is the device with its slash, as written.
 * @param {string} path
 * @returns {{device: string, rest: string, root: string, isRooted: boolean}}
 */
function split(path) {
  validateString(path, "path");
  const plain = forward(path);
  const written = /^(?:[a-z]:|\/\/[.?](?=\/+[^/])|\/\/[^/]+\/+[^/]+)?/i.exec(plain)[0];
  const isShare = written.startsWith("//");
  const rest = plain.slice(written.length);
  return {
    device: isShare ? `\\${written.replace(/\/+/g, "\\")}` : written,
    rest: isShare && rest === "" ? "/" : rest,
    root: path.slice(0, written.length + (rest[0] === "/" ? 1 : 0)),
    isRooted: isShare || rest[0] === "/",
  };
}

/**
 * @param {string} path
 * @returns {string}
 */
function normalize(path) {
  const { device, rest } = split(path);
  const normal = backward(posix.normalize(rest));
  // A relative path must not come to look like one that starts with a device.
  const seemsRooted = !device && rest[0] !== "/" && (/^[a-z]:|:(?:\\|$)/i.test(normal) || RESERVED_NAME.test(rest));
  return (seemsRooted ? ".\\" : device) + normal;
}

/**
 * @param {...string} paths
 * @returns {string}
 */
function resolve(...paths) {
  let device = "";
  const rests = [];
  for (const part of paths.map((path) => split(path)).reverse()) {
    if (device && part.device && part.device.toLowerCase() !== device.toLowerCase()) continue;
    device ||= part.device;
    if (!rests[0]?.startsWith("/")) rests.unshift(part.rest);
  }
  return device + backward(posix.resolve(...rests));
}

/**
 * @param {...string} paths
 * @returns {string}
 */
function join(...paths) {
  for (const path of paths) validateString(path, "path");
  const parts = paths.filter(Boolean);
  const joined = parts.join("\\");
  // What follows the name of a device is that device's to interpret.
  if (joined.split("\\").some((part) => RESERVED_NAME.test(part))) return backward(joined);
  // Only a first part that names a server by itself may make a share.
  return normalize(/^[\\/]{2}[^\\/]/.test(parts[0] ?? "") ? joined : joined.replace(/^[\\/]+/, "\\"));
}

/**
 * @param {string} from
 * @param {string} to
 * @returns {string}
 */
function relative(from, to) {
  validateString(from, "from");
  validateString(to, "to");
  // Two shares of one server are as two folders.
  const [start, end] = [from, to].map((path) => {
    const [, device, rest] = /^([a-z]:|\/\/[^/]+|)(.*)$/is.exec(forward(resolve(path)));
    return { device, rest: rest.replace(/(?<=.)\/$/, "") };
  });
  if (start.device.toLowerCase() !== end.device.toLowerCase()) return resolve(to);
  const steps = posix.relative(start.rest.toLowerCase(), end.rest.toLowerCase()).split("/").filter(Boolean);
  const upwards = steps.filter((step) => step === "..");
  const target = end.rest.split("/");
  return [...upwards, ...target.slice(target.length - (steps.length - upwards.length))].join("\\");
}

/**
 * @param {string} path
 * @returns {string} As written. Here the name after `\\?\` belongs to it too.
 */
function rootOf(path) {
  return split(path).isRooted
    ? (/^[\\/]{2}[.?][\\/]+[^\\/]+[\\/]?/.exec(path)?.[0] ?? split(path).root)
    : split(path).root;
}

/**
 * @param {string} path
 * @returns {string}
 */
function withoutRoot(path) {
  const { length } = rootOf(path);
  return path.slice(length);
}

/**
 * @param {string} path
 * @returns {{root: string, dir: string, base: string, ext: string, name: string}}
 */
function parse(path) {
  const root = rootOf(path);
  const parsed = posix.parse(forward(path.slice(root.length)));
  return { ...parsed, root, dir: path.slice(0, root.length + (parsed.base ? parsed.dir.length : 0)) };
}

/**
 * @param {string} path
 * @returns {string}
 */
function toNamespacedPath(path) {
  if (typeof path !== "string" || path === "") return path;
  const resolved = resolve(path);
  if (/^\\\\[^?.]/.test(resolved)) return `\\\\?\\UNC\\${resolved.slice(2)}`;
  return /^[a-z]:\\/i.test(resolved) ? `\\\\?\\${resolved}` : resolved;
}

module.exports = {
  resolve,
  normalize,
  join,
  relative,
  parse,
  toNamespacedPath,
  _makeLong: toNamespacedPath,
  matchesGlob: (path, pattern) => require("internal/path_glob").matchesGlob(path, pattern, "win32"),
  isAbsolute: (path) => split(path).isRooted,
  dirname: (path) => parse(path).dir || ".",
  basename: (path, suffix) => posix.basename(forward(withoutRoot(path)), suffix),
  extname: (path) => parse(path).ext,
  format: (pathObject) => posix.format.call(module.exports, pathObject),
  sep: "\\",
  delimiter: ";",
  posix,
};
module.exports.win32 = module.exports;
