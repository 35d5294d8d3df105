// The old, forgiving url.parse, url.format and url.resolve, on which express and many others rest.
// @ts-nocheck
"use strict";

const querystring = require("querystring");
const { warnOnce, warnOutsidePackages } = require("internal/deprecated_call");
const { refuseType, validateString } = require("internal/validate");

const FIELDS = [
  "protocol",
  "slashes",
  "auth",
  "host",
  "port",
  "hostname",
  "hash",
  "search",
  "query",
  "pathname",
  "path",
  "href",
];
const LONGEST_HOSTNAME = 255;
const SLASHED_PROTOCOL = /^(?:https?|ftp|gopher|file|wss?):$/;

/** @constructor */
function Url() {
  for (const field of FIELDS) this[field] = null;
}

/**
 * @param {string} character
 * @returns {string}
 */
function percentEncode(character) {
  return `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
}

/**
 * @param {string} text
 * @returns {string} Without spaces and control characters at either end.
 */
function trim(text) {
  /** @param {number} index */
  const isBlank = (index) => text[index] <= " " || text[index] === "\u00a0" || text[index] === "\ufeff";
  let [start, end] = [0, text.length];
  while (start < end && isBlank(start)) start++;
  while (start < end && isBlank(end - 1)) end--;
  return text.slice(start, end);
}

/**
 * Takes the user, host and port off the front of `text`.
 * @param {Url} url
 * @param {string} text
 * @param {string} input
 * @returns {string} The rest.
 */
function parseAuthority(url, text, input) {
  text = text.replace(/^[^/?#]*/, (authority) => authority.replace(/[\t\n\r]/g, ""));
  const at = /^[^/?#]*@/.exec(text)?.[0] ?? "";
  if (at) url.auth = decodeURIComponent(at.slice(0, -1));
  const [host] = /^[^/?# "%';<>\\^`{|}]*/.exec(text.slice(at.length));
  let rest = text.slice(at.length + host.length);
  const [, name, port] = /^(.*?)(?::(\d*))?$/.exec(host);
  const isIpv6 = /^\[.*\]$/.test(name);
  // A colon that starts no port starts the path.
  const [plain, ...stray] = isIpv6 ? [name] : name.split(":");
  if (stray.length > 0) {
    warnOnce("DEP0170", `The URL ${input} is invalid. Future versions of Node.js will throw an error.`);
    rest = `/:${stray.join(":")}${rest}`;
  }
  const isTooLong = plain.length > LONGEST_HOSTNAME;
  const hostname = isTooLong
    ? ""
    : /[^\0-\x7f]/.test(plain)
      ? require("url").domainToASCII(plain)
      : plain.toLowerCase();
  if ((plain !== "" && hostname === "" && !isTooLong) || hostname.includes("\0") || (!isIpv6 && /[[\]]/.test(hostname)))
    throw require("internal/web/url").invalidUrl(input);
  url.port = port || null;
  url.host = port ? `${hostname}:${port}` : hostname;
  url.hostname = isIpv6 ? hostname.slice(1, -1) : hostname;
  return isIpv6 && rest[0] !== "/" ? `/${rest}` : rest;
}

Object.assign(Url.prototype, {
  /**
   * @param {string} input
   * @param {boolean} [parsesQuery]
   * @param {boolean} [slashesDenoteHost]
   * @returns {this}
   */
  parse(input, parsesQuery, slashesDenoteHost) {
    validateString(input, "url");
    let rest = trim(input).replace(/^[^?#]*/, (start) => start.replaceAll("\\", "/"));
    const protocol = /^[a-z\d.+-]+:/i.exec(rest)?.[0].toLowerCase();
    if (protocol) [this.protocol, rest] = [protocol, rest.slice(protocol.length)];
    const isScript = protocol === "javascript:";
    if (!isScript && rest.startsWith("//") && (protocol || slashesDenoteHost || /^\/\/[^@/]+@[^@/]/.test(rest))) {
      [this.slashes, rest] = [true, rest.slice(2)];
    }
    if (!isScript && (this.slashes || (protocol && !SLASHED_PROTOCOL.test(protocol))))
      rest = parseAuthority(this, rest, input);
    // Node leaves the usual target of a request as it is.
    const isRequestTarget = !protocol && !slashesDenoteHost && /^\/[^\s#@]*$/.test(rest) && !this.slashes;
    if (!isScript && !isRequestTarget) rest = rest.replace(/[\t\n\r "'<>\\^`{|}]/g, percentEncode);

    const [, pathname, search = null, hash = null] = /^([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(rest);
    const query = search?.slice(1) ?? null;
    Object.assign(this, { hash, search, query: parsesQuery ? querystring.parse(query) : query });
    this.pathname = pathname || (this.hostname && SLASHED_PROTOCOL.test(protocol) ? "/" : null);
    if (this.pathname || search) this.path = (this.pathname ?? "") + (search ?? "");
    this.href = this.format();
    return this;
  },

  /** @returns {string} */
  format() {
    const prefixed = (prefix, text) => (!text || text[0] === prefix ? text || "" : prefix + text);
    const protocol = this.protocol ? this.protocol.replace(/:?$/, ":") : "";
    const hostname = this.hostname?.includes(":") && this.hostname[0] !== "[" ? `[${this.hostname}]` : this.hostname;
    let host = this.host || (hostname ? hostname + (this.port ? `:${this.port}` : "") : "");
    if (host && this.auth) host = `${encodeURIComponent(this.auth).replaceAll("%3A", ":")}@${host}`;
    let pathname = (this.pathname || "").replace(/[#?]/g, percentEncode);
    if (this.slashes || (host && SLASHED_PROTOCOL.test(protocol)))
      [host, pathname] = [`//${host}`, prefixed("/", pathname)];
    else if (protocol === "file:") host = "//";
    const search = this.search || prefixed("?", querystring.stringify(this.query));
    return protocol + host + pathname + prefixed("?", search).replaceAll("#", "%23") + prefixed("#", this.hash);
  },

  /**
   * @param {string} relative
   * @returns {string}
   */
  resolve(relative) {
    return this.resolveObject(relative).format();
  },

  /**
   * By RFC 3986, section 5.2.
   * @param {string | Url} given
   * @returns {Url}
   */
  resolveObject(given) {
    const relative = parse(given, false, true);
    if (relative.protocol && relative.protocol !== this.protocol) return withHost(relative, this);
    if (this.protocol && !SLASHED_PROTOCOL.test(this.protocol) && !this.slashes && !relative.slashes)
      return resolveOpaque(this, relative);
    if (relative.protocol && relative.host !== null) return keepingUser(relative, this);
    const target = { ...this, query: null, hash: relative.hash };
    if (relative.host !== null)
      Object.assign(target, relative, { protocol: this.protocol, pathname: relative.pathname ?? "" });
    if (relative.pathname || relative.search) target.search = relative.search;
    if (relative.pathname) {
      const folder =
        relative.pathname[0] === "/" ? "" : (this.pathname ?? (this.host ? "/" : "")).replace(/[^/]*$/, "");
      target.pathname = withoutDotSegments(folder + relative.pathname);
    }
    const resolved = parse(format(target), false, true);
    return this.host === null && relative.host === null && resolved.host === ""
      ? Object.assign(resolved, { slashes: null, host: null, hostname: null })
      : resolved;
  },
});

/**
 * @param {Url} url
 * @param {Url} base
 * @returns {Url} On the base's own host, it has the base's user unless it names one.
 */
function keepingUser(url, base) {
  return url.auth || !base.auth || url.host !== base.host
    ? url
    : parse(format({ ...url, auth: base.auth }), false, true);
}

/**
 * A protocol that needs a host takes the first segment of the path for one.
 * @param {Url} url
 * @param {Url} base
 * @returns {Url}
 */
function withHost(url, base) {
  if (url.host !== null || url.protocol === "file:" || !SLASHED_PROTOCOL.test(url.protocol)) return url;
  const path = (url.pathname ?? "").replace(/^\/+/, "") || "/";
  return parse(`${url.protocol}${base.slashes ? "//" : ""}${path}${url.search ?? ""}${url.hash ?? ""}`, false, true);
}

/**
 * In a URL such as `mailto:a@b`, what was parsed as the user and the host is only the start of the path.
 * @param {Url} base
 * @param {Url} relative
 * @returns {Url}
 */
function resolveOpaque(base, relative) {
  /** @param {Url} url */
  const pathOf = ({ auth, host, pathname }) => `${auth ? `${auth}@` : ""}${host ?? ""}${pathname ?? ""}`;
  const [start, step] = [pathOf(base), pathOf(relative)];
  const folder = step[0] === "/" || relative.protocol ? "" : start.replace(/[^/]*$/, "");
  const isRooted = (folder + step)[0] === "/";
  const path = step
    ? withoutDotSegments(isRooted ? folder + step : `/${folder}${step}`).slice(isRooted ? 0 : 1)
    : start;
  const search = step || relative.search ? relative.search : base.search;
  return parse(`${base.protocol}${path}${search ?? ""}${relative.hash ?? ""}`, false, true);
}

/**
 * @param {string} pathname
 * @returns {string}
 */
function withoutDotSegments(pathname) {
  const isRooted = pathname[0] === "/";
  const segments = pathname.split("/").slice(isRooted ? 1 : 0);
  const kept = [];
  for (const segment of segments) {
    if (segment === ".." && (isRooted || (kept.length > 0 && kept.at(-1) !== ".."))) kept.pop();
    else if (segment !== ".") kept.push(segment);
  }
  if (/^\.\.?$/.test(segments.at(-1))) kept.push("");
  return (isRooted ? "/" : "") + kept.join("/");
}

/**
 * @param {string | Url} input
 * @param {boolean} [parsesQuery]
 * @param {boolean} [slashesDenoteHost]
 * @returns {Url}
 */
function parse(input, parsesQuery, slashesDenoteHost) {
  return input instanceof Url ? input : new Url().parse(input, parsesQuery, slashesDenoteHost);
}

/**
 * @param {string | object} url
 * @returns {string}
 */
function format(url) {
  if (typeof url === "string") return parse(url).format();
  if (typeof url !== "object" || url === null) refuseType("urlObject", ["Object", "string"], url);
  return Url.prototype.format.call(url);
}

module.exports = {
  Url,
  format,
  /** @type {typeof parse} */
  parse(input, parsesQuery, slashesDenoteHost) {
    warnOutsidePackages(
      "DEP0169",
      "`url.parse()` behavior is not standardized and prone to errors that have security implications. " +
        "Use the WHATWG URL API instead. CVEs are not issued for `url.parse()` vulnerabilities.",
    );
    return parse(input, parsesQuery, slashesDenoteHost);
  },
  resolve: (base, relative) => parse(base, false, true).resolve(relative),
  resolveObject: (base, relative) => (base ? parse(base, false, true).resolveObject(relative) : relative),
};
