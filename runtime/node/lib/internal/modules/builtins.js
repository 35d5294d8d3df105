// Which of the library's modules a program may load: all that are not under internal/.
"use strict";

const library = require("native:library");
const { defineLazy } = require("internal/lazy");

// Node 20 has these and typescope does not. Asking for one must not find a package of that name.
const MISSING = [
  "cluster", "dgram", "diagnostics_channel", "dns", "dns/promises", "domain", "http2", "https", "punycode", "repl",
  "stream/web", "tls", "trace_events", "v8", "wasi", "worker_threads",
];

/** @param {string} name @returns {boolean} */
function needsPrefix(name) {
  return name === "test" || name.startsWith("test/");
}

/** @param {string} request @returns {boolean} */
exports.isBuiltin = (request) => {
  if (typeof request !== "string" || request[0] === "." || request[0] === "/") return false;
  const hasPrefix = request.startsWith("node:");
  const name = hasPrefix ? request.slice(5) : request;
  if (name.startsWith("internal/") || (!hasPrefix && needsPrefix(name))) return false;
  return library.has(name) || MISSING.includes(name);
};

/** @param {string} request With or without "node:". @returns {unknown} Its exports. */
exports.loadBuiltin = (request) => {
  const name = request.startsWith("node:") ? request.slice(5) : request;
  if (!name.startsWith("internal/") && library.has(name)) return require(name);
  const reason = MISSING.includes(name) ? " (typescope does not implement it)" : "";
  throw require("internal/errors").codedError(Error, "ERR_UNKNOWN_BUILTIN_MODULE", `No such built-in module: ${request}${reason}`);
};

defineLazy(exports, "builtinModules", () =>
  [...new Set([...library.names(), ...MISSING])].filter((name) => exports.isBuiltin(name)).sort(),
);
