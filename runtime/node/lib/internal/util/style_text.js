// util.styleText.
"use strict";

const process = require("process");
const { colors } = require("internal/util/colors");
const { refuseType, refuseValue, validateBoolean, validateObject, validateString } = require("internal/validate");

/**
 * @param {any} style
 * @returns {(string | number)[]} The codes that turn it on and off.
 */
function codesOf(style) {
  const digits = typeof style === "string" && /^#([\da-f]{3}|[\da-f]{6})$/i.exec(style)?.[1];
  if (digits) {
    const parts = digits.length === 3 ? Array.from(digits, (digit) => digit + digit) : (digits.match(/../g) ?? []);
    return [`38;2;${parts.map((part) => parseInt(part, 16)).join(";")}`, 39];
  }
  if (typeof style === "string" && colors[style]) return colors[style];
  const known = Object.getOwnPropertyNames(colors).map((name) => `'${name}'`);
  return refuseValue("format", style, `must be one of: ${known.join(", ")}`);
}

/**
 * Where a style inside the text ends with the same code as this one, this one must start again.
 * @param {string} text
 * @param {(string | number)[]} codes
 * @returns {string}
 */
function wrap(text, [on, off]) {
  const [start, end] = [`\x1b[${on}m`, `\x1b[${off}m`];
  // Bold and dim add up, so the inner one has to be ended first. A colour replaces another.
  const restart = off === 22 ? end + start : start;
  return start + text.replaceAll(end, (_, at) => (at + end.length < text.length ? restart : end)) + end;
}

/**
 * @param {string | string[]} format
 * @param {string} text
 * @param {{validateStream?: boolean, stream?: any}} [options]
 * @returns {string}
 */
exports.styleText = function styleText(format, text, options = {}) {
  validateString(text, "text");
  validateObject(options, "options");
  const { validateStream = true } = options;
  validateBoolean(validateStream, "options.validateStream");
  const styles = [format]
    .flat()
    .filter((style) => style !== "none")
    .map(codesOf);
  if (validateStream) {
    const { stream = process.stdout } = options;
    const { isNodeStream, isWebStream } = require("internal/packages/readable-stream/utils");
    if (!isNodeStream(stream) && !isWebStream(stream))
      refuseType("stream", ["ReadableStream", "WritableStream", "Stream"], stream);
    if (!require("internal/process/stdio").streamWantsColor(stream)) return text;
  }
  return styles.reduceRight(wrap, text);
};
