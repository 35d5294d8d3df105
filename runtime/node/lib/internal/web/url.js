// URL and URLSearchParams: those of the package whatwg-url, with Node's error code and Node's way of printing.
// @ts-nocheck
"use strict";

const { URL: StandardUrl, URLSearchParams } = require("internal/packages/whatwg-url");
const { showInInspect } = require("internal/web/interface");
const { defineHidden } = require("internal/lazy");

/**
 * @param {unknown} input
 * @param {unknown} [base]
 * @returns {TypeError}
 */
function invalidUrl(input, base) {
  const error = Object.assign(new TypeError("Invalid URL"), { code: "ERR_INVALID_URL", input: `${input}` });
  return base === undefined ? error : Object.assign(error, { base: `${base}` });
}

class URL extends StandardUrl {
  /**
   * @param {string | URL} input
   * @param {string | URL} [base]
   */
  constructor(input, base) {
    if (arguments.length === 0) throw require("internal/errors").missingArguments("url");
    const texts = base === undefined ? [`${input}`] : [`${input}`, `${base}`];
    try {
      super(...texts);
    } catch {
      throw invalidUrl(...texts);
    }
  }

  /**
   * @param {string} input
   * @param {string} [base]
   * @returns {URL | null}
   */
  static parse(input, base) {
    return URL.canParse(input, base) ? new URL(input, base) : null;
  }
}

showInInspect(URL, [
  "href",
  "origin",
  "protocol",
  "username",
  "password",
  "host",
  "hostname",
  "port",
  "pathname",
  "search",
  "searchParams",
  "hash",
]);
defineHidden(URLSearchParams.prototype, Symbol.for("nodejs.util.inspect.custom"), function (_depth, options, inspect) {
  const pairs = Array.from(this, (pair) => pair.map((text) => inspect(text, options)).join(" => "));
  return `URLSearchParams {${pairs.length > 0 ? ` ${pairs.join(", ")} ` : ""}}`;
});

require("internal/lazy").defineLazyExports(URL, "internal/web/object_urls", ["createObjectURL", "revokeObjectURL"]);

module.exports = { URL, URLSearchParams, invalidUrl };
