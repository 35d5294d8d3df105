// How util.inspect writes primitives and property keys.
// @ts-nocheck
"use strict";

/** @typedef {{options: object, indentation: number, stylize: (text: string, style: string) => string}} Inspection */

const SHORTEST_SPLIT_STRING = 17;
const NAMED_ESCAPES = { "\b": "\\b", "\t": "\\t", "\n": "\\n", "\f": "\\f", "\r": "\\r", "\\": "\\\\" };
const NEEDS_ESCAPE = /[\0-\x1f\\\x7f-\x9f\ud800-\udfff]/gu;

/**
 * @param {string} character
 * @returns {string}
 */
function escapeCharacter(character) {
  const code = character.charCodeAt(0);
  if (code > 0xff) return `\\u${code.toString(16)}`;
  return NAMED_ESCAPES[character] ?? `\\x${code.toString(16).toUpperCase().padStart(2, "0")}`;
}

/**
 * @param {string} text
 * @returns {string}
 */
function escapeControls(text) {
  return text.replace(NEEDS_ESCAPE, escapeCharacter);
}

/**
 * In whichever quotes need no escaping.
 * @param {string} text
 * @returns {string}
 */
function quote(text) {
  const escaped = escapeControls(text);
  if (!text.includes("'")) return `'${escaped}'`;
  if (!text.includes('"')) return `"${escaped}"`;
  if (!text.includes("`") && !text.includes("${")) return `\`${escaped}\``;
  return `'${escaped.replaceAll("'", "\\'")}'`;
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string} "1 more item", "2 more items".
 */
function countOf(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {Inspection} inspection
 * @param {string} whole
 * @returns {string}
 */
function formatString({ options, indentation, stylize }, whole) {
  const text = whole.slice(0, options.maxStringLength);
  const trailer = text.length < whole.length ? `... ${countOf(whole.length - text.length, "more character")}` : "";
  const isLong = text.length >= SHORTEST_SPLIT_STRING && text.length > options.breakLength - indentation - 4;
  if (!isLong || options.compact === true) return stylize(quote(text), "string") + trailer;
  const lines = text.match(/[^\n]*\n|[^\n]+/g).map((line) => stylize(quote(line), "string"));
  return lines.join(` +\n${" ".repeat(indentation + 2)}`) + trailer;
}

/**
 * @param {number | bigint} number
 * @param {boolean} separated
 * @returns {string}
 */
function formatNumeric(number, separated) {
  let text = Object.is(number, -0) ? "-0" : `${number}`;
  if (separated && !text.includes("e")) {
    const [whole, fraction] = text.split(".");
    text = whole.replace(/\B(?=(\d{3})+$)/g, "_") + (fraction ? `.${fraction.replace(/\d{3}(?=\d)/g, "$&_")}` : "");
  }
  return typeof number === "bigint" ? `${text}n` : text;
}

/**
 * @param {Inspection} inspection
 * @param {unknown} value
 * @returns {string}
 */
function formatPrimitive(inspection, value) {
  const type = value === null ? "null" : typeof value;
  if (type === "string") return formatString(inspection, value);
  const isNumeric = type === "number" || type === "bigint";
  return inspection.stylize(
    isNumeric ? formatNumeric(value, inspection.options.numericSeparator) : String(value),
    type,
  );
}

/**
 * @param {Inspection} inspection
 * @param {string | symbol} key
 * @param {boolean} enumerable
 * @returns {string}
 */
function formatKey({ stylize }, key, enumerable) {
  if (typeof key === "symbol") return `[${stylize(escapeControls(key.toString()), "symbol")}]`;
  if (key === "__proto__") return "['__proto__']";
  if (!enumerable) return `[${escapeControls(key)}]`;
  return /^[a-zA-Z_]\w*$/.test(key) ? stylize(key, "name") : stylize(quote(key), "string");
}

module.exports = { countOf, formatKey, formatNumeric, formatPrimitive };
