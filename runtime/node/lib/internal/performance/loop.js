// performance.nodeTiming and eventLoopUtilization.
"use strict";

const native = require("native:performance");
const { elapsed } = require("native:process");
const { MILESTONES, PERMIT, PerformanceEntry } = require("internal/performance/entries");

/** @typedef {{idle: number, active: number, utilization: number}} Utilization */

class PerformanceNodeTiming extends PerformanceEntry {
  constructor() {
    super(PERMIT, "node", "node");
    /** @type {(name: string, get: () => unknown) => void} */
    const define = (name, get) => void Object.defineProperty(this, name, { get, enumerable: true, configurable: true });
    define("name", () => "node");
    define("entryType", () => "node");
    define("startTime", () => 0);
    define("duration", () => elapsed());
    MILESTONES.forEach((name, index) => define(name, () => native.milestone(index)));
    define("idleTime", () => native.idleTime());
  }

  /** @returns {never} These counts came with libuv 1.45. */
  get uvMetricsInfo() {
    throw require("internal/errors").notSupported("performance.nodeTiming.uvMetricsInfo");
  }

  /** @returns {object} */
  toJSON() {
    return { ...this };
  }
}

/**
 * @param {Utilization} [first] The earlier of two readings if it is alone, and otherwise the later.
 * @param {Utilization} [second]
 * @returns {Utilization}
 */
function eventLoopUtilization(first, second) {
  const loopStart = native.milestone(MILESTONES.indexOf("loopStart"));
  if (loopStart < 0) return { idle: 0, active: 0, utilization: 0 };
  const idleNow = native.idleTime();
  const to = first && second ? first : { idle: idleNow, active: elapsed() - loopStart - idleNow };
  const from = second ?? first ?? { idle: 0, active: 0 };
  const [idle, active] = [to.idle - from.idle, to.active - from.active];
  return { idle, active, utilization: active / (idle + active) };
}

module.exports = { eventLoopUtilization, nodeTiming: new PerformanceNodeTiming() };
