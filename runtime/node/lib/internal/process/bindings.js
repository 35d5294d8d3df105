// process.binding, which serves the few of Node's inner modules that widely used packages still ask for.
"use strict";

/** @type {(id: string) => any} */
const load = (id) => require(id);

/** @type {Record<string, () => object>} */
const BINDINGS = {
  constants: () => ({ os: load("os").constants, fs: load("fs").constants, zlib: load("zlib").constants }),
  natives: () => Object.fromEntries(load("module").builtinModules.map((/** @type {string} */ id) => [id, ""])),
  // nyc replaces its `spawn`, to reach every child's environment.
  spawn_sync: () => require("internal/child_process/sync").binding,
  util: () => ({ ...load("util/types") }),
  uv: () => ({ errname: load("util").getSystemErrorName, getErrorMap: load("util").getSystemErrorMap }),
  // The `esm` loader looks in these for shortcuts, and does without.
  config: () => ({}),
  fs: () => ({}),
  icu: () => ({}),
  inspector: () => ({}),
};

/**
 * @param {string} name
 * @returns {object}
 */
exports.binding = function binding(name) {
  if (!Object.hasOwn(BINDINGS, name)) throw require("internal/errors").notSupported(`process.binding('${name}')`);
  return BINDINGS[name]();
};
