// node:v8, as far as it means something in another engine. What `serialize` writes, only typescope reads.
// @ts-nocheck
"use strict";

const { Buffer } = require("buffer");
const { failing } = require("internal/modules/unavailable");

/**
 * @param {unknown} value
 * @returns {Buffer}
 */
function serialize(value) {
  return Buffer.from(JSON.stringify(require("internal/web/structured_clone").flatten(value)));
}

/**
 * @param {Uint8Array} bytes
 * @returns {unknown}
 */
function deserialize(bytes) {
  try {
    return require("internal/web/structured_clone").revive(JSON.parse(Buffer.from(bytes).toString()), true);
  } catch (cause) {
    throw new Error("Unable to deserialize cloned data due to invalid or unsupported version.", { cause });
  }
}

/** @returns {Record<string, number>} */
function getHeapStatistics() {
  const [, size, used, limit] = require("native:process").memoryUsage();
  return { total_heap_size: size, total_available_size: limit - used, used_heap_size: used, heap_size_limit: limit };
}

module.exports = {
  serialize,
  deserialize,
  getHeapStatistics,
  ...failing(
    "v8",
    "getHeapSnapshot getHeapSpaceStatistics writeHeapSnapshot setFlagsFromString takeCoverage stopCoverage Serializer Deserializer",
  ),
};
