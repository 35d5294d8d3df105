// process.dlopen: loads a native addon. The functions that the addon calls are in runtime/node/napi.
"use strict";

const { codedError, invalidArgType } = require("internal/errors");
const { pathToFileUrl } = require("internal/file_url");

const RTLD_LAZY = 1;
const NODE_VERSION = process.versions.node.split(".").map(Number);

/**
 * @param {{exports: unknown}} module
 * @param {string} filename
 * @param {number} [flags] Of `os.constants.dlopen`.
 */
function dlopen(module, filename, flags = RTLD_LAZY) {
  if (arguments.length < 2)
    throw codedError(TypeError, "ERR_MISSING_ARGS", "process.dlopen needs at least 2 arguments");
  if (!Number.isInteger(flags)) throw invalidArgType("flags", "integer", flags);
  const given = module.exports;
  if (given === undefined || given === null) throw new TypeError("Cannot convert undefined or null to object");
  const path = String(filename);
  if (require("internal/flags").hasFlag("--no-addons")) {
    throw codedError(Error, "ERR_DLOPEN_DISABLED", "Cannot load native addon because loading addons is disabled.");
  }
  const loaded = require("native:addon").load(path, pathToFileUrl(path), flags, Object(given), ...NODE_VERSION);
  if (typeof loaded === "string") throw codedError(Error, "ERR_DLOPEN_FAILED", `Cannot load ${path}: ${loaded}`);
  if (loaded[0] !== given) module.exports = loaded[0];
}

module.exports = { bufferPrototype: require("buffer").Buffer.prototype, dlopen };
