// Standard input when it is a pipe, a socket or a terminal. While it is paused, it does not keep the program alive.
"use strict";

const { Socket } = /** @type {any} */ (require("net"));
const { ReadStream, isatty } = /** @type {any} */ (require("tty"));

/** @returns {object} */
exports.openStreamInput = () => {
  // With no read-ahead, what the program does not ask for is left for the next reader.
  const options = { fd: 0, readable: true, writable: false, manualStart: true, highWaterMark: 0 };
  const input = isatty(0) ? new ReadStream(0) : new Socket(options);
  input.fd = 0;
  return input.on("pause", () => input.unref()).on("resume", () => input.ref());
};
