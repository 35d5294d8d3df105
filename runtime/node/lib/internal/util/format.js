// util.format: fills the %-directives of a first string, and appends the other values.
// @ts-nocheck
"use strict";

/**
 * @param {unknown} value
 * @param {object} [options]
 * @returns {string}
 */
function show(value, options) {
  // Printing a number should not load the inspector.
  if (options === undefined && ((typeof value === "number" && value !== 0) || typeof value === "boolean"))
    return `${value}`;
  return require("internal/util/inspect").inspect(value, options);
}

/**
 * @param {number | bigint} number
 * @param {object} [options]
 * @returns {string}
 */
function showNumber(number, options) {
  return require("internal/util/inspect_primitives").formatNumeric(number, options?.numericSeparator);
}

/**
 * Whether the program, not the language, says how `value` reads as a string.
 * @param {object} value
 * @returns {boolean}
 */
function hasOwnWording(value) {
  const { functionKind } = require("native:engine");
  const isWritten = (method) => typeof method === "function" && functionKind(method) !== "native";
  return (
    isWritten(value[Symbol.toPrimitive]) || isWritten(value.toString)
  );
}

/** @type {Record<string, (value: any, options?: object) => string>} */
const DIRECTIVES = {
  s(value, options) {
    if (typeof value === "number" || typeof value === "bigint") return showNumber(value, options);
    if (typeof value !== "object" || value === null || hasOwnWording(value)) return String(value);
    return show(value, { ...options, depth: 0, colors: false, compact: 3 });
  },
  d: (value, options) =>
    showNumber(typeof value === "bigint" ? value : typeof value === "symbol" ? NaN : Number(value), options),
  i: (value, options) =>
    showNumber(typeof value === "bigint" ? value : typeof value === "symbol" ? NaN : parseInt(value), options),
  f: (value, options) => showNumber(typeof value === "symbol" ? NaN : parseFloat(value), options),
  j(value) {
    try {
      return `${JSON.stringify(value)}`;
    } catch (error) {
      if (error instanceof TypeError && /circular/i.test(error.message)) return "[Circular]";
      throw error;
    }
  },
  o: (value, options) => show(value, { ...options, showHidden: true, showProxy: true, depth: 4 }),
  O: show,
  c: () => "",
};

/**
 * @param {unknown[]} values
 * @param {object} [options] Those of util.inspect.
 * @returns {string}
 */
exports.formatValues = (values, options) => {
  const first = values[0];
  const pieces = [];
  let next = 0;
  if (typeof first === "string" && values.length > 1 && first.includes("%")) {
    next = 1;
    const fill = (directive, letter) => {
      if (letter === "%") return "%";
      return next < values.length ? DIRECTIVES[letter](values[next++], options) : directive;
    };
    pieces.push(first.replace(/%([sdifjoOc%])/g, fill));
  }
  for (; next < values.length; next++)
    pieces.push(typeof values[next] === "string" ? values[next] : show(values[next], options));
  return pieces.join(" ");
};
