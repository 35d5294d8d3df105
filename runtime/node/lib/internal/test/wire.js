// Carries events from a test file's process to its runner: as marked lines of JSON among its other output.
"use strict";

const { writeAll } = require("native:process");
const process = require("process");

const CHILD_VARIABLE = "TYPESCOPE_TEST_CHILD";
const EVENT_MARK = "\x1etypescope-test-event ";
const DEEPEST = 8;
const ERROR_CLASSES = [TypeError, RangeError, SyntaxError, ReferenceError, EvalError, URIError];

// Processes that the tests start are not the runner's.
const mode = process.env[CHILD_VARIABLE];
delete process.env[CHILD_VARIABLE];

/**
 * @param {object} object
 * @param {unknown[]} outer
 * @returns {[string, any][]}
 */
function packProperties(object, outer) {
  const properties = Object.entries(Object.getOwnPropertyDescriptors(object));
  return properties.filter(([, { enumerable }]) => enumerable).map(([key, { value }]) => [key, pack(value, outer)]);
}

/**
 * What JSON cannot hold travels as the text that inspect gives it.
 * @param {any} value
 * @param {unknown[]} outer
 * @returns {any}
 */
function pack(value, outer) {
  const type = typeof value;
  if (value === null || type === "string" || type === "boolean" || Number.isFinite(value)) return value;
  if (type === "undefined" || type === "number" || type === "bigint") return { type, text: String(value) };
  const { inspect } = require("internal/util/inspect");
  const path = [...outer, value];
  if (outer.length < DEEPEST && !outer.includes(value) && type === "object") {
    if (value instanceof Error || /** @type {any} */ (require("util/types")).isNativeError(value)) {
      const { name, message, stack } = value;
      const hidden = Object.entries({ name, message, stack, ...("cause" in value && { cause: value.cause }) });
      const text = value.code === "ERR_TEST_FAILURE" ? undefined : inspect(value, { customInspect: false });
      const own = packProperties(value, path);
      const rest = hidden.filter(([key]) => !own.some(([other]) => other === key));
      return { type: "error", text, hidden: rest.map(([key, each]) => [key, pack(each, path)]), own };
    }
    if (Array.isArray(value)) return Array.from(value, (item) => pack(item, path));
    const prototype = Object.getPrototypeOf(value);
    if (prototype === null || prototype === Object.prototype)
      return { type: "object", own: packProperties(value, path) };
  }
  return { type: "other", text: inspect(value) };
}

/**
 * @param {any} packed
 * @returns {any}
 */
function unpack(packed) {
  if (packed === null || typeof packed !== "object") return packed;
  if (Array.isArray(packed)) return packed.map(unpack);
  const { type, text, hidden = [], own = [] } = packed;
  if (type === "undefined") return undefined;
  if (type === "number") return Number(text);
  if (type === "bigint") return BigInt(text);
  const name = Object.fromEntries(hidden).name;
  const value = type === "error" ? new (ERROR_CLASSES.find((each) => each.name === name) ?? Error)() : {};
  /** @type {(key: PropertyKey, item: unknown, enumerable: boolean) => unknown} */
  const define = (key, item, enumerable) =>
    Object.defineProperty(value, key, { value: item, enumerable, writable: true, configurable: true });
  for (const [key, item] of hidden) define(key, unpack(item), false);
  for (const [key, item] of own) define(key, unpack(item), true);
  if (text !== undefined) define(Symbol.for("nodejs.util.inspect.custom"), () => text, false);
  return value;
}

/**
 * @param {unknown} error
 * @returns {any}
 */
function packSafely(error) {
  try {
    return pack(error, []);
  } catch (reason) {
    // Its getters or its custom inspect threw. The test must still be reported as failed.
    return pack(require("internal/test/failure").testFailure("testCodeFailure", `unreadable error: ${reason}`), []);
  }
}

// Tests replace these.
const { parse, stringify } = JSON;

/** @param {import("./report").TestEvent | null} event */
function sendToRunner(event) {
  if (event === null) return;
  let { data } = event;
  if (data?.details?.error) data = { ...data, details: { ...data.details, error: packSafely(data.details.error) } };
  if (event.type === "test:diagnostic") data = { ...data, message: pack(data.message, []) };
  writeAll(1, `${EVENT_MARK}${stringify({ type: event.type, data })}\n`);
}

/**
 * @param {string} line Of a child's output.
 * @returns {{output: string, event?: import("./report").TestEvent}}
 */
function readLine(line) {
  const mark = line.indexOf(EVENT_MARK);
  if (mark < 0) return { output: line };
  try {
    const event = parse(line.slice(mark + EVENT_MARK.length));
    if (event.data.details?.error) event.data.details.error = unpack(event.data.details.error);
    if (event.type === "test:diagnostic") event.data.message = unpack(event.data.message);
    return { output: line.slice(0, mark), event };
  } catch {
    return { output: line }; // Another writer cut into it, or the child died while writing.
  }
}

module.exports = { CHILD_VARIABLE, isChild: mode !== undefined, isWatched: mode === "watched", readLine, sendToRunner };
