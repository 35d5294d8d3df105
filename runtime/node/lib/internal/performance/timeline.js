// The entries that are kept until a program clears them, and the ways to ask for entries.
"use strict";

/** @typedef {{name: string, entryType: string, startTime: number}} Entry */

/** @type {Map<string, Entry[]>} By type. */
const kept = new Map([
  ["mark", []],
  ["measure", []],
  ["resource", []],
]);

/**
 * @param {string} type
 * @returns {Entry[]}
 */
function keptOf(type) {
  return kept.get(type) ?? [];
}

/**
 * @param {string} type
 * @param {string} [name]
 */
function forget(type, name) {
  kept.set(type, name === undefined ? [] : keptOf(type).filter((entry) => entry.name !== name));
}

/**
 * Adds getEntries, getEntriesByType and getEntriesByName to a class.
 * @param {Function} Class
 * @param {(self: any) => Entry[][]} listsOf
 */
function addQueries(Class, listsOf) {
  /** @type {(self: unknown, test: (entry: Entry) => boolean) => Entry[]} */
  const select = (self, test) =>
    listsOf(self)
      .flatMap((list) => list.filter(test))
      .sort((a, b) => a.startTime - b.startTime);

  Object.assign(Class.prototype, {
    getEntries() {
      return select(this, () => true);
    },

    /** @param {string} type */
    getEntriesByType(type) {
      if (arguments.length === 0) throw require("internal/errors").missingArguments("type");
      const wanted = `${type}`;
      return select(this, (entry) => entry.entryType === wanted);
    },

    /** @type {(name: string, type?: string) => Entry[]} */
    getEntriesByName(name, type = undefined) {
      if (arguments.length === 0) throw require("internal/errors").missingArguments("name");
      const wanted = `${name}`;
      return select(this, (entry) => entry.name === wanted && (type === undefined || entry.entryType === `${type}`));
    },
  });
}

module.exports = { addQueries, allKept: () => [...kept.values()], forget, keptOf };
