// The source maps of the program's files. Each is read when it is first wanted.
"use strict";

const native = require("native:source_maps");
const { getEnvironmentVariable } = require("native:process");
const { readText } = require("native:fs");
const { fileUrlToPath, pathToFileUrl } = require("internal/file_url");
const { validateBoolean, validateObject } = require("internal/validate");

/**
 * @typedef {{name: string, source: string, sourceUrl: string, mapUrl: string, isGenerated: boolean}} MappedScript
 * @typedef {{lineLengths: number[], data: any, url: string | null}} Contents
 * @typedef {{script: MappedScript, contents?: Contents, map?: any}} Entry
 */

/** @type {Map<string, Entry>} By URL. */
const entries = new Map();
let lastScriptId = 0;
/** @type {Readonly<Record<string, any>>} */
let support = Object.freeze({ __proto__: null, enabled: false, nodeModules: false, generatedCode: false });

/**
 * @param {string} name A path or a URL.
 * @returns {string}
 */
function toUrl(name) {
  return name.startsWith("/") ? pathToFileUrl(name) : name;
}

/**
 * Notes the scripts that were compiled since the last time, as far as the settings since then want them.
 * @returns {void}
 */
function catchUp() {
  const { lastId, scripts } = native.scriptsAfter(lastScriptId);
  lastScriptId = lastId;
  const wantsAll = Boolean(getEnvironmentVariable("NODE_V8_COVERAGE"));
  for (const script of /** @type {MappedScript[]} */ (scripts)) {
    const url = toUrl(script.isGenerated ? script.sourceUrl : script.name);
    const isWanted = script.isGenerated
      ? support.generatedCode
      : support.nodeModules || !url.includes("/node_modules/");
    if (url === "" || !(wantsAll || (support.enabled && isWanted))) continue;
    const entry = { script };
    entries.set(url, entry);
    if (script.sourceUrl !== "" && !entries.has(toUrl(script.sourceUrl))) entries.set(toUrl(script.sourceUrl), entry);
  }
}

/**
 * @param {string} mapUrl
 * @param {string} base
 * @returns {any} The map, with its sources made absolute.
 */
function readMap(mapUrl, base) {
  const isInline = mapUrl.startsWith("data:");
  const url = isInline ? base : new URL(mapUrl, base).href;
  const text = isInline ? require("internal/modules/load_url").parseDataUrl(mapUrl).body : readText(fileUrlToPath(url));
  const data = JSON.parse(String(text));
  const root = data.sourceRoot ?? "";
  data.sources &&= data.sources.map((/** @type {string} */ source) =>
    (root + source).startsWith("/") ? pathToFileUrl(root + source) : (URL.parse(root + source, url)?.href ?? source),
  );
  if (root !== "") data.sourceRoot = "";
  return data;
}

/**
 * @param {string} url
 * @param {Entry} entry
 * @returns {Contents}
 */
function contentsOf(url, entry) {
  if (entry.contents !== undefined) return entry.contents;
  const { source, mapUrl } = entry.script;
  const lineLengths = source.split(/[\n\u2028\u2029]/).map((line) => line.length);
  entry.contents = { lineLengths, data: null, url: mapUrl.startsWith("data:") ? null : mapUrl };
  try {
    entry.contents.data = readMap(mapUrl, url);
  } catch {
    // A map that is missing or broken leaves its file unmapped.
  }
  return entry.contents;
}

/**
 * @param {string} name A path or a URL.
 * @returns {any} A SourceMap, or undefined.
 */
function findSourceMap(name) {
  if (typeof name !== "string") return undefined;
  catchUp();
  const url = toUrl(name);
  const entry = entries.get(url);
  if (entry === undefined) return undefined;
  const { data, lineLengths } = contentsOf(url, entry);
  if (data === null || typeof data !== "object") return undefined;
  return (entry.map ??= new (require("internal/source_maps/source_map").SourceMap)(data, { lineLengths }));
}

/**
 * @param {boolean} enabled
 * @param {{nodeModules?: boolean, generatedCode?: boolean}} [options]
 */
function setSourceMapsSupport(enabled, options = {}) {
  validateBoolean(enabled, "enabled");
  validateObject(options, "options");
  const { nodeModules = false, generatedCode = false } = options;
  validateBoolean(nodeModules, "options.nodeModules");
  validateBoolean(generatedCode, "options.generatedCode");
  catchUp();
  support = Object.freeze({ __proto__: null, enabled, nodeModules, generatedCode });
  Reflect.set(require("process"), "sourceMapsEnabled", enabled);
  /** @type {(error: Error, sites: any[]) => string} */
  const format = (error, sites) => require("internal/source_maps/stack").formatStack(error, sites);
  native.setStackFormatter(enabled ? format : undefined);
}

/** @returns {string | undefined} The "source-map-cache" of a coverage file, as JSON. */
function serializeCache() {
  catchUp();
  const files = [...entries].filter(([url]) => url.startsWith("file:"));
  if (files.length === 0) return undefined;
  return JSON.stringify(Object.fromEntries(files.map(([url, entry]) => [url, contentsOf(url, entry)])));
}

module.exports = { findSourceMap, getSourceMapsSupport: () => support, serializeCache, setSourceMapsSupport };
