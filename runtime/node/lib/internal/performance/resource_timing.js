// The entries that fetch makes, and their buffer of limited size.
"use strict";

const { PERMIT, PerformanceEntry } = require("internal/performance/entries");
const { announce } = require("internal/performance/observer");
const { keptOf } = require("internal/performance/timeline");
const { defineGetters } = require("internal/lazy");
const { exposeInterfaces, refuseConstruction } = require("internal/web/interface");

const HEADER_SIZE = 300; // What the standard counts for any response's headers.

/** @type {Record<string, (facts: any) => unknown>} In the order of toJSON. */
const FIELDS = {
  initiatorType: (facts) => facts.initiatorType,
  nextHopProtocol: ({ connection }) => connection?.ALPNNegotiatedProtocol,
  workerStart: ({ timing }) => timing.finalServiceWorkerStartTime,
  redirectStart: ({ timing }) => timing.redirectStartTime,
  redirectEnd: ({ timing }) => timing.redirectEndTime,
  fetchStart: ({ timing }) => timing.postRedirectStartTime,
  domainLookupStart: ({ connection }) => connection?.domainLookupStartTime,
  domainLookupEnd: ({ connection }) => connection?.domainLookupEndTime,
  connectStart: ({ connection }) => connection?.connectionStartTime,
  connectEnd: ({ connection }) => connection?.connectionEndTime,
  secureConnectionStart: ({ connection }) => connection?.secureConnectionStartTime,
  requestStart: ({ timing }) => timing.finalNetworkRequestStartTime,
  responseStart: ({ timing }) => timing.finalNetworkResponseStartTime,
  responseEnd: ({ timing }) => timing.endTime,
  transferSize: ({ timing, cacheMode }) =>
    cacheMode === "local" ? 0 : HEADER_SIZE + (cacheMode === "validated" ? 0 : timing.encodedBodySize),
  encodedBodySize: ({ timing }) => timing.encodedBodySize,
  decodedBodySize: ({ timing }) => timing.decodedBodySize,
  deliveryType: (facts) => facts.deliveryType,
  responseStatus: (facts) => facts.responseStatus,
};

class PerformanceResourceTiming extends PerformanceEntry {
  #facts;

  /** @param {symbol} [permit] */
  constructor(permit = undefined, facts = /** @type {any} */ ({})) {
    if (permit !== PERMIT) refuseConstruction();
    super(permit, facts.url, "resource", facts.timing.startTime, facts.timing.endTime - facts.timing.startTime);
    this.#facts = facts;
  }

  /** @returns {object} */
  toJSON() {
    const fields = Object.entries(FIELDS).map(([name, read]) => [name, read(this.#facts)]);
    return { ...super.toJSON(), ...Object.fromEntries(fields) };
  }

  static {
    for (const [name, read] of Object.entries(FIELDS))
      defineGetters(this.prototype, { [name]: (entry) => read(entry.#facts) });
  }
}

let capacity = 250;
/** @type {PerformanceResourceTiming[]} They wait while the program is asked to make room. */
const overflow = [];

/** @returns {void} */
function askForRoom() {
  const { Event } = require("internal/web/event_target");
  for (let moved = 1; overflow.length > 0 && moved > 0;) {
    if (keptOf("resource").length >= capacity)
      /** @type {any} */ (require("perf_hooks")).performance.dispatchEvent(new Event("resourcetimingbufferfull"));
    const taken = overflow.splice(0, Math.max(capacity - keptOf("resource").length, 0));
    for (const entry of taken) keptOf("resource").push(entry);
    moved = taken.length;
  }
  overflow.length = 0;
}

/** @type {(timing: any, url: string, initiatorType: string, ...rest: any[]) => PerformanceResourceTiming} */
function markResourceTiming(timing, url, initiatorType, ...rest) {
  const [, cacheMode, , responseStatus, deliveryType = ""] = rest;
  const connection = timing.finalConnectionTimingInfo;
  const facts = { timing, connection, url, initiatorType, cacheMode, responseStatus, deliveryType };
  const entry = new PerformanceResourceTiming(PERMIT, facts);
  announce(entry);
  if (overflow.length === 0 && keptOf("resource").length < capacity) keptOf("resource").push(entry);
  else if (overflow.push(entry) === 1) require("timers").setImmediate(askForRoom);
  return entry;
}

/** @param {number} size */
function setResourceTimingBufferSize(size) {
  if (arguments.length === 0) throw require("internal/errors").missingArguments("maxSize");
  capacity = size >= 1 && size < Infinity && typeof size === "number" ? Math.floor(size) : 0;
}

module.exports = {
  ...exposeInterfaces({ PerformanceResourceTiming }),
  markResourceTiming,
  setResourceTimingBufferSize,
};
