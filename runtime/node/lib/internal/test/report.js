// The events of a run, on their way to whoever reports them. It keeps the counts, and adds the totals.
"use strict";

const { elapsed } = require("native:process");
const { isCancellation } = require("internal/test/failure");

/**
 * @typedef {{type: string, data: any}} TestEvent
 * @typedef {(event: TestEvent | null) => void} Sink Null ends it.
 */

/** @returns {Record<string, number>} */
function noCounts() {
  return { tests: 0, failed: 0, passed: 0, cancelled: 0, skipped: 0, todo: 0, topLevel: 0, suites: 0 };
}

class Report {
  #counts = noCounts();
  #isSuccess = true;
  #start;
  /** @type {string[]} */
  #complaints = [];
  #sink;
  #isPartial;
  /** @type {{summarize: () => any, discard: () => void} | undefined} */
  coverage;

  /**
   * @param {Sink} sink
   * @param {{isPartial?: boolean, start?: number}} [options] A partial one is a file's, whose runner adds the totals.
   */
  constructor(sink, { isPartial = false, start = elapsed() } = {}) {
    this.#sink = sink;
    this.#isPartial = isPartial;
    this.#start = start;
  }

  /**
   * @param {string} type
   * @param {any} data
   */
  add(type, data) {
    if (type === "test:pass" || type === "test:fail") {
      const counts = this.#counts;
      const { skip, todo, details } = data;
      if (data.nesting === 0) data.testNumber = ++counts.topLevel;
      if (type === "test:fail" && !skip && !todo) this.#isSuccess = false;
      const result = type === "test:pass" ? "passed" : isCancellation(details.error) ? "cancelled" : "failed";
      counts[details.type === "suite" ? "suites" : "tests"]++;
      if (details.type !== "suite") counts[skip ? "skipped" : todo ? "todo" : result]++;
    }
    this.#sink({ type, data });
  }

  /**
   * Reports a file as a test.
   * @param {{name: string, file?: string}} subject
   * @param {number} duration
   * @param {Error} [error]
   */
  addLoneTest(subject, duration, error) {
    const data = { nesting: 0, line: 1, column: 1, ...subject };
    this.add("test:start", data);
    const details = { duration_ms: duration, type: "test", ...(error && { error }) };
    this.add(error ? "test:fail" : "test:pass", { ...data, details });
  }

  /** @param {string} message Something that fails the run, but no test. It is shown at the end. */
  complain(message) {
    this.#complaints.push(message);
    this.#isSuccess = false;
  }

  /**
   * @param {string} message
   * @param {string} [level]
   */
  #note(message, level = "info") {
    this.add("test:diagnostic", { nesting: 0, message, level });
  }

  /** @returns {void} */
  #addCoverage() {
    let summary;
    try {
      summary = this.coverage?.summarize();
    } catch (error) {
      this.#note(`Warning: Could not report code coverage. ${error}`, "warn");
      this.#isSuccess = false;
    }
    if (summary === undefined) return;
    for (const [kind, threshold] of Object.entries(summary.thresholds)) {
      const actual = summary.totals[`covered${kind[0].toUpperCase()}${kind.slice(1)}Percent`];
      if (actual >= threshold) continue;
      this.#note(`Error: ${actual.toFixed(2)}% ${kind} coverage does not meet threshold of ${threshold}%.`, "error");
      this.#isSuccess = false;
      require("process").exitCode = 1;
    }
    this.add("test:coverage", { nesting: 0, summary });
  }

  /**
   * Adds the totals, and starts counting afresh.
   * @returns {boolean} Whether all went well.
   */
  summarize() {
    const counts = this.#counts;
    const duration = elapsed() - this.#start;
    if (!this.#isPartial) this.add("test:plan", { nesting: 0, count: counts.topLevel });
    for (const message of this.#complaints.splice(0)) this.#note(message);
    if (!this.#isPartial) {
      const { tests, suites, passed: pass, failed: fail, cancelled, skipped, todo } = counts;
      const totals = { tests, suites, pass, fail, cancelled, skipped, todo, duration_ms: Number(duration.toFixed(6)) };
      for (const pair of Object.entries(totals)) this.#note(pair.join(" "));
      this.#addCoverage();
    }
    const success = this.#isSuccess;
    const file = this.#isPartial ? require("process").argv[1] : undefined;
    this.add("test:summary", { success, counts, duration_ms: duration, file });
    this.#counts = noCounts();
    this.#isSuccess = true;
    return success;
  }

  /** @returns {void} */
  restart() {
    this.#start = elapsed();
    this.add("test:watch:restarted", undefined);
  }

  /**
   * For a run that is interrupted: the tests that are cut off are no news. It still counts as failed.
   * @returns {void}
   */
  silence() {
    this.#sink(null);
    this.#sink = () => {};
    this.#isSuccess = false;
    this.coverage?.discard();
    this.coverage = undefined;
  }

  /** @returns {void} */
  end() {
    this.#sink(null);
  }

  /** @returns {boolean} Whether all went well. */
  close() {
    const success = this.summarize();
    this.end();
    return success;
  }
}

module.exports = { Report };
