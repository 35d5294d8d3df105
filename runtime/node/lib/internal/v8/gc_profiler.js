// v8.GCProfiler.
"use strict";

const native = require("native:v8");
const { describeHeap, describeSpaces } = require("internal/v8/heap");

const FIGURES_PER_COLLECTION = 10;

/** @type {Set<object[]>} The statistics of each profiler that is running. */
const running = new Set();

/**
 * @param {object} figures
 * @returns {object}
 */
function inCamelCase(figures) {
  const rename = (/** @type {string} */ key) => key.replace(/_(.)/g, (match, letter) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(figures).map(([key, value]) => [rename(key), value]));
}

/**
 * @param {number[]} figures
 * @returns {object}
 */
function describeMoment(figures) {
  return {
    heapStatistics: inCamelCase(describeHeap(figures)),
    heapSpaceStatistics: describeSpaces(figures).map(inCamelCase),
  };
}

/** @param {boolean} goesOn Whether any profiler will still be running. */
function handOutCollections(goesOn) {
  const figures = native.takeCollections(goesOn);
  for (let at = 0; at < figures.length; at += FIGURES_PER_COLLECTION) {
    for (const statistics of running) {
      statistics.push({
        gcType: figures[at] ? "MarkSweepCompact" : "Scavenge",
        beforeGC: describeMoment(figures.slice(at + 2, at + 6)),
        cost: figures[at + 1],
        afterGC: describeMoment(figures.slice(at + 6, at + 10)),
      });
    }
  }
}

class GCProfiler {
  /** @type {object[]} */
  #statistics = [];
  #startTime = 0;

  /** @returns {void} */
  start() {
    if (running.has(this.#statistics)) return;
    handOutCollections(true);
    running.add((this.#statistics = []));
    this.#startTime = Date.now();
  }

  /** @returns {object | undefined} */
  stop() {
    if (!running.has(this.#statistics)) return undefined;
    handOutCollections(running.size > 1);
    running.delete(this.#statistics);
    return { version: 1, startTime: this.#startTime, statistics: this.#statistics, endTime: Date.now() };
  }

  /** @returns {void} */
  [Symbol.dispose]() {
    this.stop();
  }
}

module.exports = { GCProfiler };
