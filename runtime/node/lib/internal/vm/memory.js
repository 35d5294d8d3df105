// vm.measureMemory. All contexts share one heap, so each is given an equal share of it, within the widest range.
"use strict";

const native = require("native:context");
const { warnExperimental } = require("internal/modules/warnings");
const { refuseValue, validateObject } = require("internal/validate");

/**
 * @param {{mode?: string, execution?: string}} [options]
 * @returns {Promise<object>}
 */
exports.measureMemory = function measureMemory(options = {}) {
  warnExperimental("vm.measureMemory");
  validateObject(options, "options");
  const { mode = "summary", execution = "default" } = options;
  if (mode !== "summary" && mode !== "detailed") {
    refuseValue("options.mode", mode, "must be one of: 'summary', 'detailed'");
  }
  if (execution !== "default" && execution !== "eager") {
    refuseValue("options.execution", execution, "must be one of: 'default', 'eager'");
  }
  const [otherCount, used] = native.census(execution === "eager");
  const total = { jsMemoryEstimate: used, jsMemoryRange: [used, used] };
  if (mode === "summary") return Promise.resolve({ total });
  const share = () => ({
    jsMemoryEstimate: Math.round(used / (otherCount + 1)),
    jsMemoryRange: [otherCount === 0 ? used : 0, used],
  });
  return Promise.resolve({ total, current: share(), other: Array.from({ length: otherCount }, share) });
};
