// node:perf_hooks and the global `performance`. Most programs want only the clock, so the rest loads on first use.
"use strict";

const { elapsed } = require("native:process");
const { defineLazyExports } = require("internal/lazy");
const { EventTarget, defineEventHandler } = require("internal/web/event_target");
const { exposeInterfaces, refuseConstruction, showInInspect } = require("internal/web/interface");
const { addQueries, allKept, forget } = require("internal/performance/timeline");

let hasInstance = false;

class Performance extends EventTarget {
  constructor() {
    if (hasInstance) refuseConstruction();
    super();
    hasInstance = true;
  }

  /** @returns {number} */
  get timeOrigin() {
    return require("native:performance").timeOrigin;
  }

  /** @returns {number} */
  now() {
    return elapsed();
  }

  /** @param {string} [name] */
  clearResourceTimings(name = undefined) {
    forget("resource", name === undefined ? undefined : `${name}`);
  }

  /** @returns {object} */
  toJSON() {
    const { nodeTiming, eventLoopUtilization } = require("internal/performance/loop");
    return { nodeTiming, timeOrigin: this.timeOrigin, eventLoopUtilization: eventLoopUtilization() };
  }
}

addQueries(Performance, allKept);
defineEventHandler(Performance, "resourcetimingbufferfull");
showInInspect(Performance, ["nodeTiming", "timeOrigin"]);
module.exports = { ...exposeInterfaces({ Performance }), performance: new Performance() };

/** @type {(target: object, part: string, names: string) => void} */
const lend = (target, part, names) => defineLazyExports(target, `internal/performance/${part}`, names.split(" "));

lend(Performance.prototype, "user_timing", "mark measure clearMarks clearMeasures");
lend(Performance.prototype, "resource_timing", "markResourceTiming setResourceTimingBufferSize");
lend(Performance.prototype, "loop", "eventLoopUtilization nodeTiming");
lend(module.exports, "entries", "PerformanceEntry PerformanceMark PerformanceMeasure");
lend(module.exports, "observer", "PerformanceObserver PerformanceObserverEntryList constants");
lend(module.exports, "resource_timing", "PerformanceResourceTiming");
lend(module.exports, "histogram", "createHistogram monitorEventLoopDelay");
lend(module.exports, "loop", "eventLoopUtilization");
for (const target of [Performance.prototype, module.exports]) lend(target, "timerify", "timerify");
