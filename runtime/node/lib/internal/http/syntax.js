// What a header may hold.
"use strict";

const { codedError, invalidArgValue } = require("internal/errors");

const TOKEN = /^[\w^`!#$%&'*+.|~-]+$/;
const FORBIDDEN_IN_VALUE = /[^\t\x20-\x7e\x80-\xff]/;
const LINK = /^<[^>\r\n]*>(?:\s*;\s*[^;"\s=]+(?:=(?:"[^"\r\n]*"|[^;"\s]*))?)*$/;

/** @type {(text: any) => boolean} */
const isToken = (text) => TOKEN.test(text);
/** @type {(text: any) => boolean} */
const hasInvalidCharacter = (text) => FORBIDDEN_IN_VALUE.test(text);

/**
 * @param {unknown} name
 * @param {string} [label]
 */
function validateHeaderName(name, label) {
  if (typeof name === "string" && TOKEN.test(name)) return;
  const message = `${label || "Header name"} must be a valid HTTP token ["${String(name)}"]`;
  throw codedError(TypeError, "ERR_INVALID_HTTP_TOKEN", message);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function validateHeaderValue(name, value) {
  if (value === undefined)
    throw codedError(TypeError, "ERR_HTTP_INVALID_HEADER_VALUE", `Invalid value "undefined" for header "${name}"`);
  validateCharacters(value, "header content", name);
}

/**
 * @param {unknown} value
 * @param {string} place
 * @param {string} [name]
 */
function validateCharacters(value, place, name) {
  if (!hasInvalidCharacter(value)) return;
  const field = name === undefined ? "" : ` ["${name}"]`;
  throw codedError(TypeError, "ERR_INVALID_CHAR", `Invalid character in ${place}${field}`);
}

/**
 * @param {unknown} links One or several, as early hints give them.
 * @returns {string} The value of a Link header.
 */
function joinLinks(links) {
  const list = Array.isArray(links) ? links : [links];
  if (list.every((link) => typeof link === "string" && LINK.test(link) && !hasInvalidCharacter(link)))
    return list.join(", ");
  throw invalidArgValue("hints", links, 'must be an array or string of format "</styles.css>; rel=preload; as=style"');
}

let date = { second: 0, text: "" };

/** @returns {string} The value of a Date header. */
function currentDate() {
  const second = Math.floor(Date.now() / 1000);
  if (second !== date.second) date = { second, text: new Date(second * 1000).toUTCString() };
  return date.text;
}

module.exports = {
  currentDate,
  hasInvalidCharacter,
  isToken,
  joinLinks,
  validateCharacters,
  validateHeaderName,
  validateHeaderValue,
};
