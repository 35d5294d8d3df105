// process.binding, which serves the few of Node's inner modules that widely used packages still ask for.
"use strict";

/** @type {Record<string, () => object>} */
const BINDINGS = {
  constants: () => ({ os: require("os").constants, fs: require("fs").constants, zlib: require("zlib").constants }),
  natives: () => Object.fromEntries(require("module").builtinModules.map((/** @type {string} */ id) => [id, ""])),
  // nyc replaces its `spawn`, to reach every child's environment.
  spawn_sync: () => require("internal/child_process/sync").binding,
  util: () => ({ ...require("util/types") }),
  uv: () => ({ errname: require("util").getSystemErrorName, getErrorMap: require("util").getSystemErrorMap }),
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
