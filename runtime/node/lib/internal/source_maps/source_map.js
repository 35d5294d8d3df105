// module.SourceMap: looks up places in a source map (ECMA-426).
"use strict";

const { validateObject } = require("internal/validate");

/**
 * A generated line and column, then the source, line, column and name that they came from. All count from zero.
 * @typedef {[number, number, string?, number?, number?, string?]} Mapping
 */

/**
 * @param {any} map
 * @param {number} line Where its section starts.
 * @param {number} column
 * @param {Mapping[]} mappings Receives them.
 */
function readMappings(map, line, column, mappings) {
  for (const { offset, map: part } of map.sections ?? []) {
    readMappings(part, line + offset.line, offset.column + (offset.line === 0 ? column : 0), mappings);
  }
  if (typeof map.mappings !== "string") return;
  const { sources = [], names = [] } = map;
  const lines = require("internal/packages/sourcemap-codec").decode(map.mappings);
  for (let index = 0; index < lines.length; index++) {
    for (const [generated, source, sourceLine, sourceColumn, name] of lines[index]) {
      const start = generated + (index === 0 ? column : 0);
      mappings.push([line + index, start, sources[source], sourceLine, sourceColumn, names[name]]);
    }
  }
}

/**
 * @param {any} payload
 * @returns {any}
 */
function copyPayload(payload) {
  const entries = Object.entries(payload);
  return Object.fromEntries(entries.map(([key, value]) => [key, Array.isArray(value) ? [...value] : value]));
}

/** @type {(map: SourceMap) => Mapping[]} In order of generated place. */
let mappingsOf;

class SourceMap {
  #payload;
  #lineLengths;
  /** @type {Mapping[] | undefined} */
  #mappings;

  /**
   * @param {object} payload
   * @param {{lineLengths?: number[]}} [options]
   */
  constructor(payload, { lineLengths } = {}) {
    validateObject(payload, "payload");
    this.#payload = copyPayload(payload);
    this.#lineLengths = Array.isArray(lineLengths) && lineLengths.length > 0 ? lineLengths : undefined;
  }

  static {
    mappingsOf = (map) => {
      if (map.#mappings !== undefined) return map.#mappings;
      /** @type {Mapping[]} */
      const mappings = [];
      readMappings(map.#payload, 0, 0, mappings);
      return (map.#mappings = mappings.sort((a, b) => a[0] - b[0] || a[1] - b[1]));
    };
  }

  /** @returns {any} */
  get payload() {
    return copyPayload(this.#payload);
  }

  /** @returns {number[] | undefined} */
  get lineLengths() {
    return this.#lineLengths?.slice();
  }

  /**
   * The last mapping at or before a place.
   * @param {number} lineOffset From zero.
   * @param {number} columnOffset
   * @returns {Record<string, any>}
   */
  findEntry(lineOffset, columnOffset) {
    const mappings = mappingsOf(this);
    let low = 0;
    for (let high = mappings.length; low < high;) {
      const middle = (low + high) >>> 1;
      if ((mappings[middle][0] - lineOffset || mappings[middle][1] - columnOffset) <= 0) low = middle + 1;
      else high = middle;
    }
    if (low === 0) return {};
    const [generatedLine, generatedColumn, originalSource, originalLine, originalColumn, name] = mappings[low - 1];
    return { generatedLine, generatedColumn, originalSource, originalLine, originalColumn, name };
  }

  /**
   * @param {number} lineNumber From one.
   * @param {number} columnNumber
   * @returns {Record<string, any>}
   */
  findOrigin(lineNumber, columnNumber) {
    const entry = this.findEntry(lineNumber - 1, columnNumber - 1);
    if (entry.originalSource === undefined) return {};
    return {
      name: entry.name,
      fileName: entry.originalSource,
      lineNumber: entry.originalLine + lineNumber - entry.generatedLine,
      columnNumber: entry.originalColumn + columnNumber - entry.generatedColumn,
    };
  }
}

module.exports = { SourceMap };
