// util.getCallSites.
"use strict";

const { validateInteger, validateObject } = require("internal/validate");

const MOST_FRAMES = 200;

/**
 * @param {any} site A CallSite.
 * @returns {object}
 */
function describe(site) {
  const column = site.getColumnNumber();
  return {
    __proto__: null,
    functionName: site.getFunctionName() ?? "",
    scriptName: site.getScriptNameOrSourceURL() ?? "",
    lineNumber: site.getLineNumber(),
    column,
    columnNumber: column,
  };
}

/**
 * @param {number | object} [frameCount]
 * @param {object} [options]
 * @returns {object[]} The caller's frame first.
 */
exports.getCallSites = function getCallSites(frameCount = 10, options = undefined) {
  if (options === undefined && typeof frameCount === "object") [frameCount, options] = [10, frameCount];
  if (options !== undefined) validateObject(options, "options");
  validateInteger(frameCount, "frameCount", 1, MOST_FRAMES);
  const { prepareStackTrace, stackTraceLimit } = Error;
  try {
    Error.prepareStackTrace = (_, sites) => sites.map(describe);
    Error.stackTraceLimit = Number(frameCount);
    return /** @type {any} */ (new Error().stack);
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
};
