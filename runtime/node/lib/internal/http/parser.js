// HTTPParser: calls a function for each thing that native:http finds. Packages that mock the network use it directly.
"use strict";

const native = require("native:http");
const { flagValues, hasFlag } = require("internal/flags");

// bindings/http.c has the same numbers.
const FOUND = { NOTHING: 0, START: 1, HEAD: 2, BODY: 3, END: 4, UPGRADE: 5, ERROR: 6 };
const VERDICT = { AS_SENT: 0, NO_BODY: 1, UPGRADE: 2, NO_UPGRADE: 3 };

const [ON_BEGIN, ON_TRAILERS, ON_HEAD, ON_BODY, ON_END] = [0, 1, 2, 3, 4];
const maxHeaderSize = Number(flagValues("--max-http-header-size").at(-1)) || 16 * 1024;
/** @type {string[]} */
const methods = native.methods;
let hasWarnedOfLeniency = false;

/** @returns {boolean} Whether the command line asks for the lenient parser. */
function isLenient() {
  const isAsked = hasFlag("--insecure-http-parser");
  if (isAsked && !hasWarnedOfLeniency) process.emitWarning("Using insecure HTTP parsing");
  hasWarnedOfLeniency ||= isAsked;
  return isAsked;
}

/**
 * @param {{httpValidation?: unknown, insecureHTTPParser?: boolean}} options Of a server or a request.
 * @returns {boolean | undefined} Whether they ask for lenient parsing. Undefined leaves it to the command line.
 */
function leniencyOf({ httpValidation: level, insecureHTTPParser }) {
  if (level === undefined) return insecureHTTPParser;
  const { refuseValue } = require("internal/validate");
  if (insecureHTTPParser !== undefined) {
    refuseValue("options.httpValidation", level, "cannot be used together with options.insecureHTTPParser");
  }
  if (level === "relaxed") throw require("internal/errors").notSupported('The httpValidation level "relaxed"');
  if (level !== "strict" && level !== "insecure") {
    refuseValue("options.httpValidation", level, "must be one of: 'strict', 'relaxed', 'insecure'");
  }
  return level === "insecure";
}

class HTTPParser {
  static REQUEST = 1;
  static RESPONSE = 2;
  static kOnMessageBegin = ON_BEGIN;
  static kOnHeaders = ON_TRAILERS;
  static kOnHeadersComplete = ON_HEAD;
  static kOnBody = ON_BODY;
  static kOnMessageComplete = ON_END;
  static kLenientNone = 0;
  static kLenientAll = 1023;

  /** @type {object | null} */
  #handle = null;

  /**
   * @param {number} type
   * @param {object} [_resource]
   * @param {number} [largestHead]
   * @param {number} [leniency]
   */
  initialize(type, _resource, largestHead, leniency) {
    this.#handle = native.create(type === HTTPParser.REQUEST, largestHead || maxHeaderSize, Boolean(leniency));
  }

  /**
   * @param {Buffer} bytes
   * @param {number} [start]
   * @param {number} [length]
   * @returns {number | Error} How many bytes it took: fewer than all if another protocol follows.
   */
  execute(bytes, start = 0, length = bytes.length - start) {
    return this.#run(length === bytes.length ? bytes : bytes.subarray(start, start + length));
  }

  /** @returns {Error | undefined} An error if the connection has ended in the middle of a message. */
  finish() {
    const outcome = this.#run(undefined);
    return typeof outcome === "number" ? undefined : outcome;
  }

  /** Also stops an `execute` that is under way. */
  close() {
    this.#handle = null;
  }

  /** The same as `close`. */
  free() {
    this.#handle = null;
  }

  /**
   * @param {Buffer | undefined} bytes
   * @returns {number | Error}
   */
  #run(bytes) {
    const handle = this.#handle;
    const listeners = /** @type {any} */ (this);
    let position = 0;
    while (handle !== null && handle === this.#handle) {
      const found = native.advance(handle, bytes, position);
      const finding = found[0];
      position = found[1];
      if (finding === FOUND.START) {
        listeners[ON_BEGIN]?.();
      } else if (finding === FOUND.HEAD) {
        native.decide(handle, Number(this.#reportHead(found)));
      } else if (finding === FOUND.BODY) {
        listeners[ON_BODY]?.(bytes?.subarray(found[2], found[3]));
      } else if (finding === FOUND.END) {
        if (found[2].length > 0) listeners[ON_TRAILERS]?.(found[2], "");
        listeners[ON_END]?.();
      } else if (finding === FOUND.ERROR) {
        return Object.assign(new Error("Parse Error"), { bytesParsed: position, code: found[2], reason: found[3] });
      } else {
        break;
      }
    }
    return position;
  }

  /**
   * @param {any[]} found
   * @returns {unknown} A verdict.
   */
  #reportHead([, , headers, text, subject, major, minor, upgrade, keepsAlive]) {
    const parser = /** @type {any} */ (this);
    if (typeof subject === "number")
      return parser[ON_HEAD]?.(major, minor, headers, undefined, undefined, subject, text, upgrade, keepsAlive);
    const method = methods.indexOf(subject);
    return parser[ON_HEAD]?.(major, minor, headers, method, text, undefined, undefined, upgrade, keepsAlive);
  }
}

module.exports = { FOUND, HTTPParser, VERDICT, isLenient, leniencyOf, maxHeaderSize, methods };
