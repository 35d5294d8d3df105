// Stack traces that speak of the original sources, for --enable-source-maps.
"use strict";

const { fileUrlToPath } = require("internal/file_url");
const { findSourceMap } = require("internal/source_maps/cache");

/**
 * @param {string} name A script's.
 * @param {number} line From one.
 * @param {number} column
 * @returns {{name: string, line: number, column: number, symbol?: string} | undefined}
 */
function originalPlace(name, line, column) {
  const entry = findSourceMap(name)?.findEntry(line - 1, column - 1);
  const source = entry?.originalSource;
  if (typeof source !== "string") return undefined;
  return {
    name: source.startsWith("file://") ? fileUrlToPath(source) : source,
    line: entry.originalLine + 1,
    column: entry.originalColumn + 1,
    symbol: entry.name,
  };
}

/**
 * @param {any} site A CallSite.
 * @returns {string}
 */
function describeSite(site) {
  const script = site.getScriptNameOrSourceURL();
  const place = originalPlace(script, site.getLineNumber(), site.getColumnNumber());
  if (place === undefined) return String(site);
  const start = originalPlace(script, site.getEnclosingLineNumber(), site.getEnclosingColumnNumber());
  const name = start?.symbol ?? site.getFunctionName() ?? site.getMethodName() ?? "<anonymous>";
  const type = site.isConstructor() || site.isToplevel() ? null : site.getTypeName();
  const prefix = site.isAsync() ? "async " : site.isConstructor() ? "new " : "";
  return `${prefix}${type ? `${type}.` : ""}${name} (${place.name}:${place.line}:${place.column})`;
}

/**
 * @param {Error} error
 * @param {any[]} sites
 * @returns {string}
 */
function formatStack(error, sites) {
  return Error.prototype.toString.call(error) + sites.map((site) => `\n    at ${describeSite(site)}`).join("");
}

module.exports = { formatStack, originalPlace };
