// node:tty. Most programs only ask `isatty`, so the streams load on first use.
// @ts-nocheck
"use strict";

const { handleType } = require("native:process");
const { defineLazyExports } = require("internal/lazy");

/**
 * @param {number} fd
 * @returns {boolean}
 */
exports.isatty = (fd) => Number.isInteger(fd) && fd >= 0 && handleType(fd) === "tty";

defineLazyExports(exports, "internal/process/terminal_output", ["WriteStream"]);
defineLazyExports(exports, "internal/process/input_stream", ["ReadStream"]);
