// Between Windows paths and file: URLs, for the `windows` option of node:url.
"use strict";

const { codedError } = require("internal/errors");
const { escapePath } = require("internal/file_url");
const { refuseValue } = require("internal/validate");

/**
 * @param {URL} url
 * @returns {string}
 */
exports.toPath = (url) => {
  /** @param {string} fault */
  const refusal = (fault) =>
    Object.assign(codedError(TypeError, "ERR_INVALID_FILE_URL_PATH", `File URL path ${fault}`), { input: url });
  if (url.protocol !== "file:") throw codedError(TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  if (/%2f|%5c/i.test(url.pathname)) throw refusal("must not include encoded \\ or / characters");
  const path = decodeURIComponent(url.pathname.replaceAll("/", "\\"));
  if (url.hostname) return `\\\\${require("url").domainToUnicode(url.hostname)}${path}`;
  if (!/^\\[a-z]:/i.test(path)) throw refusal("must be absolute");
  return path.slice(1);
};

/**
 * @param {string} given
 * @returns {string}
 */
exports.fromPath = (given) => {
  const path = given.replace(/^\\\\\?\\UNC\\/, "\\\\").replace(/^\\\\\?\\/, "");
  const isShare = path.startsWith("\\\\");
  if (isShare && !/^\\\\[^\\]+\\/.test(path)) refuseValue("path", given, "must name a server and a resource on it");
  const resolved = (isShare ? path : require("path/win32").resolve(path)).replaceAll("\\", "/");
  const slash = /[\\/]$/.test(path) && !resolved.endsWith("/") ? "/" : "";
  return `file:${isShare ? "" : resolved[0] === "/" ? "//" : "///"}${escapePath(resolved)}${slash}`;
};
