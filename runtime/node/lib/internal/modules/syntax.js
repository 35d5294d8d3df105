// What the loaders must learn from a source's text: whether it is an ES module, and its JavaScript if it has types.
"use strict";

const native = require("native:module");
const { hasFlag } = require("internal/flags");

// A source without these is no ES module, which saves a parse.
const MODULE_WORDS =
  /\b(?:import|export|await|(?:const|let|class)\s+(?:require|module|exports|__filename|__dirname))\b/;
const MODULE_STATEMENT = /^\s*(?:import\s*[{*"']|import\s+[\w$]|export\s)/m;

/**
 * For a source that does not parse as CommonJS.
 * @param {string} source
 * @returns {boolean}
 */
function isModuleSyntax(source) {
  if (hasFlag("--no-experimental-detect-module")) return false;
  // A module with a syntax error of its own should be reported as a module.
  return MODULE_STATEMENT.test(source) || (MODULE_WORDS.test(source) && native.parses(source, true));
}

/**
 * @param {string} source Of a file whose package has no "type".
 * @returns {boolean}
 */
function isModuleSource(source) {
  return MODULE_WORDS.test(source) && !native.parses(source, false) && isModuleSyntax(source);
}

/**
 * @param {string} source
 * @param {string} name A path or a URL.
 * @returns {string} JavaScript with the same positions.
 */
function stripTypes(source, name) {
  if (name.includes("/node_modules/")) {
    const message = `Stripping types is currently unsupported for files under node_modules, for "${name}"`;
    throw require("internal/errors").codedError(Error, "ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING", message);
  }
  return require("internal/modules/typescript").stripTypes(source, name);
}

/**
 * @param {any} source What a load hook gave.
 * @returns {string}
 */
function toText(source) {
  return typeof source === "string" ? source : new TextDecoder().decode(source);
}

module.exports = { isModuleSource, isModuleSyntax, stripTypes, toText };
