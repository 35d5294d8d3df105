// The counts of a histogram, in shared memory, so that a copy on another thread sees the same ones.
//
// Small values have a bucket each. After them, each doubling of the value has the same number of buckets, which keeps
// the relative error the same everywhere. These are the buckets of HdrHistogram, and so give Node's figures.
"use strict";

// The cells before the buckets.
const [UNIT, PER_DOUBLING, COUNT, EXCEEDS, LEAST, MOST, FIRST_BUCKET] = [0, 1, 2, 3, 4, 5, 6];

/**
 * @param {number} value
 * @returns {number} The whole part of its logarithm to the base 2, or -1 for zero.
 */
function magnitudeOf(value) {
  return value < 2 ** 32 ? 31 - Math.clz32(value) : 63 - Math.clz32(value / 2 ** 32);
}

/**
 * @param {number} units
 * @param {number} perDoubling
 * @returns {number}
 */
function bucketOf(units, perDoubling) {
  const doublings = Math.max(magnitudeOf(units) - magnitudeOf(perDoubling), 0);
  return doublings * perDoubling + Math.floor(units / 2 ** doublings);
}

class Buckets {
  /** @param {Float64Array} cells */
  constructor(cells) {
    this.cells = cells;
  }

  /**
   * @param {number} lowest
   * @param {number} highest
   * @param {number} figures
   * @returns {Buckets}
   */
  static create(lowest, highest, figures) {
    const unit = 2 ** magnitudeOf(lowest);
    const perDoubling = 2 ** Math.ceil(Math.log2(10 ** figures));
    const count = Math.max(Math.floor(bucketOf(highest / unit, perDoubling) / perDoubling) + 1, 2) * perDoubling;
    const cells = new Float64Array(new SharedArrayBuffer((FIRST_BUCKET + count) * 8));
    cells.set([unit, perDoubling]);
    return new Buckets(cells);
  }

  get count() {
    return this.cells[COUNT];
  }

  get exceeds() {
    return this.cells[EXCEEDS];
  }

  /** @returns {void} */
  reset() {
    this.cells.fill(0, COUNT);
  }

  /** @param {number} value */
  record(value, times = 1) {
    const { cells } = this;
    const bucket = bucketOf(value / cells[UNIT], cells[PER_DOUBLING]);
    if (FIRST_BUCKET + bucket >= cells.length) return void (cells[EXCEEDS] += times);
    cells[FIRST_BUCKET + bucket] += times;
    cells[LEAST] = cells[COUNT] === 0 ? bucket : Math.min(cells[LEAST], bucket);
    cells[MOST] = Math.max(cells[MOST], bucket);
    cells[COUNT] += times;
    return undefined;
  }

  /** @param {Buckets} other */
  add(other) {
    this.cells[EXCEEDS] += other.exceeds;
    for (const { low, times } of other.list()) this.record(low, times);
  }

  /** @returns {{low: number, width: number, times: number}[]} Those that are not empty, in order. */
  list() {
    const { cells } = this;
    const found = [];
    for (let bucket = cells[LEAST]; bucket <= cells[MOST]; bucket++) {
      const times = cells[FIRST_BUCKET + bucket];
      if (times === 0) continue;
      const doublings = Math.max(Math.floor(bucket / cells[PER_DOUBLING]) - 1, 0);
      const width = 2 ** doublings * cells[UNIT];
      found.push({ low: (bucket - doublings * cells[PER_DOUBLING]) * width, width, times });
    }
    return found;
  }
}

module.exports = { Buckets };
