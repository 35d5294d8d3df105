// node:url. The standard parser loads only when a URL object is first needed.
// @ts-nocheck
"use strict";

const { fileUrlToPath, isUrl, pathToFileUrl } = require("internal/file_url");
const { defineLazyExports } = require("internal/lazy");
const { refuseType, validateString } = require("internal/validate");

/**
 * @param {string} text
 * @returns {URL}
 */
function parseStandard(text) {
  return new (require("internal/web/url").URL)(text);
}

/**
 * @param {string | URL} url
 * @returns {string}
 */
function fileURLToPath(url) {
  if (isUrl(url)) return fileUrlToPath(url.href);
  if (typeof url !== "string") refuseType("path", ["string", "URL"], url);
  // What import.meta.url holds needs no parsing.
  return fileUrlToPath(/^file:\/\/(?:\/[\w@+~-][\w@+~.-]*)+$/.test(url) ? url : parseStandard(url).href);
}

/**
 * @param {string} path
 * @returns {URL}
 */
function pathToFileURL(path) {
  validateString(path, "path");
  return parseStandard(pathToFileUrl(path));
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
 * @param {URL} url
 * @returns {object} As http.request takes them.
 */
function urlToHttpOptions(url) {
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  const options = {
    __proto__: null,
    ...url,
    protocol,
    hostname: hostname.replace(/^\[(.*)\]$/, "$1"),
    hash,
    search,
    pathname,
    path: pathname + search,
    href,
  };
  if (port !== "") options.port = Number(port);
  if (username || password) options.auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return options;
}

/**
 * @param {URL | object | string} url
 * @param {{auth?: boolean, fragment?: boolean, search?: boolean, unicode?: boolean}} [options]
 * @returns {string}
 */
function format(url, options) {
  if (url?.[Symbol.toStringTag] !== "URL") return require("internal/legacy_url").format(url);
  const { auth = true, fragment = true, search = true, unicode = false } = options ?? {};
  const copy = parseStandard(url.href);
  if (!auth) Object.assign(copy, { username: "", password: "" });
  if (!fragment) copy.hash = "";
  if (!search) copy.search = "";
  return unicode ? copy.href.replace(copy.hostname, domainToUnicode) : copy.href;
}

module.exports = { domainToASCII, domainToUnicode, fileURLToPath, format, pathToFileURL, urlToHttpOptions };
defineLazyExports(module.exports, "internal/web/url", ["URL", "URLSearchParams"]);
defineLazyExports(module.exports, "internal/legacy_url", ["Url", "parse", "resolve", "resolveObject"]);
