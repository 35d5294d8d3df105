// Standard input when it is a pipe, a socket or a terminal. While it is paused, it does not keep the program alive.
"use strict";

const { Socket } = /** @type {any} */ (require("net"));
const { ReadStream, isatty } = /** @type {any} */ (require("tty"));
const { nextTick } = require("internal/ticks");

/**
 * A read that is under way would take the next line from a child that inherits the input.
 * @param {any} input
 */
function stopIfPaused(input) {
  if (!input._handle?.reading || input.readableFlowing || input.listenerCount("readable") > 0) return;
  input._handle.reading = input._readableState.reading = false;
  input._handle.readStop();
}

/** @returns {object} */
exports.openStreamInput = () => {
  // With no read-ahead, what the program does not ask for is left for the next reader.
  const options = { fd: 0, readable: true, writable: false, manualStart: true, highWaterMark: 0 };
  const input = isatty(0) ? new ReadStream(0) : new Socket(options);
  input.fd = 0;
  input.on("pause", () => nextTick(stopIfPaused, input.unref()));
  return input.on("resume", () => input.ref());
};
