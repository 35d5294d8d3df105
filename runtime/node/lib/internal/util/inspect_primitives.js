// How util.inspect writes primitives and property keys.
"use strict";

/** @typedef {{options: any, indent: number, paint: (text: string, style: string) => string}} Place */

const LONGEST_UNBROKEN_STRING = 16;
/** @type {Record<string, string>} */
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
 * A string that is too long for its line is broken after each of its line ends.
 * @param {Place} place
 * @param {string} whole
 * @returns {string}
 */
function formatString(place, whole) {
  const { maxStringLength, breakLength, compact } = place.options;
  const text = whole.slice(0, maxStringLength);
  const room = Math.max(breakLength - place.indent - 4, LONGEST_UNBROKEN_STRING);
  const pieces = (compact !== true && text.length > room && text.match(/[^\n]*\n|[^\n]+/g)) || [text];
  const shown = pieces.map((piece) => place.paint(quote(piece), "string")).join(` +\n${" ".repeat(place.indent + 2)}`);
  return text.length < whole.length ? `${shown}... ${countOf(whole.length - text.length, "more character")}` : shown;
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
 * @param {Place} place
 * @param {any} value
 * @returns {string}
 */
function formatPrimitive(place, value) {
  const type = value === null ? "null" : typeof value;
  if (type === "string") return formatString(place, value);
  const isNumeric = type === "number" || type === "bigint";
  return place.paint(isNumeric ? formatNumeric(value, place.options.numericSeparator) : String(value), type);
}

/**
 * @param {Place} place
 * @param {string | symbol} key
 * @param {boolean} isEnumerable Other keys stand in brackets.
 * @returns {string}
 */
function formatKey(place, key, isEnumerable) {
  if (typeof key === "symbol") {
    const text = place.paint(escapeControls(key.toString()), "symbol");
    return isEnumerable ? text : `[${text}]`;
  }
  if (key === "__proto__") return "['__proto__']";
  if (!isEnumerable) return `[${escapeControls(key)}]`;
  return /^[a-zA-Z_]\w*$/.test(key) ? place.paint(key, "name") : place.paint(quote(key), "string");
}

module.exports = { countOf, formatKey, formatNumeric, formatPrimitive };
