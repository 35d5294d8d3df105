// The heap's figures, under V8's names. All spaces are empty but for young cells, old cells and machine code.
"use strict";

const native = require("native:v8");

const SPACES = (
  "read_only new old code shared trusted shared_trusted new_large_object large_object code_large_object " +
  "shared_large_object shared_trusted_large_object trusted_large_object"
).split(" ");

/**
 * @param {number[]} figures
 * @returns {Record<string, number>}
 */
function describeHeap([size, young, old, external]) {
  const [limit, code, malloced, peakMalloced, handles, usedHandles] = native.otherFigures();
  return {
    total_heap_size: size + code,
    total_heap_size_executable: code,
    total_physical_size: size + code,
    total_available_size: Math.max(limit - young - old, 0),
    used_heap_size: young + old,
    heap_size_limit: limit,
    malloced_memory: malloced,
    peak_malloced_memory: peakMalloced,
    does_zap_garbage: 0,
    number_of_native_contexts: native.countRealms(),
    number_of_detached_contexts: 0,
    total_global_handles_size: handles,
    used_global_handles_size: usedHandles,
    external_memory: external,
  };
}

/**
 * @param {number[]} figures
 * @returns {Record<string, number | string>[]}
 */
function describeSpaces([, young, old]) {
  const [limit, code] = native.otherFigures();
  /** @type {Record<string, number>} */
  const sizes = { new: young, old, code };
  return SPACES.map((name) => ({
    space_name: `${name}_space`,
    space_size: sizes[name] ?? 0,
    space_used_size: sizes[name] ?? 0,
    space_available_size: name === "old" ? Math.max(limit - young - old, 0) : 0,
    physical_space_size: sizes[name] ?? 0,
  }));
}

/** @returns {Record<string, number>} */
function getHeapCodeStatistics() {
  const [bytecode, source] = native.codeFigures();
  return {
    code_and_metadata_size: native.otherFigures()[1],
    bytecode_and_metadata_size: bytecode,
    external_script_source_size: source,
    cpu_profiler_metadata_size: 0,
  };
}

let hasWarned = false;

/**
 * @param {Function} constructor
 * @param {{format?: string}} [options]
 * @returns {number | string[]}
 */
function queryObjects(constructor, options = {}) {
  const { refuseValue, validateFunction, validateObject } = require("internal/validate");
  validateFunction(constructor, "constructor");
  validateObject(options, "options");
  const format = options.format ?? "count";
  if (format !== "count" && format !== "summary") refuseValue("options.format", format);
  if (!hasWarned) {
    const warning = "v8.queryObjects() is an experimental feature and might change at any time";
    process.emitWarning(warning, "ExperimentalWarning");
  }
  hasWarned = true;
  const heirs = native.findHeirs(constructor.prototype);
  if (format === "count") return heirs.length;
  return heirs.map((/** @type {object} */ heir) => require("internal/util/inspect").inspect(heir, { depth: 0 }));
}

module.exports = {
  describeHeap,
  describeSpaces,
  getHeapCodeStatistics,
  getHeapSpaceStatistics: () => describeSpaces(native.heapFigures()),
  getHeapStatistics: () => describeHeap(native.heapFigures()),
  queryObjects,
};
