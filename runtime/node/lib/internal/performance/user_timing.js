// performance.mark and performance.measure.
"use strict";

const { elapsed } = require("native:process");
const { MILESTONES, PERMIT, PerformanceMark, PerformanceMeasure, checkTime } = require("internal/performance/entries");
const { announce } = require("internal/performance/observer");
const { forget, keptOf } = require("internal/performance/timeline");
const { refuseValue, validateString } = require("internal/validate");

/** @type {Map<string, number>} The time of the latest mark of each name. */
const markTimes = new Map();

/**
 * @template {import("./timeline").Entry} T
 * @param {T} entry
 * @returns {T}
 */
function keep(entry) {
  keptOf(entry.entryType).push(entry);
  announce(entry);
  return entry;
}

/** @type {(name: string, options?: object) => object} */
function mark(name, options = undefined) {
  if (arguments.length === 0) throw require("internal/errors").missingArguments("name");
  const entry = new PerformanceMark(name, options);
  markTimes.set(entry.name, entry.startTime);
  return keep(entry);
}

/**
 * @param {unknown} point A time, or the name of a mark or a milestone.
 * @returns {number | undefined}
 */
function timeOf(point) {
  if (point === undefined) return undefined;
  if (typeof point === "number") return checkTime(point);
  const name = `${point}`;
  if (MILESTONES.includes(name)) return require("native:performance").milestone(MILESTONES.indexOf(name));
  if (markTimes.has(name)) return markTimes.get(name);
  const { DOMException } = require("internal/web/dom_exception");
  throw new DOMException(`The "${name}" performance mark has not been set`, "SyntaxError");
}

/**
 * @param {string} message
 * @returns {never}
 */
function refuseOptions(message) {
  throw require("internal/errors").codedError(TypeError, "ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS", message);
}

/** @type {(name: string, startOrOptions?: any, endMark?: string) => object} */
function measure(name, startOrOptions = undefined, endMark = undefined) {
  if (arguments.length === 0) throw require("internal/errors").missingArguments("name");
  validateString(name, "name");
  const hasOptions = typeof startOrOptions === "object" && startOrOptions !== null;
  const options = hasOptions
    ? startOrOptions
    : { start: typeof startOrOptions === "string" ? startOrOptions : undefined };
  const [from, to] = [timeOf(options.start), timeOf(options.end)];
  const duration = from === undefined && to === undefined ? undefined : timeOf(options.duration);
  if (hasOptions && endMark !== undefined && (from ?? to) !== undefined) refuseOptions("endMark must not be specified");
  if (from !== undefined && to !== undefined && duration !== undefined)
    refuseOptions("Must not have options.start, options.end, and options.duration specified");
  const end = timeOf(endMark) ?? to ?? (from !== undefined && duration !== undefined ? from + duration : elapsed());
  const start = from ?? (duration === undefined ? 0 : end - duration);
  return keep(new PerformanceMeasure(PERMIT, name, "measure", start, duration ?? end - start, options.detail));
}

/** @type {(name?: string) => void} */
function clearMarks(name = undefined) {
  const text = name === undefined ? undefined : `${name}`;
  if (text === undefined) markTimes.clear();
  else if (MILESTONES.includes(text)) refuseValue("name", text);
  else markTimes.delete(text);
  forget("mark", text);
}

/** @type {(name?: string) => void} */
function clearMeasures(name = undefined) {
  forget("measure", name === undefined ? undefined : `${name}`);
}

module.exports = { clearMarks, clearMeasures, mark, measure };
