// Members of Node's modules that typescope lacks.
// @ts-nocheck
"use strict";

/**
 * Functions, which also serve as classes, that fail with an error that names them.
 * @param {string} owner
 * @param {string} names Separated by spaces.
 * @returns {Record<string, Function>}
 */
exports.failing = (owner, names) => {
  const functionFor = (name) =>
    function unavailable() {
      throw require("internal/errors").notSupported(`${owner}.${name}`);
    };
  return Object.fromEntries(names.split(" ").map((name) => [name, functionFor(name)]));
};
