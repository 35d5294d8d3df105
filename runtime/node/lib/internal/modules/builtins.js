// Which of the library's modules a program may load: all that are not under internal/, unless --expose-internals.
// @ts-nocheck
"use strict";

const library = require("native:library");
const { defineLazy } = require("internal/lazy");

/**
 * @param {string} name
 * @returns {object | undefined} What stands in for a module that typescope lacks.
 */
function standIn(name) {
  const missing = require("internal/modules/missing");
  return Object.hasOwn(missing, name) ? missing[name] : undefined;
}

/**
 * @param {string} name
 * @returns {boolean}
 */
function needsPrefix(name) {
  return name === "sqlite" || name === "test" || name.startsWith("test/");
}

/**
 * @param {string} name
 * @returns {boolean}
 */
function isHidden(name) {
  return name.startsWith("internal/") && !require("internal/flags").hasFlag("--expose-internals");
}

/**
 * @param {string} request
 * @returns {boolean}
 */
exports.isBuiltin = (request) => {
  if (typeof request !== "string" || request[0] === "." || request[0] === "/") return false;
  const hasPrefix = request.startsWith("node:");
  const name = hasPrefix ? request.slice(5) : request;
  if (isHidden(name) || (!hasPrefix && needsPrefix(name))) return false;
  return library.has(name) || standIn(name) !== undefined;
};

/**
 * @param {string} request With or without "node:".
 * @returns {any} Its exports.
 */
exports.loadBuiltin = (request) => {
  const name = request.startsWith("node:") ? request.slice(5) : request;
  if (!isHidden(name) && library.has(name)) return require(name);
  if (standIn(name)) return standIn(name);
  throw require("internal/errors").codedError(
    Error,
    "ERR_UNKNOWN_BUILTIN_MODULE",
    `No such built-in module: ${request}`,
  );
};

/** @type {Record<string, any>} */
const channels = Object.create(null);

/**
 * @param {string} name
 * @returns {any} The loader's tracing channel of that name, if anyone listens to it.
 */
exports.traced = (name) => {
  if (!library.isLoaded("diagnostics_channel")) return undefined;
  channels[name] ??= require("diagnostics_channel").tracingChannel?.(name);
  return channels[name]?.hasSubscribers ? channels[name] : undefined;
};

defineLazy(exports, "builtinModules", () =>
  [...new Set([...library.names(), ...Object.keys(require("internal/modules/missing"))])]
    .filter((name) => exports.isBuiltin(`node:${name}`))
    .sort((a, b) => needsPrefix(a) - needsPrefix(b) || (a < b ? -1 : 1))
    .map((name) => (needsPrefix(name) ? `node:${name}` : name)),
);
