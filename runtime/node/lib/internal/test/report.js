// Carries a run's events to its reporters, or from a test file's process to the runner, and adds the totals.
// @ts-nocheck
"use strict";

const { elapsed, writeAll } = require("native:process");
const process = require("process");
const { flagValues } = require("internal/flags");

/** @typedef {{type: string, data: Record<string, any>}} TestEvent */

// The runner tells a child by this variable, and the child marks its events among its other output.
const CHILD_VARIABLE = "TYPESCOPE_TEST_CHILD";
const EVENT_MARK = "\x1etypescope-test-event ";
const CANCELLATIONS = ["cancelledByParent", "testAborted", "testTimeoutFailure"];

/**
 * @param {any} error
 * @returns {object}
 */
function packError({ message, failureType, cause }) {
  const { inspect } = require("internal/util/inspect");
  const isError = typeof cause?.message === "string";
  return {
    message,
    failureType,
    cause: isError ? { name: cause.name, message: cause.message, code: cause.code, stack: cause.stack } : String(cause),
    shown: inspect(cause),
  };
}

/**
 * @param {string} text What follows the mark.
 * @returns {TestEvent}
 */
function unpackEvent(text) {
  const event = JSON.parse(text);
  const packed = event.data.details?.error;
  if (!packed) return event;
  const { message, failureType, shown } = packed;
  let { cause } = packed;
  if (typeof cause === "object")
    cause = Object.defineProperty(Object.assign(new Error(), cause), Symbol.for("nodejs.util.inspect.custom"), {
      value: () => shown,
    });
  event.data.details.error = Object.assign(new Error(message), { code: "ERR_TEST_FAILURE", failureType, cause });
  return event;
}

/** @param {TestEvent} event */
function sendToRunner({ type, data }) {
  const details = data.details?.error ? { ...data.details, error: packError(data.details.error) } : data.details;
  writeAll(1, `${EVENT_MARK}${JSON.stringify({ type, data: { ...data, details } })}\n`);
}

/**
 * A module that exports a generator function or a stream.
 * @param {string} specifier
 * @param {object} destination
 * @returns {(event: TestEvent | null) => void}
 */
function customReporter(specifier, destination) {
  const { Readable, compose } = require("stream");
  const events = new Readable({ objectMode: true, read() {} });
  require("internal/modules/esm")
    .importFrom(specifier, `${process.cwd()}/[reporter]`)
    .then(({ default: reporter }) => {
      compose(events, reporter.prototype?.pipe ? new reporter() : reporter).pipe(destination);
    });
  return (event) => events.push(event);
}

/**
 * @param {string} name
 * @param {string} target
 * @returns {(event: TestEvent | null) => void} Null ends it.
 */
function openReporter(name, target = "stdout") {
  const { FORMATS } = require("internal/test/formats");
  const destination =
    target === "stdout" || target === "stderr" ? process[target] : require("fs").createWriteStream(target);
  if (!Object.hasOwn(FORMATS, name)) return customReporter(name, destination);
  const format = FORMATS[name](require("internal/process/stdio").streamWantsColor(destination));
  const write = destination.write.bind(destination); // Tests mock it.
  return (event) => write(format(event));
}

class Report {
  #counts = { tests: 0, suites: 0, pass: 0, fail: 0, cancelled: 0, skipped: 0, todo: 0 };
  #topLevelCount = 0;
  #sinks;
  #addsTotals;
  hasFailed = false;

  /**
   * @param {((event: TestEvent | null) => void)[]} sinks
   * @param {boolean} [addsTotals]
   */
  constructor(sinks, addsTotals = true) {
    this.#sinks = sinks;
    this.#addsTotals = addsTotals;
  }

  /**
   * @param {string} type
   * @param {Record<string, any>} data
   */
  add(type, data) {
    if (type === "test:pass" || type === "test:fail") {
      const { error, type: kind } = data.details;
      const failure = error && (CANCELLATIONS.includes(error.failureType) ? "cancelled" : "fail");
      for (const count of kind === "suite"
        ? ["suites"]
        : ["tests", data.skip ? "skipped" : data.todo ? "todo" : (failure ?? "pass")])
        this.#counts[count]++;
      this.hasFailed ||= Boolean(error) && !data.todo;
      if (data.nesting === 0) data.testNumber = ++this.#topLevelCount;
    }
    for (const sink of this.#sinks) sink({ type, data });
  }

  /** @returns {this} */
  close() {
    if (!this.#addsTotals) return this;
    this.add("test:plan", { nesting: 0, count: this.#topLevelCount });
    for (const pair of Object.entries({ ...this.#counts, duration_ms: elapsed() }))
      this.add("test:diagnostic", { nesting: 0, message: pair.join(" ") });
    for (const sink of this.#sinks) sink(null);
    return this;
  }
}

/** @returns {Report} As the flags ask. */
function openReport() {
  const isChild = process.env[CHILD_VARIABLE] !== undefined;
  delete process.env[CHILD_VARIABLE];
  if (isChild) return new Report([sendToRunner], false);
  const names = flagValues("--test-reporter");
  if (names.length === 0) names.push(process.stdout.isTTY ? "spec" : "tap");
  return new Report(names.map((name, index) => openReporter(name, flagValues("--test-reporter-destination")[index])));
}

module.exports = { CHILD_VARIABLE, EVENT_MARK, Report, openReport, unpackEvent };
