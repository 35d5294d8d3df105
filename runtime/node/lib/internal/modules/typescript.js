// TypeScript as JavaScript: for the loaders, and as module.stripTypeScriptTypes.
"use strict";

const native = require("native:typescript");
const { hasFlag } = require("internal/flags");
const { refuseValue, validateBoolean, validateObject, validateString } = require("internal/validate");

const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;
const BASE64_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/**
 * @param {string} source
 * @param {string} filename
 * @param {boolean} transforms
 * @returns {{code: string, shifts: number[]}}
 */
function convert(source, filename, transforms) {
  const result = native.strip(source, transforms);
  if (result.code !== undefined) return result;
  const code = result.isUnsupported ? "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX" : "ERR_INVALID_TYPESCRIPT_SYNTAX";
  const error = require("internal/errors").codedError(SyntaxError, code, result.message);
  const before = source.slice(0, result.start).split(LINE_BREAK);
  const line = before.length;
  const text = source.split(LINE_BREAK, line)[line - 1];
  const location = { name: filename, line, column: before[line - 1].length + 1, text };
  require("internal/source_quote").quoteInStack(error, location);
  throw error;
}

/**
 * @param {number} number
 * @returns {string} In a source map's base-64 digits.
 */
function encodeNumber(number) {
  let digits = "";
  let rest = number < 0 ? -number * 2 + 1 : number * 2;
  for (; rest > 31; rest >>>= 5) digits += BASE64_DIGITS[(rest & 31) | 32];
  return digits + BASE64_DIGITS[rest];
}

/**
 * Maps the start of each word. Lines never move, and inserted code maps to where it was inserted.
 * @param {string} source
 * @param {{code: string, shifts: number[]}} converted
 * @returns {string} The `mappings` of a source map.
 */
function mappingsOf(source, { code, shifts }) {
  const lineStarts = [0, ...Array.from(source.matchAll(new RegExp(LINE_BREAK, "g")), (end) => end.index + end[0].length)];
  let [mappings, separator] = ["", ""];
  let [line, lineStart, nextShift] = [0, 0, 0];
  let last = { column: 0, line: 0, originalColumn: 0 };
  for (const { 0: word, index } of code.matchAll(new RegExp(`${LINE_BREAK.source}|[\\w$]+|\\S`, "g"))) {
    if (LINE_BREAK.test(word)) {
      [mappings, separator, line, lineStart, last.column] = [`${mappings};`, "", line + 1, index + word.length, 0];
      continue;
    }
    while (shifts[nextShift] <= index) nextShift += 2;
    const moved = nextShift > 0 ? shifts[nextShift - 2] - shifts[nextShift - 1] : 0;
    const original = Math.min(index - moved, shifts[nextShift + 1] ?? Infinity);
    const place = { column: index - lineStart, line, originalColumn: Math.max(0, original - lineStarts[line]) };
    const steps = [place.column - last.column, 0, line - last.line, place.originalColumn - last.originalColumn];
    [mappings, separator, last] = [mappings + separator + steps.map(encodeNumber).join(""), ",", place];
  }
  return mappings;
}

/**
 * @param {string} source
 * @param {string} filename
 * @param {{code: string, shifts: number[]}} converted
 * @returns {string}
 */
function withSourceMap(source, filename, converted) {
  const map = JSON.stringify({ version: 3, sources: [filename], names: [], mappings: mappingsOf(source, converted) });
  const encoded = require("buffer").Buffer.from(map).toString("base64");
  return `${converted.code}\n\n//# sourceMappingURL=data:application/json;base64,${encoded}`;
}

/**
 * @param {string} source
 * @param {string} filename
 * @returns {string} JavaScript with the same positions, or else with a source map.
 */
exports.stripTypes = (source, filename) => {
  const converted = convert(source, filename, hasFlag("--experimental-transform-types"));
  return converted.shifts.length > 0 ? withSourceMap(source, filename, converted) : converted.code;
};

/**
 * @param {string} code
 * @param {{mode?: string, sourceMap?: boolean, sourceUrl?: string}} [options]
 * @returns {string}
 */
exports.stripTypeScriptTypes = function stripTypeScriptTypes(code, options = {}) {
  validateString(code, "code");
  validateObject(options, "options");
  const { mode = "strip", sourceMap = false, sourceUrl = "" } = options;
  if (mode !== "strip" && mode !== "transform") refuseValue("options.mode", mode, "must be one of: 'strip', 'transform'");
  validateBoolean(sourceMap, "options.sourceMap");
  validateString(sourceUrl, "options.sourceUrl");
  if (mode === "strip" && sourceMap) refuseValue("options.sourceMap", sourceMap, "must be one of: false, undefined");
  const converted = convert(code, sourceUrl, mode === "transform");
  if (sourceMap) return withSourceMap(code, sourceUrl, converted);
  return sourceUrl ? `${converted.code}\n\n//# sourceURL=${sourceUrl}` : converted.code;
};
