// util.getCallSites.
"use strict";

const { validateBoolean, validateInteger, validateObject } = require("internal/validate");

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
 * @param {any} frame
 * @returns {object} With its place in the original source, if its script has a source map.
 */
function mapToSource(frame) {
  const { findSourceMap } = /** @type {any} */ (require("module"));
  const entry = findSourceMap(frame.scriptName)?.findEntry(frame.lineNumber - 1, frame.columnNumber - 1);
  if (!entry?.originalSource) return frame;
  const column = entry.originalColumn + 1;
  const place = { scriptName: entry.originalSource, lineNumber: entry.originalLine + 1, column, columnNumber: column };
  return Object.assign(frame, place);
}

/**
 * @param {number | object} [frameCount]
 * @param {any} [options]
 * @returns {object[]} The caller's frame first.
 */
exports.getCallSites = function getCallSites(frameCount = 10, options = undefined) {
  if (options === undefined && typeof frameCount === "object") [frameCount, options] = [10, frameCount];
  if (options !== undefined) validateObject(options, "options");
  validateInteger(frameCount, "frameCount", 1, MOST_FRAMES);
  const { sourceMap = Boolean(process.sourceMapsEnabled) } = options ?? {};
  validateBoolean(sourceMap, "options.sourceMap");
  let frames;
  const { prepareStackTrace, stackTraceLimit } = Error;
  try {
    Error.prepareStackTrace = (_, sites) => sites.map(describe);
    Error.stackTraceLimit = Number(frameCount);
    frames = /** @type {any} */ (new Error().stack);
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
  return sourceMap ? frames.map(mapToSource) : frames;
};
