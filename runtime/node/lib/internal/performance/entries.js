// The entries of the performance timeline, except those of resources.
"use strict";

const { elapsed } = require("native:process");
const { defineHidden } = require("internal/lazy");
const { exposeInterfaces, refuseConstruction, showInInspect } = require("internal/web/interface");

/** Only the library has this, so only it can construct most entries. */
const PERMIT = Symbol("permit");
const MILESTONES = ["nodeStart", "v8Start", "environment", "bootstrapComplete", "loopStart", "loopExit"];

class PerformanceEntry {
  #name;
  #entryType;
  #startTime;
  #duration;

  /** @param {symbol} [permit] */
  constructor(permit = undefined, name = "", entryType = "", startTime = 0, duration = 0) {
    if (permit !== PERMIT) refuseConstruction();
    this.#name = name;
    this.#entryType = entryType;
    this.#startTime = startTime;
    this.#duration = duration;
  }

  get name() {
    return this.#name;
  }

  get entryType() {
    return this.#entryType;
  }

  get startTime() {
    return this.#startTime;
  }

  get duration() {
    return this.#duration;
  }

  /** @returns {object} */
  toJSON() {
    const { name, entryType, startTime, duration, detail } = /** @type {any} */ (this);
    return "detail" in this
      ? { name, entryType, startTime, duration, detail }
      : { name, entryType, startTime, duration };
  }
}
showInInspect(PerformanceEntry, (entry) => entry.toJSON());

/**
 * @param {unknown} detail
 * @returns {unknown}
 */
function copyDetail(detail) {
  return detail == null ? null : require("internal/web/structured_clone").structuredClone(detail);
}

/**
 * @param {number} time
 * @returns {number}
 */
function checkTime(time) {
  if (time >= 0) return time;
  const message = `${time} is not a valid timestamp`;
  throw require("internal/errors").codedError(TypeError, "ERR_PERFORMANCE_INVALID_TIMESTAMP", message);
}

class PerformanceMark extends PerformanceEntry {
  #detail;

  /**
   * @param {string} name
   * @param {{startTime?: number, detail?: unknown}} [options]
   */
  constructor(name, options = undefined) {
    if (arguments.length === 0) throw require("internal/errors").missingArguments("name");
    const text = `${name}`;
    if (MILESTONES.includes(text)) require("internal/validate").refuseValue("name", text);
    if (options != null) require("internal/validate").validateObject(options, "options");
    if (options?.startTime != null) require("internal/validate").validateNumber(options.startTime, "startTime");
    super(PERMIT, text, "mark", checkTime(options?.startTime ?? elapsed()), 0);
    this.#detail = copyDetail(options?.detail);
  }

  get detail() {
    return this.#detail;
  }
}

class PerformanceMeasure extends PerformanceEntry {
  #detail;

  /** @param {any[]} fields Those of any entry, and then the detail. */
  constructor(...fields) {
    super(...fields);
    this.#detail = copyDetail(fields[5]);
  }

  get detail() {
    return this.#detail;
  }
}

/** For the types that only Node has. Their detail is not copied. */
class PerformanceNodeEntry extends PerformanceEntry {
  #detail;

  /** @param {any[]} fields Those of any entry, and then the detail. */
  constructor(...fields) {
    super(...fields);
    this.#detail = fields[5];
    // Older programs look for the details on the entry itself.
    for (const [key, value] of Object.entries(fields[5])) if (!(key in this)) defineHidden(this, key, value);
  }

  get detail() {
    return this.#detail;
  }
}

module.exports = {
  ...exposeInterfaces({ PerformanceEntry, PerformanceMark, PerformanceMeasure }),
  MILESTONES,
  PERMIT,
  PerformanceNodeEntry,
  checkTime,
};
