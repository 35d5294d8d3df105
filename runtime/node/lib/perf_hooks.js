// node:perf_hooks and the global `performance`: the clock, marks, measures and their observers.
// @ts-nocheck
"use strict";

const { elapsed } = require("native:process");
const feed = require("internal/performance_feed");
const { validateFunction } = require("internal/validate");

/** @type {PerformanceEntry[]} */
let timeline = [];
/** @type {Map<PerformanceObserver, {types: string[], unread: PerformanceEntry[], callback: Function}>} */
const subscriptions = new Map();

class PerformanceEntry {
  /**
   * @param {string} name
   * @param {string} entryType
   * @param {number} startTime
   * @param {number} duration
   * @param {unknown} [detail]
   */
  constructor(name, entryType, startTime, duration, detail = null) {
    Object.assign(this, { name, entryType, startTime, duration, detail });
  }

  /** @returns {object} */
  toJSON() {
    return { ...this };
  }
}

class PerformanceMark extends PerformanceEntry {
  /**
   * @param {string} name
   * @param {{startTime?: number, detail?: unknown}} [options]
   */
  constructor(name, options) {
    super(`${name}`, "mark", options?.startTime ?? elapsed(), 0, options?.detail);
  }
}

class PerformanceMeasure extends PerformanceEntry {}

/**
 * @param {() => PerformanceEntry[]} source
 * @returns {object} The three ways to ask for entries.
 */
function queriesOf(source) {
  const select = (test) =>
    source()
      .filter(test)
      .sort((a, b) => a.startTime - b.startTime);
  return {
    getEntries: () => select(() => true),
    getEntriesByType: (type) => select((entry) => entry.entryType === type),
    getEntriesByName: (name, type) =>
      select((entry) => entry.name === name && entry.entryType === (type ?? entry.entryType)),
  };
}

/**
 * @param {PerformanceObserver} observer
 * @param {PerformanceEntry} entry
 */
function notify(observer, entry) {
  const { types, unread, callback } = subscriptions.get(observer);
  if (!types.includes(entry.entryType) || unread.push(entry) > 1) return;
  require("timers").setImmediate(() => {
    const entries = observer.takeRecords();
    if (entries.length > 0)
      callback.call(
        observer,
        queriesOf(() => entries),
        observer,
      );
  });
}

/**
 * @param {PerformanceEntry} entry
 * @returns {PerformanceEntry}
 */
function publish(entry) {
  const { entryType } = entry;
  const hasRoom = entryType === "resource" && timeline.filter((each) => each.entryType === entryType).length < 250;
  if (entryType === "mark" || entryType === "measure" || hasRoom) timeline.push(entry);
  for (const observer of subscriptions.keys()) notify(observer, entry);
  return entry;
}

feed.isObserved = (type) => [...subscriptions.values()].some(({ types }) => types.includes(type));
feed.publish = (name, type, start, detail) =>
  publish(Object.assign(new PerformanceEntry(name, type, start, elapsed() - start, detail), detail));

class PerformanceObserver {
  static supportedEntryTypes = ["function", "http", "http2", "mark", "measure", "resource"];
  #callback;

  /** @param {Function} callback */
  constructor(callback) {
    validateFunction(callback, "callback");
    this.#callback = callback;
  }

  /** @param {{entryTypes?: string[], type?: string, buffered?: boolean}} options */
  observe({ entryTypes, type, buffered }) {
    const { types = [], unread = [] } = subscriptions.get(this) ?? {};
    subscriptions.set(this, { types: entryTypes ?? [...types, type], unread, callback: this.#callback });
    if (buffered) for (const entry of timeline) if (entry.entryType === type) notify(this, entry);
  }

  /** @returns {PerformanceEntry[]} */
  takeRecords() {
    return subscriptions.get(this)?.unread.splice(0) ?? [];
  }

  /** @returns {void} */
  disconnect() {
    subscriptions.delete(this);
  }
}

/**
 * @param {string | number | undefined} mark A name or a time.
 * @returns {number | undefined}
 */
function timeOf(mark) {
  if (mark === undefined || typeof mark === "number") return mark;
  const found = timeline.findLast((entry) => entry.entryType === "mark" && entry.name === mark);
  if (!found) throw new globalThis.DOMException(`The "${mark}" performance mark has not been set`, "SyntaxError");
  return found.startTime;
}

/**
 * @param {string} type
 * @returns {(name?: string) => void}
 */
function clearing(type) {
  return (name) => {
    timeline = timeline.filter((entry) => entry.entryType !== type || entry.name !== (name ?? entry.name));
  };
}

class Performance {
  timeOrigin = Date.now() - elapsed();
}

Object.assign(
  Performance.prototype,
  queriesOf(() => timeline),
  {
    now: () => elapsed(),
    mark: (name, options) => publish(new PerformanceMark(name, options)),
    clearMarks: clearing("mark"),
    clearMeasures: clearing("measure"),
    clearResourceTimings: clearing("resource"),

    /**
     * fetch calls this.
     * @param {{startTime: number, endTime: number}} timing
     * @param {string} url
     * @param {string} initiatorType
     * @returns {PerformanceEntry}
     */
    markResourceTiming({ startTime, endTime }, url, initiatorType) {
      const entry = new PerformanceEntry(url, "resource", startTime, endTime - startTime);
      return publish(Object.assign(entry, { initiatorType }));
    },

    /**
     * @param {string} name
     * @param {string | object} [startOrOptions]
     * @param {string} [endMark]
     * @returns {PerformanceMeasure}
     */
    measure(name, startOrOptions, endMark) {
      const options = typeof startOrOptions === "object" ? (startOrOptions ?? {}) : { start: startOrOptions };
      const { duration, detail } = options;
      const given = timeOf(options.start);
      const end =
        timeOf(endMark ?? options.end) ??
        (given !== undefined && duration !== undefined ? given + duration : elapsed());
      const start = given ?? (duration === undefined ? 0 : end - duration);
      return publish(new PerformanceMeasure(`${name}`, "measure", start, end - start, detail));
    },

    /**
     * @param {Function} action
     * @returns {Function}
     */
    timerify(action) {
      validateFunction(action, "fn");
      return function timerified(...parameters) {
        const start = elapsed();
        const record = () =>
          publish(new PerformanceEntry(action.name, "function", start, elapsed() - start, parameters));
        const result = new.target ? new action(...parameters) : action.apply(this, parameters);
        if (result instanceof Promise) return result.finally(record);
        record();
        return result;
      };
    },

    /** @returns {{timeOrigin: number}} */
    toJSON() {
      return { timeOrigin: this.timeOrigin };
    },
  },
);

module.exports = {
  Performance,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  ...require("internal/modules/unavailable").failing("perf_hooks", "monitorEventLoopDelay createHistogram"),
  performance: new Performance(),
};
