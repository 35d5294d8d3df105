// From one encoding to another: atob, btoa and transcode.
"use strict";

/** @type {any} */
const { Buffer } = require("buffer");
const { NAMES, findEncoding } = require("internal/buffer/encodings");
const { toBuffer } = require("internal/buffer/input");
const { refuseType } = require("internal/validate");

/**
 * @param {string} message
 * @returns {Error}
 */
function invalidCharacter(message) {
  return new (require("internal/web/dom_exception").DOMException)(message, "InvalidCharacterError");
}

/**
 * @param {string} text
 * @returns {string}
 */
function btoa(text) {
  if (arguments.length === 0) throw require("internal/errors").missingArguments("input");
  if (/[^\0-\xff]/.test(text)) throw invalidCharacter("Invalid character");
  return Buffer.from(`${text}`, "latin1").toString("base64");
}

/**
 * @param {string} text
 * @returns {string}
 */
function atob(text) {
  if (arguments.length === 0) throw require("internal/errors").missingArguments("input");
  const packed = `${text}`.replace(/[\t\n\f\r ]/g, "");
  const digits = packed.length % 4 === 0 ? packed.replace(/==?$/, "") : packed;
  if (/[^A-Za-z0-9+/]/.test(digits)) throw invalidCharacter("Invalid character");
  if (digits.length % 4 === 1) throw invalidCharacter("The string to be decoded is not correctly encoded.");
  return Buffer.from(digits, "base64").toString("latin1");
}

/**
 * A character that the new encoding lacks becomes "?".
 * @param {Uint8Array} source
 * @param {string} from
 * @param {string} to
 * @returns {Uint8Array}
 */
function transcode(source, from, to) {
  if (source?.[Symbol.toStringTag] !== "Uint8Array") refuseType("source", ["Buffer", "Uint8Array"], source);
  const [fromName, toName] = [from, to].map((encoding) => NAMES[findEncoding(encoding) ?? NAMES.length]);
  if (![fromName, toName].every((name) => ["utf8", "utf16le", "latin1", "ascii"].includes(name))) {
    const code = "U_ILLEGAL_ARGUMENT_ERROR";
    throw Object.assign(new Error(`Unable to transcode Buffer [${code}]`), { code, errno: 1 });
  }
  const text = toBuffer(source, "source").toString(fromName);
  const lacking = { latin1: /[^\0-\xff]/gu, ascii: /[^\0-\x7f]/gu }[toName];
  return Buffer.from(lacking ? text.replace(lacking, "?") : text, toName);
}

module.exports = { atob, btoa, transcode };
