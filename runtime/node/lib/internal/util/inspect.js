// util.inspect and its options. inspect_place.js walks the value.
"use strict";

const { Place } = require("internal/util/inspect_place");
const { defineLazyExports } = require("internal/lazy");

/** @type {Record<string, any>} */
const defaultOptions = Object.seal({
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
});

/** @type {(text: string, style: string) => string} */
const plain = (text) => text;

/**
 * @param {string} text
 * @param {string} style
 * @returns {string}
 */
function colored(text, style) {
  const { colors, styles } = /** @type {any} */ (inspect);
  const codes = colors[styles[style]];
  return codes === undefined ? text : `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m`;
}

/**
 * @param {unknown} value
 * @param {any} [given] The options, or showHidden in the old form.
 * @param {...unknown} positional In the old form: depth and colors.
 * @returns {string}
 */
function inspect(value, given, ...positional) {
  /** @type {any} */
  const options = { stylize: plain, ...defaultOptions };
  if (positional[0] !== undefined) options.depth = positional[0];
  if (positional[1] !== undefined) options.colors = positional[1];
  Object.assign(options, typeof given === "boolean" ? { showHidden: given } : given);
  options.maxArrayLength ??= Infinity;
  options.maxStringLength ??= Infinity;
  if (options.colors) options.stylize = colored;
  return Place.outermost(options, inspect).show(value);
}

inspect.custom = Symbol.for("nodejs.util.inspect.custom");
defineLazyExports(inspect, "internal/util/colors", ["colors", "styles"]);
Object.defineProperty(inspect, "defaultOptions", {
  get: () => defaultOptions,
  set(options) {
    require("internal/validate").validateObject(options, "options");
    for (const key in defaultOptions) if (key in options) defaultOptions[key] = options[key];
  },
});

exports.inspect = inspect;
