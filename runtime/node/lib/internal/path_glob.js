// path.matchesGlob, on the npm package minimatch.
"use strict";

const { minimatch } = require("internal/packages/minimatch");
const { validateString } = require("internal/validate");

/**
 * @param {string} path
 * @param {string} pattern
 * @param {"linux" | "win32"} platform
 * @returns {boolean}
 */
exports.matchesGlob = (path, pattern, platform) => {
  validateString(path, "path");
  validateString(pattern, "pattern");
  return minimatch(path, pattern, {
    platform,
    windowsPathsNoEscape: true,
    nonegate: true,
    nocomment: true,
    optimizationLevel: 2,
  });
};
