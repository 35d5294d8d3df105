// TextEncoder and TextDecoder. Whole UTF-8 texts take a short way; all else goes through ICU.
"use strict";

const native = require("native:encoding");
const { classOf } = require("native:engine");
const { exposeInterfaces, showInInspect } = require("internal/web/interface");
const { refuseType, validateString } = require("internal/validate");

const UTF8 = 0;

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

showInInspect(TextEncoder, ["encoding"]);

/**
 * @param {unknown} options
 * @returns {any}
 */
function readOptions(options) {
  const isAbsent = options === undefined || options === null;
  if (!isAbsent && Object(options) !== options) refuseType("options", "object", options);
  return options;
}

class TextDecoder {
  /** @type {((bytes: any, isLast: boolean) => string | undefined) | undefined} */
  #convert;
  #isAtStart = true;
  #encoding = "utf-8";
  #fatal;
  #ignoreBOM;

  /**
   * @param {string} [label]
   * @param {{fatal?: boolean, ignoreBOM?: boolean}} [options]
   */
  constructor(label = "utf-8", options = undefined) {
    const text = `${label}`;
    this.#fatal = Boolean(readOptions(options)?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
    if (text !== "utf-8" && text !== "utf8") this.#encoding = require("internal/web/encodings").encodingOf(text);
  }

  /** @returns {string} */
  get encoding() {
    return this.#encoding;
  }

  /** @returns {boolean} */
  get fatal() {
    return this.#fatal;
  }

  /** @returns {boolean} */
  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  /**
   * @param {any} input
   * @param {boolean} isLast
   * @returns {string | undefined} Undefined if a fatal decoder refuses the bytes.
   */
  #toText(input, isLast) {
    if (isLast && this.#encoding === "utf-8" && !this.#convert) {
      const text = native.decode(input, UTF8, 0, Infinity);
      if (!this.#fatal || !text.includes("\ufffd")) return text;
    }
    const convert = (this.#convert ??= require("internal/web/encodings").openConverter(this.#encoding, this.#fatal));
    return convert(input, isLast);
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
    const isLast = !readOptions(options)?.stream;
    const text = this.#toText(input, isLast);
    const dropsMark = this.#isAtStart && !this.#ignoreBOM && text?.[0] === "\ufeff" && this.#encoding.startsWith("utf");
    this.#isAtStart = isLast || text === undefined || (this.#isAtStart && text === "");
    if (text !== undefined) return dropsMark ? text.slice(1) : text;
    const message = `The encoded data was not valid for encoding ${this.#encoding}`;
    throw require("internal/errors").codedError(TypeError, "ERR_ENCODING_INVALID_ENCODED_DATA", message);
  }
}
showInInspect(TextDecoder, ["encoding", "fatal", "ignoreBOM"]);

module.exports = exposeInterfaces({ TextDecoder, TextEncoder });
