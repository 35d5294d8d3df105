// The members of `process` that measure it: time, memory, and what keeps it alive.
"use strict";

const { hrtime: readClock, elapsed, memoryUsage: readMemory } = require("native:process");
const native = require("native:usage");
const { refuseRange, validateArray, validateNumber, validateObject } = require("internal/validate");

/** @typedef {{user: number, system: number}} CpuTime In microseconds. */
/** @typedef {{type: string, isActive: boolean, isReferenced: boolean, isListening: boolean, fd: number}} Handle */

/** @type {Record<string, string>} Node's name for each kind of libuv's handles that programs make. */
const HANDLE_NAMES = {
  tcp: "TCPSocketWrap",
  pipe: "PipeWrap",
  udp: "UDPWrap",
  tty: "TTYWrap",
  process: "ProcessWrap",
  fs_event: "FSEventWrap",
  fs_poll: "StatWatcher",
  async: "MessagePort",
};

/**
 * @param {[number, number]} [since]
 * @returns {[number, number]} Seconds and nanoseconds.
 */
function hrtime(since) {
  const now = readClock();
  if (since === undefined) return now;
  validateArray(since, "time");
  if (since.length !== 2) refuseRange("time", "2", /** @type {number[]} */ (since).length);
  const nanoseconds = now[1] - since[1];
  return nanoseconds < 0 ? [now[0] - since[0] - 1, nanoseconds + 1e9] : [now[0] - since[0], nanoseconds];
}

/** @returns {bigint} */
hrtime.bigint = () => {
  const [seconds, nanoseconds] = readClock();
  return BigInt(seconds) * 1000000000n + BigInt(nanoseconds);
};

/** @returns {Record<string, number>} */
function memoryUsage() {
  const [rss, heapTotal, heapUsed, , external] = readMemory();
  return { rss, heapTotal, heapUsed, external, arrayBuffers: 0 };
}

/** @returns {number} */
memoryUsage.rss = () => readMemory()[0];

/**
 * @param {number} time
 * @param {string} name
 */
function validateTime(time, name) {
  validateNumber(time, name);
  if (time >= 0 && time <= Number.MAX_SAFE_INTEGER) return;
  const message = `The property '${name}' is invalid. Received ${time}`;
  throw require("internal/errors").codedError(RangeError, "ERR_INVALID_ARG_VALUE", message);
}

/**
 * @param {boolean} isOfThread
 * @param {CpuTime} [since]
 * @returns {CpuTime}
 */
function cpuTime(isOfThread, since) {
  const { userCPUTime: user, systemCPUTime: system } = native.resourceUsage(isOfThread);
  if (!since) return { user, system };
  validateObject(since, "prevValue");
  validateTime(since.user, "prevValue.user");
  validateTime(since.system, "prevValue.system");
  return { user: user - since.user, system: system - since.system };
}

/** @returns {number} */
function availableMemory() {
  const [free, limit] = native.memoryLimits();
  return limit > 0 ? Math.min(free, Math.max(limit - memoryUsage.rss(), 0)) : free;
}

/** @returns {Handle[]} Those that keep the loop alive, or will when they are next read. */
function heldHandles() {
  /** @type {Handle[]} */
  const handles = native.handles();
  return handles.filter(({ type, isReferenced, isActive, fd }) => {
    return type in HANDLE_NAMES && isReferenced && (isActive || fd >= 0);
  });
}

/**
 * libuv counts requests, but does not tell them apart.
 * @returns {string[]}
 */
function requestNames() {
  return new Array(native.requestCount()).fill("FSReqCallback");
}

/** @returns {object[]} Sockets and servers as themselves, and a description of each other handle. */
function getActiveHandles() {
  const others = heldHandles().filter(({ type }) => !["tcp", "pipe", "tty"].includes(type));
  return [...require("internal/net/handles").activeOwners(), ...others];
}

/** @returns {string[]} */
function getActiveResourcesInfo() {
  const handles = heldHandles().map(({ type, isListening }) => {
    return type === "tcp" && isListening ? "TCPServerWrap" : HANDLE_NAMES[type];
  });
  /** @type {any} */
  const timers = require("native:library").isLoaded("timers") ? require("timers") : undefined;
  return [...requestNames(), ...handles, ...(timers?.[Symbol.for("typescope.listActive")]() ?? [])];
}

module.exports = {
  hrtime,
  memoryUsage,
  availableMemory,
  getActiveResourcesInfo,
  constrainedMemory: () => native.memoryLimits()[1],
  uptime: () => elapsed() / 1000,
  resourceUsage: () => native.resourceUsage(false),
  cpuUsage: (/** @type {CpuTime} */ since) => cpuTime(false, since),
  threadCpuUsage: (/** @type {CpuTime} */ since) => cpuTime(true, since),
  _getActiveHandles: getActiveHandles,
  _getActiveRequests: () => requestNames().map((type) => ({ type })),
};
