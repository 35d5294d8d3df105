// PerformanceObserver, and the delivery of new entries to it.
"use strict";

const { elapsed } = require("native:process");
const { PERMIT, PerformanceNodeEntry } = require("internal/performance/entries");
const { addQueries, keptOf } = require("internal/performance/timeline");
const feed = require("internal/performance_feed");
const { refuseValue, validateArray, validateFunction, validateObject } = require("internal/validate");
const { exposeInterfaces, refuseConstruction, showInInspect } = require("internal/web/interface");

/** @typedef {import("./timeline").Entry} Entry */
/** @typedef {{types: Set<string>, isSingle: boolean, unread: Entry[], callback: Function}} Subscription */

const TYPES = Object.freeze(["dns", "function", "gc", "http", "http2", "mark", "measure", "net", "resource"]);
const GC = { MAJOR: 4, MINOR: 1, INCREMENTAL: 8, WEAKCB: 16 };
const GC_FLAGS = {
  NO: 0,
  CONSTRUCT_RETAINED: 2,
  FORCED: 4,
  SYNCHRONOUS_PHANTOM_PROCESSING: 8,
  ALL_AVAILABLE_GARBAGE: 16,
  ALL_EXTERNAL_MEMORY: 32,
  SCHEDULE_IDLE: 64,
};

/** @type {Map<PerformanceObserver, Subscription>} */
const subscriptions = new Map();
/** @type {Set<string>} */
let observedTypes = new Set();
let isDeliveryDue = false;

class PerformanceObserverEntryList {
  #entries;

  /** @param {symbol} [permit] */
  constructor(permit = undefined, entries = /** @type {Entry[]} */ ([])) {
    if (permit !== PERMIT) refuseConstruction();
    this.#entries = entries;
  }

  static {
    addQueries(this, (list) => [list.#entries]);
    showInInspect(this, (list) => list.#entries);
  }
}

/** @returns {void} */
function deliver() {
  isDeliveryDue = false;
  for (const [observer, { unread, callback }] of subscriptions)
    if (unread.length > 0)
      callback.call(observer, new PerformanceObserverEntryList(PERMIT, unread.splice(0)), observer);
}

/**
 * @param {Subscription} subscription
 * @param {Entry} entry
 */
function offer({ types, unread }, entry) {
  if (!types.has(entry.entryType)) return;
  unread.push(entry);
  if (!isDeliveryDue) require("timers").setImmediate(deliver);
  isDeliveryDue = true;
}

/** @param {Entry} entry */
function announce(entry) {
  if (subscriptions.size > 0) for (const subscription of subscriptions.values()) offer(subscription, entry);
}

/** @param {number[]} figures */
function announceCollections(figures) {
  for (let at = 0; at < figures.length; at += 4) {
    const [start, duration, isFull, isForced] = figures.slice(at, at + 4);
    const detail = { kind: isFull ? GC.MAJOR : GC.MINOR, flags: isForced ? GC_FLAGS.FORCED : GC_FLAGS.NO };
    announce(new PerformanceNodeEntry(PERMIT, "gc", "gc", start, duration, detail));
  }
}

/** @returns {void} */
function recountTypes() {
  const hadGc = observedTypes.has("gc");
  observedTypes = new Set([...subscriptions.values()].flatMap(({ types }) => [...types]));
  if (observedTypes.has("gc") !== hadGc)
    require("native:performance").watchCollections(hadGc ? undefined : announceCollections);
}

feed.isObserved = (type) => observedTypes.has(type);
feed.publish = (name, type, start, detail) =>
  announce(new PerformanceNodeEntry(PERMIT, name, type, start, elapsed() - start, detail));

class PerformanceObserver {
  #callback;

  /** @param {Function} callback */
  constructor(callback) {
    validateFunction(callback, "callback");
    this.#callback = callback;
  }

  static get supportedEntryTypes() {
    return TYPES;
  }

  /** @param {{entryTypes?: string[], type?: any, buffered?: boolean}} options */
  observe(options = {}) {
    validateObject(options, "options");
    const { entryTypes, type, buffered } = options;
    const isSingle = entryTypes === undefined;
    if (isSingle && type === undefined)
      throw require("internal/errors").missingArguments("options.entryTypes", "options.type");
    if (entryTypes != null && type != null)
      refuseValue("options.entryTypes", entryTypes, "can not be set with options.type together");
    if (!isSingle) validateArray(entryTypes, "options.entryTypes");
    /** @type {Subscription} */
    const subscription = subscriptions.get(this) ?? {
      types: new Set(),
      isSingle,
      unread: [],
      callback: this.#callback,
    };
    if (subscription.isSingle !== isSingle) {
      const message = `PerformanceObserver can not change to ${isSingle ? "single" : "multiple"} observations`;
      throw new (require("internal/web/dom_exception").DOMException)(message, "InvalidModificationError");
    }
    subscription.types = new Set((entryTypes ?? [...subscription.types, type]).filter((each) => TYPES.includes(each)));
    if (subscription.types.size > 0) subscriptions.set(this, subscription);
    else subscriptions.delete(this);
    recountTypes();
    if (buffered && isSingle) for (const entry of keptOf(type)) offer(subscription, entry);
  }

  /** @returns {Entry[]} */
  takeRecords() {
    return subscriptions.get(this)?.unread.splice(0) ?? [];
  }

  /** @returns {void} */
  disconnect() {
    subscriptions.delete(this);
    recountTypes();
  }
}

const constants = Object.fromEntries([
  ...Object.entries(GC).map(([name, value]) => [`NODE_PERFORMANCE_GC_${name}`, value]),
  ...Object.entries(GC_FLAGS).map(([name, value]) => [`NODE_PERFORMANCE_GC_FLAGS_${name}`, value]),
]);

module.exports = { ...exposeInterfaces({ PerformanceObserver, PerformanceObserverEntryList }), announce, constants };
