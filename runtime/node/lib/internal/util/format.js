// util.format: fills the %-directives of a first string, and appends the other values.
"use strict";

/**
 * @param {unknown} value
 * @param {object} [options]
 * @returns {string}
 */
function show(value, options) {
  // Printing a small number should not load the inspector. A larger one may need separators.
  const isSimple = typeof value === "boolean" || (Number.isInteger(value) && Number(value) > 0 && Number(value) < 1000);
  if (options === undefined && isSimple) return `${value}`;
  return require("internal/util/inspect").inspect(value, options);
}

/**
 * @param {number | bigint} number
 * @param {any} [options]
 * @returns {string}
 */
function showNumber(number, options) {
  const isSeparated =
    options?.numericSeparator ?? require("internal/util/inspect").inspect.defaultOptions.numericSeparator;
  return require("internal/util/inspect_primitives").formatNumeric(number, isSeparated);
}

/**
 * Whether the program, not the language, says how `value` reads as a string.
 * @param {any} value
 * @returns {boolean}
 */
function hasOwnWording(value) {
  const { functionKind, proxyDetails } = require("native:engine");
  const target = proxyDetails(value)?.[0];
  if (target !== undefined) return target !== null && hasOwnWording(target);
  return [Symbol.toPrimitive, "toString"].some((key) => {
    const method = value[key];
    return typeof method === "function" && (Object.hasOwn(value, key) || functionKind(method) !== "native");
  });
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
    /** @type {(directive: string, letter: string) => string} */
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
