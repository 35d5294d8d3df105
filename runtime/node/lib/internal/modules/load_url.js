// The default load step for `import`: a URL's format and source.
"use strict";

const path = require("path");
const { fileUrlToPath } = require("internal/file_url");
const { formatOf, readSource } = require("internal/modules/packages");
const { isModuleSource, stripTypes } = require("internal/modules/syntax");

/** @typedef {{format: string, source?: any, responseURL?: string}} Loaded */

const FORMATS_BY_EXTENSION = { __proto__: null, ".json": "json", ".wasm": "wasm" };

/**
 * @param {any} Base
 * @param {string} code
 * @param {string} message
 * @returns {never}
 */
function refuse(Base, code, message) {
  throw require("internal/errors").codedError(Base, code, message);
}

/**
 * @param {string} url
 * @returns {{type: string, body: Buffer}}
 */
function parseDataUrl(url) {
  const match = /^data:([^/;,]+\/[^;,]+)[^,]*?(;base64)?,([^#]*)/s.exec(url);
  if (match === null) throw Object.assign(new TypeError("Invalid URL"), { code: "ERR_INVALID_URL", input: url });
  const body = require("querystring").unescape(match[3]);
  return { type: match[1].toLowerCase(), body: require("buffer").Buffer.from(body, match[2] ? "base64" : "utf8") };
}

/**
 * @param {string} url
 * @returns {string | null | undefined} Null where only the syntax can tell, and undefined for what is unknown.
 */
function declaredFormat(url) {
  if (url.startsWith("node:")) return "builtin";
  if (url.startsWith("data:")) {
    if (/^data:\s*(?:text|application)\/javascript\s*[;,]/i.test(url)) return "module";
    return /^data:application\/(json|wasm)[;,]/.exec(url)?.[1];
  }
  if (!url.startsWith("file:")) return undefined;
  const filename = fileUrlToPath(url);
  const extension = path.extname(filename);
  const format = /** @type {any} */ (FORMATS_BY_EXTENSION)[extension] ?? formatOf(filename);
  if (format === "typescript") return null;
  return format ?? (extension === "" || extension === ".js" ? null : undefined);
}

/**
 * @param {string} url
 * @param {string} format
 * @param {Record<string, string>} attributes
 */
function checkAttributes(url, format, attributes) {
  let type;
  for (const key of Object.keys(attributes)) {
    const message = `Import attribute "${key}" with value "${attributes[key]}" is not supported`;
    if (key !== "type" || attributes[key] !== "json") refuse(TypeError, "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED", message);
    type = attributes[key];
  }
  if (type === undefined && format === "json") {
    refuse(TypeError, "ERR_IMPORT_ATTRIBUTE_MISSING", `Module "${url}" needs an import attribute of "type: json"`);
  }
  if (type === "json" && format !== "json") {
    refuse(TypeError, "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE", `Module "${url}" is not of type "json"`);
  }
}

/**
 * @param {string} url
 * @param {string} source
 * @returns {string}
 */
function detectFormat(url, source) {
  if (!/\.ts(?:[?#]|$)/.test(url)) return isModuleSource(source) ? "module" : "commonjs";
  return isModuleSource(stripTypes(source, url)) ? "module-typescript" : "commonjs-typescript";
}

/**
 * @param {string} url
 * @param {{format?: string | null, importAttributes?: Record<string, string>}} context
 * @returns {Loaded} The source is text, unless it is binary.
 */
function loadUrl(url, context) {
  const scheme = url.slice(0, url.indexOf(":") + 1);
  if (scheme !== "file:" && scheme !== "node:" && scheme !== "data:") {
    const known = "Only URLs with a scheme in: file, data, and node are supported by the default ESM loader.";
    refuse(Error, "ERR_UNSUPPORTED_ESM_URL_SCHEME", `${known} Received protocol '${scheme}'`);
  }
  let format = context.format ?? declaredFormat(url);
  /** @type {any} */
  let source;
  if (scheme === "data:") {
    const { type, body } = parseDataUrl(url);
    if (!format) refuse(RangeError, "ERR_UNKNOWN_MODULE_FORMAT", `Unknown module format: ${type} for URL ${url}`);
    source = format === "wasm" ? body : body.toString();
  } else if (scheme === "file:") {
    const filename = fileUrlToPath(url);
    if (format === undefined) {
      const message = `Unknown file extension "${path.extname(filename)}" for ${filename}`;
      refuse(TypeError, "ERR_UNKNOWN_FILE_EXTENSION", message);
    }
    source = format === "wasm" ? require("fs").readFileSync(filename) : readSource(filename);
  }
  format ??= detectFormat(url, source);
  checkAttributes(url, format, context.importAttributes ?? {});
  return { format, responseURL: url, source };
}

module.exports = { declaredFormat, loadUrl, parseDataUrl };
