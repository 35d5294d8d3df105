// Converts between paths and file: URLs as text, so that loading modules never needs the URL parser.
"use strict";

const path = require("path");

/**
 * @param {string} code
 * @param {string} message
 * @returns {TypeError}
 */
function refusal(code, message) {
  return require("internal/errors").codedError(TypeError, code, message);
}

/**
 * @param {string} filename
 * @returns {string}
 */
exports.pathToFileUrl = (filename) => {
  const resolved = path.resolve(filename);
  const slash = filename.endsWith("/") && resolved !== "/" ? "/" : "";
  return `file://${exports.escapePath(resolved)}${slash}`;
};

/**
 * @param {string} text
 * @returns {string}
 */
exports.escapePath = (text) =>
  encodeURI(text.toWellFormed()).replaceAll("#", "%23").replaceAll("?", "%3F").replaceAll("~", "%7E");

/**
 * Any query or fragment is dropped.
 * @param {string} url
 * @returns {string}
 */
exports.fileUrlToPath = (url) => {
  const match = /^file:(?:\/\/([^/?#]*))?([^?#]*)/i.exec(url);
  if (match === null) throw refusal("ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  const [, host, pathname] = match;
  if (host && host !== "localhost")
    throw refusal("ERR_INVALID_FILE_URL_HOST", 'File URL host must be "localhost" or empty on linux');
  if (/%2f/i.test(pathname)) {
    const error = refusal("ERR_INVALID_FILE_URL_PATH", "File URL path must not include encoded / characters");
    throw Object.assign(error, { input: require("internal/web/url").URL.parse(url) });
  }
  return decodeURIComponent(pathname) || "/";
};

/**
 * @param {any} value
 * @returns {boolean} Whether it is a WHATWG URL, of any implementation.
 */
exports.isUrl = (value) => {
  if (!value?.href || !value.protocol) return false;
  const isFromUrlParse = value.path !== undefined || value.auth !== undefined;
  return !isFromUrlParse;
};
