// node:url. The standard parser loads only when a URL object is first needed.
"use strict";

const { fileUrlToPath, isUrl, pathToFileUrl } = require("internal/file_url");
const { defineLazyExports } = require("internal/lazy");
const { refuseType, validateObject, validateString } = require("internal/validate");

/**
 * @param {string} text
 * @returns {any} A URL.
 */
function parseStandard(text) {
  return new (require("internal/web/url").URL)(text);
}

/**
 * @param {any} url A string or a URL.
 * @param {{windows?: boolean}} [options]
 * @returns {string}
 */
function fileURLToPath(url, options) {
  if (!isUrl(url) && typeof url !== "string") refuseType("path", ["string", "URL"], url);
  if (options?.windows) return require("internal/windows_file_url").toPath(isUrl(url) ? url : parseStandard(url));
  if (isUrl(url)) return fileUrlToPath(url.href);
  // What import.meta.url holds needs no parsing.
  return fileUrlToPath(/^file:\/\/(?:\/[\w@+~-][\w@+~.-]*)+$/.test(url) ? url : parseStandard(url).href);
}

/**
 * The path's bytes need not be UTF-8.
 * @param {any} url A string or a URL.
 * @param {{windows?: boolean}} [options]
 * @returns {Uint8Array}
 */
function fileURLToPathBuffer(url, options) {
  if (!isUrl(url) && typeof url !== "string") refuseType("path", ["string", "URL"], url);
  // Each escape of a byte outside ASCII is escaped once more, so that it is still there afterwards.
  const path = fileURLToPath(
    `${url.href ?? parseStandard(url)}`.replace(/%(?=[89a-f][\da-f]|25)|%(?![\da-f]{2})/gi, "%25"),
    options,
  );
  return require("querystring").unescapeBuffer(path);
}

/**
 * @param {string} path
 * @param {{windows?: boolean}} [options]
 * @returns {URL}
 */
function pathToFileURL(path, options) {
  validateString(path, "path");
  return parseStandard(options?.windows ? require("internal/windows_file_url").fromPath(path) : pathToFileUrl(path));
}

/**
 * @param {string} domain
 * @returns {string} Empty if it is invalid.
 */
function domainToASCII(domain) {
  return require("internal/web/url").URL.parse(`ws://${domain}`)?.hostname ?? "";
}

/**
 * @param {string} domain
 * @returns {string}
 */
function domainToUnicode(domain) {
  return require("punycode").toUnicode(domainToASCII(domain));
}

/**
 * The options that every URL gives.
 * @type {Record<string, (url: URL) => string>}
 */
const HTTP_OPTIONS = {
  protocol: (url) => url.protocol,
  hostname: (url) => url.hostname?.replace(/^\[(.*)\]$/, "$1"),
  hash: (url) => url.hash,
  search: (url) => url.search,
  pathname: (url) => url.pathname,
  path: (url) => [url.pathname, url.search].join(""),
  href: (url) => url.href,
};

/**
 * @param {URL} url
 * @returns {object} As http.request takes them.
 */
function urlToHttpOptions(url) {
  validateObject(url, "url");
  /** @type {Record<string, unknown>} */
  const options = Object.assign(Object.create(null), url); // A program may have put options of its own on the URL.
  for (const [name, read] of Object.entries(HTTP_OPTIONS)) options[name] = read(url);
  if (url.port !== "") options.port = Number(url.port);
  const credentials = [url.username, url.password];
  if (credentials.some(Boolean)) options.auth = credentials.map(decodeURIComponent).join(":");
  return options;
}

/**
 * @param {any} url A URL, the result of `parse` or a string.
 * @param {{auth?: boolean, fragment?: boolean, search?: boolean, unicode?: boolean}} [options]
 * @returns {string}
 */
function format(url, options) {
  if (url?.[Symbol.toStringTag] !== "URL") return require("internal/legacy_url").format(url);
  if (options) validateObject(options, "options");
  const { auth = true, fragment = true, search = true, unicode = false } = options || {};
  const copy = parseStandard(url.href);
  if (!auth) Object.assign(copy, { username: "", password: "" });
  if (!fragment) copy.hash = "";
  if (!search) copy.search = "";
  return unicode ? copy.href.replace(copy.hostname, domainToUnicode) : copy.href;
}

module.exports = {
  domainToASCII,
  domainToUnicode,
  fileURLToPath,
  fileURLToPathBuffer,
  format,
  pathToFileURL,
  urlToHttpOptions,
};
defineLazyExports(module.exports, "internal/web/url", ["URL", "URLSearchParams"]);
defineLazyExports(module.exports, "internal/web/url_pattern", ["URLPattern"]);
defineLazyExports(module.exports, "internal/legacy_url", ["Url", "parse", "resolve", "resolveObject"]);
