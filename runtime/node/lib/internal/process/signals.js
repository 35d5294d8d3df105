// Delivers signals to `process` while it has listeners for them.
"use strict";

const native = require("native:signal");
const process = require("process");
const { signals } = require("native:constants");

/**
 * @param {string | number} signal
 * @returns {number}
 */
exports.signalNumber = (signal) => {
  if (typeof signal === "number" && Number.isInteger(signal)) return signal;
  if (typeof signal === "string" && Object.hasOwn(signals, signal)) return signals[signal];
  throw require("internal/errors").codedError(TypeError, "ERR_UNKNOWN_SIGNAL", `Unknown signal: ${signal}`);
};

/**
 * Called before a listener is added.
 * @param {string} name
 */
exports.watch = (name) => {
  if (!(name in signals) || process.listenerCount(name) > 0) return;
  const status = native.watch(signals[name], () => process.emit(name, name, signals[name]));
  if (status < 0) throw require("internal/errors").errnoError(status, "uv_signal_start");
};

/**
 * Called after a listener is removed.
 * @param {string} name
 */
exports.unwatch = (name) => {
  if (name in signals && process.listenerCount(name) === 0) native.unwatch(signals[name]);
};
