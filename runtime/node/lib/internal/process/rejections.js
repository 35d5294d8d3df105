// Reports promises that were rejected and still have no handler once the job queue is empty.
"use strict";

// The engine appends a promise, and then true if it has just gained its first handler, or else its async context.
const { rejections, promiseDetails, proxyDetails, setContext } = require("native:engine");
const process = require("process");
const { execution } = require("internal/ticks");

const ORIGIN =
  "This error originated either by throwing inside of an async function without a catch block, " +
  "or by rejecting a promise which was not handled with .catch().";

/** @type {WeakMap<Promise<unknown>, number>} The number by which warnings name each. */
const reported = new WeakMap();
let reportCount = 0;
/** @type {Map<Promise<unknown>, unknown>} Kept here, so that a listener that throws does not lose the others. */
const unhandled = new Map();
/** @type {Promise<unknown>[]} */
const handledLate = [];

/**
 * @param {unknown} reason
 * @returns {reason is Error}
 */
function hasStack(reason) {
  return typeof reason === "object" && reason !== null && !proxyDetails(reason) && "stack" in reason;
}

/**
 * @param {unknown} reason
 * @returns {string}
 */
function show(reason) {
  return typeof reason === "string" ? reason : require("internal/util/inspect").inspect(reason);
}

/** @param {unknown} reason */
function raise(reason) {
  /** @type {any} */
  let error = reason;
  if (!hasStack(reason)) {
    error = Object.assign(new Error(`${ORIGIN} The promise rejected with the reason "${show(reason)}".`), {
      code: "ERR_UNHANDLED_REJECTION",
    });
    require("internal/lazy").defineHidden(error, "name", "UnhandledPromiseRejection");
  }
  require("internal/process/uncaught").handleUncaught(error, "unhandledRejection");
}

/**
 * @param {unknown} reason
 * @param {number} number
 */
function warn(reason, number) {
  const name = "UnhandledPromiseRejectionWarning";
  const message =
    `Unhandled promise rejection. ${ORIGIN} To terminate the node process on unhandled promise rejection, use the ` +
    "CLI flag `--unhandled-rejections=strict` (see https://nodejs.org/api/cli.html#cli_unhandled_rejections_mode). " +
    `(rejection id: ${number})`;
  const advice = Object.assign(new Error(message), { name });
  if (hasStack(reason)) advice.stack = reason.stack;
  process.emitWarning(hasStack(reason) ? String(reason.stack) : show(reason), name);
  process.emitWarning(advice);
}

/**
 * @param {Promise<unknown>} promise
 * @param {any} domain That in which it was made.
 */
function report(promise, domain) {
  const number = ++reportCount;
  reported.set(promise, number);
  const reason = promiseDetails(promise)[1];
  const mode = require("internal/flags").flagValues("--unhandled-rejections").at(-1) ?? "throw";
  if (mode === "strict") raise(reason);
  const isHeard =
    domain?.listenerCount("error") > 0
      ? domain.emit("error", reason)
      : process.emit("unhandledRejection", reason, promise);
  if (mode === "none" || (isHeard && mode !== "warn")) return;
  if (mode === "throw") raise(reason);
  else warn(reason, number);
  if (mode === "warn-with-error-code") process.exitCode = 1;
}

/** @param {Promise<unknown>} promise */
function reportHandled(promise) {
  if (process.emit("rejectionHandled", promise)) return;
  const message = `Promise rejection was handled asynchronously (rejection id: ${reported.get(promise)})`;
  process.emitWarning(message, "PromiseRejectionHandledWarning");
}

/** @returns {void} */
function takeEvents() {
  const events = rejections.splice(0);
  for (let index = 0; index < events.length; index += 2) {
    const promise = events[index];
    if (promise === null) continue;
    if (events[index + 1] !== true) unhandled.set(promise, events[index + 1]);
    else if (!unhandled.delete(promise) && reported.has(promise)) handledLate.push(promise);
  }
}

/** @returns {boolean} Whether listeners ran, which may have queued more work. */
exports.reportRejections = () => {
  takeEvents();
  if (handledLate.length + unhandled.size === 0) return false;
  // An empty event brings the loop back here, whether this returns or a listener throws.
  rejections.push(null, false);
  for (let promise; (promise = handledLate.shift());) reportHandled(promise);
  for (const [promise, context] of unhandled) {
    unhandled.delete(promise);
    const scope = execution.hooks?.scopeOfPromise(promise);
    execution.current = scope ?? execution.IDLE;
    setContext(context);
    report(promise, scope?.domain);
  }
  setContext(undefined);
  execution.current = execution.IDLE;
  return true;
};
