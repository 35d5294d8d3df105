// util.MIMEType and util.MIMEParams, by the WHATWG MIME Sniffing Standard.
"use strict";

const { codedError } = require("internal/errors");

const NOT_TOKEN = /[^!#$%&'*+\-.^_`|~A-Za-z0-9]/;
const NOT_QUOTABLE = /[^\t -~\x80-\xff]/;
// After a semicolon: a name, and then a quoted value with whatever trails it, or a bare one.
const PARAMETER = /;[\t\n\r ]*([^;=]*)(?:=(?:"((?:[^"\\]|\\[^]?)*)"?[^;]*|([^;]*)))?/g;

/**
 * @param {string} text
 * @returns {string}
 */
function trimEnd(text) {
  let end = text.length;
  while (end > 0 && "\t\n\r ".includes(text[end - 1])) end--;
  return text.slice(0, end);
}

/**
 * @param {string} text
 * @param {RegExp} forbidden
 * @param {string} role
 * @param {string} [whole] The text to quote in an error.
 * @returns {string}
 */
function check(text, forbidden, role, whole = text) {
  const at = text.search(forbidden);
  if (at < 0 && (text !== "" || forbidden === NOT_QUOTABLE)) return text;
  const message = `The MIME syntax for a ${role} in "${whole}" is invalid${at < 0 ? "" : ` at ${at}`}`;
  throw codedError(TypeError, "ERR_INVALID_MIME_SYNTAX", message);
}

class MIMEParams {
  /** @type {Map<string, string>} */
  #values = new Map();

  /** @param {string} name */
  delete(name) {
    this.#values.delete(`${name}`.toLowerCase());
  }

  /**
   * @param {string} name
   * @returns {string | null}
   */
  get(name) {
    return this.#values.get(`${name}`.toLowerCase()) ?? null;
  }

  /**
   * @param {string} name
   * @returns {boolean}
   */
  has(name) {
    return this.#values.has(`${name}`.toLowerCase());
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    const key = check(`${name}`, NOT_TOKEN, "parameter name").toLowerCase();
    this.#values.set(key, check(`${value}`, NOT_QUOTABLE, "parameter value"));
  }

  /** @returns {IterableIterator<[string, string]>} */
  entries() {
    return this.#values.entries();
  }

  /** @returns {IterableIterator<string>} */
  keys() {
    return this.#values.keys();
  }

  /** @returns {IterableIterator<string>} */
  values() {
    return this.#values.values();
  }

  /** @returns {IterableIterator<[string, string]>} */
  [Symbol.iterator]() {
    return this.#values.entries();
  }

  /** @returns {string} */
  toString() {
    /** @param {string} value */
    const quote = (value) => (value === "" || NOT_TOKEN.test(value) ? `"${value.replace(/["\\]/g, "\\$&")}"` : value);
    return Array.from(this.#values, ([name, value]) => `${name}=${quote(value)}`).join(";");
  }

  /** @returns {string} */
  toJSON() {
    return this.toString();
  }
}

class MIMEType {
  #type;
  #subtype;
  #params = new MIMEParams();

  /** @param {string} input */
  constructor(input) {
    const whole = `${input}`;
    const [, type = "", subtype = "", rest = ""] = /^[\t\n\r ]*([^/]*)\/([^;]*)(.*)/s.exec(trimEnd(whole)) ?? [];
    this.#type = check(type, NOT_TOKEN, "type", whole).toLowerCase();
    this.#subtype = check(trimEnd(subtype), NOT_TOKEN, "subtype", whole).toLowerCase();
    for (const [, name, quoted, bare = ""] of rest.matchAll(PARAMETER)) {
      const value = quoted?.replace(/\\([^])/g, "$1") ?? (trimEnd(bare) || undefined);
      const isValid = name !== "" && value !== undefined && !NOT_TOKEN.test(name) && !NOT_QUOTABLE.test(value);
      if (isValid && !this.#params.has(name)) this.#params.set(name, value);
    }
  }

  /** @returns {string} */
  get type() {
    return this.#type;
  }

  /** @param {string} type */
  set type(type) {
    this.#type = check(`${type}`, NOT_TOKEN, "type").toLowerCase();
  }

  /** @returns {string} */
  get subtype() {
    return this.#subtype;
  }

  /** @param {string} subtype */
  set subtype(subtype) {
    this.#subtype = check(`${subtype}`, NOT_TOKEN, "subtype").toLowerCase();
  }

  /** @returns {string} */
  get essence() {
    return `${this.#type}/${this.#subtype}`;
  }

  /** @returns {MIMEParams} */
  get params() {
    return this.#params;
  }

  /** @returns {string} */
  toString() {
    return [this.essence, this.#params.toString()].filter(Boolean).join(";");
  }

  /** @returns {string} */
  toJSON() {
    return this.toString();
  }
}

module.exports = { MIMEParams, MIMEType };
