// createHistogram and monitorEventLoopDelay.
"use strict";

const { elapsed } = require("native:process");
const { Buckets } = require("internal/performance/buckets");
const { defineGetters, defineHidden } = require("internal/lazy");
const { refuseRange, refuseType, validateInteger, validateNumber, validateObject } = require("internal/validate");
const { defineCloneHooks, refuseConstruction, refuseReceiver } = require("internal/web/interface");

/** @typedef {InstanceType<typeof Buckets>} Counts */

const INT64_MAX = 2n ** 63n - 1n;

/** @type {WeakMap<object, Counts>} */
const countsByHistogram = new WeakMap();

/** @type {(histogram: object) => Counts} */
const countsOf = (histogram) => countsByHistogram.get(histogram) ?? refuseReceiver("Histogram");

/** @type {(value: number) => bigint} */
const toBigInt = (value) => (value >= 2 ** 63 ? INT64_MAX : BigInt(value));

/**
 * @param {Counts} counts
 * @param {(middle: number) => number} measure
 * @returns {number}
 */
function averageOf(counts, measure) {
  let sum = 0;
  for (const { low, width, times } of counts.list()) sum += times * measure(low + Math.floor(width / 2));
  return sum / counts.count;
}

/**
 * @param {Counts} counts
 * @param {number} percentile
 * @returns {number}
 */
function valueAt(counts, percentile) {
  let left = Math.max(Math.round((percentile / 100) * counts.count), 1);
  const bucket = counts.list().find(({ times }) => (left -= times) <= 0);
  return bucket ? bucket.low + bucket.width - 1 : 0;
}

/**
 * @param {Counts} counts
 * @returns {[number, number][]} At 0, 50, 75, 87.5 and so on, until the last bucket is reached, and then at 100.
 */
function listPercentiles(counts) {
  /** @type {[number, number][]} */
  const rows = [];
  let [seen, next, last] = [0, 0, 0];
  for (const { low, times } of counts.list()) {
    seen += times;
    last = low;
    while (next <= (100 * seen) / counts.count) {
      rows.push([next, low]);
      next += (100 - next) / 2;
      if (seen >= counts.count) break;
    }
  }
  return [...rows, [100, last]];
}

class Histogram {
  /** @param {Counts} counts */
  constructor(counts) {
    if (!(counts instanceof Buckets)) refuseConstruction();
    countsByHistogram.set(this, counts);
  }

  get mean() {
    return averageOf(countsOf(this), (middle) => middle);
  }

  get stddev() {
    const { mean } = this;
    return Math.sqrt(averageOf(countsOf(this), (middle) => (middle - mean) ** 2));
  }

  get percentiles() {
    return new Map(listPercentiles(countsOf(this)));
  }

  get percentilesBigInt() {
    return new Map(listPercentiles(countsOf(this)).map(([percentile, value]) => [percentile, toBigInt(value)]));
  }

  /** @type {(percentile: number) => number} */
  percentile(percentile) {
    validateNumber(percentile, "percentile");
    if (!(percentile > 0 && percentile <= 100)) refuseRange("percentile", "> 0 && <= 100", percentile);
    return valueAt(countsOf(this), percentile);
  }

  /** @type {(percentile: number) => bigint} */
  percentileBigInt(percentile) {
    return toBigInt(this.percentile(percentile));
  }

  /** @returns {void} */
  reset() {
    countsOf(this).reset();
  }

  /** @returns {object} */
  toJSON() {
    const { count, min, max, mean, exceeds, stddev, percentiles } = /** @type {any} */ (this);
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(percentiles) };
  }
}

/** @type {Record<string, (counts: Counts) => number>} */
const WHOLE_FIGURES = {
  count: (counts) => counts.count,
  exceeds: (counts) => counts.exceeds,
  min: (counts) => counts.list()[0]?.low ?? Number(INT64_MAX),
  max: (counts) => valueAt(counts, 100),
};
for (const [name, read] of Object.entries(WHOLE_FIGURES)) {
  defineGetters(Histogram.prototype, {
    [name]: (self) => read(countsOf(self)),
    [`${name}BigInt`]: (self) => toBigInt(read(countsOf(self))),
  });
}

/** @type {(this: any, depth: number | null, options: object, inspect: Function) => unknown} */
function show(depth, options, inspect) {
  if (depth !== null && depth < 0) return `[${this.constructor.name}]`;
  const { min, max, mean, exceeds, stddev, count, percentiles } = this;
  const inner = { ...options, depth: depth === null ? null : depth - 1 };
  return `Histogram ${inspect({ min, max, mean, exceeds, stddev, count, percentiles }, inner)}`;
}
defineHidden(Histogram.prototype, Symbol.for("nodejs.util.inspect.custom"), show);

class RecordableHistogram extends Histogram {
  #lastDelta = -1;

  /** @param {number | bigint} value */
  record(value) {
    if (typeof value !== "bigint") validateInteger(value, "val", 1);
    else if (value < 1n || value > INT64_MAX) refuseRange("val", `>= 1 && <= ${INT64_MAX}`, value);
    countsOf(this).record(Number(value));
  }

  /** @returns {void} */
  recordDelta() {
    const now = elapsed();
    if (this.#lastDelta >= 0) countsOf(this).record(Math.round((now - this.#lastDelta) * 1e6));
    this.#lastDelta = now;
  }

  /** @param {RecordableHistogram} other */
  add(other) {
    if (!isRecordable(other)) refuseType("other", "RecordableHistogram", other);
    countsOf(this).add(countsOf(other));
  }
}

/** @type {(value: any) => boolean} */
const isRecordable = (value) => value instanceof RecordableHistogram && countsByHistogram.has(value);

class IntervalHistogram extends Histogram {
  #resolution;
  /** @type {any} */
  #timer;

  /**
   * @param {Counts} counts
   * @param {number} resolution
   */
  constructor(counts, resolution) {
    super(counts);
    this.#resolution = resolution;
  }

  /** @returns {boolean} */
  enable() {
    if (this.#timer) return false;
    let last = -1;
    const sample = () => {
      const now = elapsed();
      if (last >= 0) countsOf(this).record(Math.round((now - last) * 1e6));
      last = now;
    };
    this.#timer = require("timers").setInterval(sample, this.#resolution).unref();
    return true;
  }

  /** @returns {boolean} */
  disable() {
    const timer = this.#timer;
    timer?.close();
    this.#timer = undefined;
    return timer !== undefined;
  }

  /** @returns {void} */
  [Symbol.dispose]() {
    this.disable();
  }
}

defineCloneHooks(Histogram, {
  module: "internal/performance/histogram",
  name: "reviveHistogram",
  clone: (histogram) => [countsOf(histogram).cells, isRecordable(histogram)],
});

/** @type {(data: [Float64Array, boolean]) => Histogram} */
function reviveHistogram([cells, canRecord]) {
  return new (canRecord ? RecordableHistogram : Histogram)(new Buckets(cells));
}

/** @type {(options?: {lowest?: number | bigint, highest?: number | bigint, figures?: number}) => Histogram} */
function createHistogram(options = {}) {
  validateObject(options, "options");
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  /** @type {(value: number | bigint, name: string, least: number) => number} */
  const check = (value, name, least) => {
    if (typeof value !== "bigint") validateInteger(value, name, least);
    else if (value < least || value > INT64_MAX) refuseRange(name, `>= ${least} && <= ${INT64_MAX}`, value);
    return Number(value);
  };
  const least = check(lowest, "options.lowest", 1);
  const most = check(highest, "options.highest", 2 * least);
  validateInteger(figures, "options.figures", 1, 5);
  return new RecordableHistogram(Buckets.create(least, most, figures));
}

/** @type {(options?: {resolution?: number}) => Histogram} */
function monitorEventLoopDelay(options = {}) {
  validateObject(options, "options");
  const { resolution = 10 } = options;
  validateInteger(resolution, "options.resolution", 1);
  return new IntervalHistogram(Buckets.create(1000, Number.MAX_SAFE_INTEGER, 3), resolution);
}

module.exports = { createHistogram, isRecordable, monitorEventLoopDelay, reviveHistogram };
