// The built-in reporters. Each is made for one run, and then turns each event, and null at the end, into texts.
"use strict";

/** @typedef {(event: import("../report").TestEvent | null) => string[]} Format */

const MAKERS = {
  dot: () => require("internal/test/reporters/text").dot,
  junit: () => require("internal/test/reporters/junit").junit,
  lcov: () => require("internal/test/reporters/lcov").lcov,
  spec: () => require("internal/test/reporters/text").spec,
  tap: () => require("internal/test/reporters/tap").tap,
};

/**
 * @param {string} name
 * @param {boolean} colors
 * @param {number} [columns] Those of the terminal.
 * @returns {Format} Undefined for a name that is not built in.
 */
exports.createFormat = (name, colors, columns = require("process").stdout.columns) => {
  /** @type {any} */
  const makers = MAKERS;
  return Object.hasOwn(makers, name) ? makers[name]()(colors, columns) : undefined;
};
