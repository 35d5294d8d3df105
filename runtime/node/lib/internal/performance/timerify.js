// performance.timerify.
"use strict";

const { elapsed } = require("native:process");
const feed = require("internal/performance_feed");
const { refuseType, validateFunction, validateObject } = require("internal/validate");

/**
 * @param {Function} action
 * @param {{histogram?: any}} [options]
 * @returns {Function}
 */
function timerify(action, options = {}) {
  validateFunction(action, "fn");
  validateObject(options, "options");
  const { histogram } = options;
  if (histogram !== undefined && !require("internal/performance/histogram").isRecordable(histogram))
    refuseType("options.histogram", "RecordableHistogram", histogram);

  /**
   * @this {unknown}
   * @param {unknown[]} parameters
   * @returns {unknown}
   */
  function timerified(...parameters) {
    const start = elapsed();
    const record = () => {
      histogram?.record(Math.max(Math.ceil((elapsed() - start) * 1e6), 1));
      if (feed.isObserved("function")) feed.publish(action.name, "function", start, parameters);
    };
    const result = new.target ? Reflect.construct(action, parameters) : Reflect.apply(action, this, parameters);
    if (!new.target && typeof result?.finally === "function") return result.finally(record);
    record();
    return result;
  }
  return Object.defineProperties(timerified, {
    length: { value: action.length },
    name: { value: `timerified ${action.name}` },
  });
}

module.exports = { timerify };
