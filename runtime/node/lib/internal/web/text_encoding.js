// TextEncoder and TextDecoder. Whole UTF-8 texts take a short way; all else goes through ICU.
// @ts-nocheck
"use strict";

const native = require("native:encoding");
const { classOf } = require("native:engine");
const { refuseType, validateString } = require("internal/validate");

const UTF8 = 0;
// Labels that mean something else on the web than they do to ICU.
const WEB_MEANINGS = { "us-ascii": "windows-1252", "iso-8859-1": "windows-1252", "utf-16": "utf-16le", gb2312: "gbk" };

class TextEncoder {
  /** @returns {string} */
  get encoding() {
    return "utf-8";
  }

  /**
   * @param {string} [input]
   * @returns {Uint8Array}
   */
  encode(input = "") {
    const text = `${input}`;
    const bytes = new Uint8Array(native.byteLength(text, UTF8));
    native.encodeInto(text, UTF8, bytes, 0, bytes.length);
    return bytes;
  }

  /**
   * @param {string} text
   * @param {Uint8Array} bytes
   * @returns {{read: number, written: number}}
   */
  encodeInto(text, bytes) {
    validateString(text, "src");
    if (bytes?.[Symbol.toStringTag] !== "Uint8Array") refuseType("dest", "Uint8Array", bytes);
    const written = native.encodeInto(text, UTF8, bytes, 0, bytes.length);
    return { read: native.decode(bytes, UTF8, 0, written).length, written };
  }
}

/**
 * @param {string} label
 * @param {boolean} isFatal
 * @returns {[object, string]} A converter and its name.
 */
function openConverter(label, isFatal) {
  const [converter, name] = require("native:converter").open(label, isFatal) ?? [];
  if (!converter)
    throw require("internal/errors").codedError(
      RangeError,
      "ERR_ENCODING_NOT_SUPPORTED",
      `The "${label}" encoding is not supported`,
    );
  const meaning = WEB_MEANINGS[name.toLowerCase()];
  return meaning ? openConverter(meaning, isFatal) : [converter, name.toLowerCase()];
}

class TextDecoder {
  #converter;
  #isAtStart = true;

  /**
   * @param {string} [label]
   * @param {{fatal?: boolean, ignoreBOM?: boolean}} [options]
   */
  constructor(label = "utf-8", options = undefined) {
    let encoding = "utf-8";
    const fatal = Boolean(options?.fatal);
    if (fatal || !/^utf-?8$/i.test(label)) [this.#converter, encoding] = openConverter(`${label}`.trim(), fatal);
    for (const [key, value] of Object.entries({ encoding, fatal, ignoreBOM: Boolean(options?.ignoreBOM) })) {
      Object.defineProperty(this, key, { value, enumerable: true });
    }
  }

  /**
   * @param {ArrayBufferView | ArrayBuffer} [input]
   * @param {{stream?: boolean}} [options]
   * @returns {string}
   */
  decode(input = new Uint8Array(0), options = undefined) {
    if (!ArrayBuffer.isView(input) && !classOf(input).endsWith("ArrayBuffer")) {
      refuseType("input", ["SharedArrayBuffer", "ArrayBuffer", "ArrayBufferView"], input);
    }
    const isLast = !options?.stream;
    if (!isLast) this.#converter ??= openConverter(this.encoding, false)[0];
    const text = this.#converter
      ? require("native:converter").decode(this.#converter, input, isLast)
      : native.decode(input, UTF8, 0, Infinity);
    const dropsMark = this.#isAtStart && !this.ignoreBOM && text?.[0] === "\ufeff";
    this.#isAtStart = isLast || text === undefined || (this.#isAtStart && text === "");
    if (text !== undefined) return dropsMark ? text.slice(1) : text;
    const message = `The encoded data was not valid for encoding ${this.encoding}`;
    throw require("internal/errors").codedError(TypeError, "ERR_ENCODING_INVALID_ENCODED_DATA", message);
  }
}

module.exports = require("internal/web/interface").exposeInterfaces({ TextDecoder, TextEncoder });
