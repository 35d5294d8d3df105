// node:v8, as far as it means something in another engine. What `serialize` writes, only typescope reads.
// @ts-nocheck
"use strict";

const { failing } = require("internal/modules/unavailable");

/** @returns {Record<string, number>} */
function getHeapStatistics() {
  const [, size, used, limit] = require("native:process").memoryUsage();
  return { total_heap_size: size, total_available_size: limit - used, used_heap_size: used, heap_size_limit: limit };
}

module.exports = {
  ...require("internal/v8/serialization"),
  getHeapStatistics,
  ...failing(
    "v8",
    "getHeapSnapshot getHeapSpaceStatistics writeHeapSnapshot setFlagsFromString takeCoverage stopCoverage",
  ),
};
require("internal/lazy").defineLazy(module.exports, "promiseHooks", () => require("internal/async/promise_hooks"));
