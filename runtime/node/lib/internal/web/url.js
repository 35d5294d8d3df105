// URL, over the parser of the npm package whatwg-url.
"use strict";

const parser = require("internal/packages/whatwg-url");
const { exposeInterfaces } = require("internal/web/interface");
const { defineLazyExports } = require("internal/lazy");

const SHOWN = "href origin protocol username password host hostname port pathname search searchParams hash".split(" ");

/** @type {(value: unknown) => string} */
const toText = (value) => `${value}`.toWellFormed();
const searchParams = () => require("internal/web/url_search_params");

/**
 * @param {unknown} input
 * @param {unknown} [base]
 * @returns {TypeError}
 */
function invalidUrl(input, base) {
  const error = Object.assign(new TypeError("Invalid URL"), { code: "ERR_INVALID_URL", input: `${input}` });
  return base === undefined ? error : Object.assign(error, { base: `${base}` });
}

/**
 * @param {number} count How many arguments were given.
 * @param {unknown} input
 * @param {unknown} base
 * @returns {any} The parser's record, or null.
 */
function parse(count, input, base) {
  if (count === 0) throw require("internal/errors").missingArguments("url");
  const text = toText(input);
  const baseURL = base === undefined ? undefined : parser.basicURLParse(toText(base));
  return baseURL === null ? null : parser.basicURLParse(text, { baseURL });
}

class URL {
  #record;
  /** @type {any} Made when it is first wanted. */
  #params;
  #hasStaleQuery = false; // The parameters have changed. Serializing at each change would take quadratic time.

  /**
   * @param {string | URL} input
   * @param {string | URL} [base]
   */
  constructor(input, base = undefined) {
    this.#record = parse(arguments.length, input, base);
    if (this.#record === null) throw invalidUrl(input, base);
  }

  /**
   * @param {string} input
   * @param {string} [base]
   * @returns {URL | null}
   */
  static parse(input, base = undefined) {
    const record = parse(arguments.length, input, base);
    return record && new URL(parser.serializeURL(record));
  }

  /**
   * @param {string} input
   * @param {string} [base]
   * @returns {boolean}
   */
  static canParse(input, base = undefined) {
    return parse(arguments.length, input, base) !== null;
  }

  /** @returns {any} The record, with its query up to date. */
  #current() {
    if (this.#hasStaleQuery)
      this.#record.query = searchParams().serializeQuery(searchParams().listOf(this.#params).pairs) || null;
    this.#hasStaleQuery = false;
    return this.#record;
  }

  /** @returns {void} */
  #readQuery() {
    this.#hasStaleQuery = false;
    if (this.#params) searchParams().listOf(this.#params).pairs = searchParams().parseQuery(this.#record.query ?? "");
  }

  /** @returns {string} */
  toString() {
    return parser.serializeURL(this.#current());
  }

  /** @returns {string} */
  get href() {
    return parser.serializeURL(this.#current());
  }

  set href(value) {
    const [old, text] = [this.#record, toText(value)];
    this.#record = parser.basicURLParse(text) ?? old;
    if (this.#record === old) throw invalidUrl(text);
    this.#readQuery();
  }

  /** @returns {string} */
  get origin() {
    return parser.serializeURLOrigin(this.#record);
  }

  /** @returns {string} */
  get protocol() {
    return `${this.#record.scheme}:`;
  }

  set protocol(value) {
    parseInto(this.#record, "scheme start", `${toText(value)}:`);
  }

  /** @returns {string} */
  get username() {
    return this.#record.username;
  }

  set username(value) {
    setWithAuthority(this.#record, toText(value), parser.setTheUsername);
  }

  /** @returns {string} */
  get password() {
    return this.#record.password;
  }

  set password(value) {
    setWithAuthority(this.#record, toText(value), parser.setThePassword);
  }

  /** @returns {string} */
  get host() {
    const { host, port } = this.#record;
    return host === null ? "" : parser.serializeHost(host) + (port === null ? "" : `:${port}`);
  }

  set host(value) {
    parseInto(this.#record, "host", toText(value));
  }

  /** @returns {string} */
  get hostname() {
    return this.#record.host === null ? "" : parser.serializeHost(this.#record.host);
  }

  set hostname(value) {
    parseInto(this.#record, "hostname", toText(value));
  }

  /** @returns {string} */
  get port() {
    return `${this.#record.port ?? ""}`;
  }

  set port(value) {
    setWithAuthority(this.#record, toText(value), (record, text) =>
      text ? parseInto(record, "port", text) : (record.port = null),
    );
  }

  /** @returns {string} */
  get pathname() {
    return parser.serializePath(this.#record);
  }

  set pathname(value) {
    parseInto(this.#record, "path start", toText(value));
  }

  /** @returns {string} */
  get search() {
    const { query } = this.#current();
    return query ? `?${query}` : "";
  }

  set search(value) {
    setSuffix(this.#record, "query", "?", toText(value));
    this.#readQuery();
  }

  /** @returns {object} */
  get searchParams() {
    if (!this.#params) {
      this.#params = new (searchParams().URLSearchParams)();
      searchParams().listOf(this.#params).onChange = () => (this.#hasStaleQuery = true);
      this.#readQuery();
    }
    return this.#params;
  }

  /** @returns {string} */
  get hash() {
    return this.#record.fragment ? `#${this.#record.fragment}` : "";
  }

  set hash(value) {
    setSuffix(this.#record, "fragment", "#", toText(value));
  }

  /** @returns {string} */
  toJSON() {
    return parser.serializeURL(this.#current());
  }

  /**
   * @param {number | null} depth
   * @param {object} options
   * @returns {string}
   */
  [Symbol.for("nodejs.util.inspect.custom")](depth, options) {
    const { name } = this.constructor;
    if (depth !== null && depth < 0) return `${name} {}`;
    const fields = Object.fromEntries(SHOWN.map((key) => [key, Reflect.get(this, key)]));
    return `${name} ${require("internal/util/inspect").inspect(fields, options)}`;
  }
}

/**
 * Replaces the part that the parser reads in one of its states. A URL with an opaque path has neither a
 * host nor a path to set.
 * @param {any} url A record.
 * @param {string} stateOverride
 * @param {string} text
 */
function parseInto(url, stateOverride, text) {
  if (/^(?:host|path)/.test(stateOverride) && parser.hasAnOpaquePath(url)) return;
  if (stateOverride === "path start") url.path = [];
  parser.basicURLParse(text, { url, stateOverride });
}

/**
 * @param {any} record
 * @param {string} text
 * @param {(record: any, text: string) => void} set Called if the URL can have a user and a port.
 */
function setWithAuthority(record, text, set) {
  if (!parser.cannotHaveAUsernamePasswordPort(record)) set(record, text);
}

/**
 * @param {any} record
 * @param {"query" | "fragment"} part
 * @param {string} mark
 * @param {string} text
 */
function setSuffix(record, part, mark, text) {
  record[part] = text ? "" : null;
  if (text) parseInto(record, part, text[0] === mark ? text.slice(1) : text);
}

for (const name of ["parse", "canParse"]) Object.defineProperty(URL, name, { enumerable: true });
defineLazyExports(URL, "internal/web/object_urls", ["createObjectURL", "revokeObjectURL"]);

module.exports = { ...exposeInterfaces({ URL }), invalidUrl };
defineLazyExports(module.exports, "internal/web/url_search_params", ["URLSearchParams"]);
