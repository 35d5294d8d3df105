// A histogram's figures, which are exact for small values and rounded to its buckets for large ones.
// gc-stress: 50
const assert = require("node:assert");
const { createHistogram } = require("node:perf_hooks");

const histogram = createHistogram();
for (const value of [1, 2, 3, 4, 1_000_000]) histogram.record(value);
assert.deepStrictEqual([histogram.count, histogram.min, histogram.max], [5, 1, 1_000_447]);
assert.strictEqual(histogram.percentile(50), 3);
assert.strictEqual(histogram.mean, 200_040.4);
assert.deepStrictEqual([...histogram.percentiles].flat(), [0, 1, 50, 3, 75, 4, 87.5, 999_936, 100, 999_936]);

structuredClone(histogram).record(7);
assert.strictEqual(histogram.countBigInt, 6n);
histogram.reset();
assert.strictEqual(histogram.max, 0);

const narrow = createHistogram({ highest: 10, figures: 1 });
narrow.record(1000);
assert.deepStrictEqual([narrow.count, narrow.exceeds], [0, 1]);
assert.throws(() => narrow.record(0), { code: "ERR_OUT_OF_RANGE" });
assert.throws(() => narrow.percentile(NaN), { code: "ERR_OUT_OF_RANGE" });
