// The ports by which the library talks to its threads. They have no events, so they cost little to start.
"use strict";

const native = require("native:port");
const { unpack } = require("internal/worker/clone");

/**
 * @param {object} end
 * @param {(value: any) => void} onValue
 * @param {() => void} [onClose]
 * @returns {object} A handle for native:port. It delivers, and does not keep the loop alive.
 */
exports.listenOn = (end, onValue, onClose = undefined) => {
  const port = native.open(end, (/** @type {object | undefined} */ message) =>
    message === undefined ? onClose?.() : onValue(unpack(message)),
  );
  native.setStarted(port, true);
  return port;
};

/**
 * @param {object} end
 * @returns {object} A handle that delivers nothing by itself.
 */
exports.openQuietly = (end) => native.open(end, () => {});
