// The names that an ES module may import from a CommonJS file. They are needed before the file runs, so they
// are read from its text, by the package that Node uses for this.
// @ts-nocheck
"use strict";

const { readText } = require("native:fs");
const Module = require("internal/modules/commonjs");
const path = require("path");

/** @type {Map<string, {names: Set<string>, length: number}>} A hook may give one file several sources. */
const known = new Map();

/**
 * @param {string} source
 * @returns {{exports: string[], reexports: string[]}}
 */
function scan(source) {
  try {
    return require("internal/packages/cjs-module-lexer").parse(source);
  } catch {
    return { exports: [], reexports: [] }; // Running the file will say what is wrong with it.
  }
}

/**
 * @param {string} request
 * @param {string} filename
 * @returns {string | undefined}
 */
function resolveQuietly(request, filename) {
  try {
    return Module._resolveFilename(request, { filename, paths: Module._nodeModulePaths(path.dirname(filename)) });
  } catch {
    return undefined;
  }
}

/**
 * @param {string} filename
 * @param {string} source
 * @returns {Set<string>}
 */
function exportNamesOf(filename, source) {
  if (known.get(filename)?.length === source.length) return known.get(filename).names;
  const { exports: own, reexports } = scan(source);
  const names = new Set(own);
  known.set(filename, { names, length: source.length }); // Already, in case of a cycle.
  for (const request of reexports) {
    const target = resolveQuietly(request, filename);
    const text = target && /^\/.*\.c?js$/s.test(target) ? readText(target) : undefined;
    if (typeof text === "string") for (const name of exportNamesOf(target, text)) names.add(name);
  }
  return names;
}

exports.exportNamesOf = exportNamesOf;
