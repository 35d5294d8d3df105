// node:v8, as far as it means something in another engine.
"use strict";

const native = require("native:v8");
const { defineLazy, defineLazyExports } = require("internal/lazy");
const { failing } = require("internal/modules/unavailable");

/** @returns {never} */
function refuseOutsideSnapshot() {
  const message = "Operation cannot be invoked when not building startup snapshot";
  throw require("internal/errors").codedError(Error, "ERR_NOT_BUILDING_SNAPSHOT", message);
}

Object.assign(exports, {
  takeCoverage: native.takeCoverage,
  stopCoverage: native.stopCoverage,

  /**
   * @param {string} content
   * @returns {boolean}
   */
  isStringOneByteRepresentation(content) {
    require("internal/validate").validateString(content, "content");
    return native.isOneByte(content);
  },

  startupSnapshot: {
    isBuildingSnapshot: () => false,
    addSerializeCallback: refuseOutsideSnapshot,
    addDeserializeCallback: refuseOutsideSnapshot,
    setDeserializeMainFunction: refuseOutsideSnapshot,
  },
  ...failing("v8", "setHeapSnapshotNearHeapLimit getCppHeapStatistics"),
});
defineLazyExports(exports, "internal/v8/serialization", [
  "serialize",
  "deserialize",
  "Serializer",
  "Deserializer",
  "DefaultSerializer",
  "DefaultDeserializer",
]);
defineLazyExports(exports, "internal/v8/heap", [
  "getHeapStatistics",
  "getHeapSpaceStatistics",
  "getHeapCodeStatistics",
  "queryObjects",
]);
defineLazyExports(exports, "internal/v8/heap_snapshot", ["getHeapSnapshot", "writeHeapSnapshot"]);
defineLazyExports(exports, "internal/v8/flags", ["setFlagsFromString", "cachedDataVersionTag"]);
defineLazyExports(exports, "internal/v8/gc_profiler", ["GCProfiler"]);
defineLazyExports(exports, "internal/v8/cpu_profile", ["startCpuProfile"]);
defineLazy(exports, "promiseHooks", () => require("internal/async/promise_hooks"));
