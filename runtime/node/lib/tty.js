// node:tty. Most programs only ask `isatty`, so the streams load on first use.
"use strict";

const { handleType } = require("native:process");
const { defineLazyExports } = require("internal/lazy");

/**
 * @param {number} fd
 * @returns {boolean}
 */
exports.isatty = (fd) => Number.isInteger(fd) && fd >= 0 && fd < 2 ** 31 && handleType(fd) === "tty";

defineLazyExports(exports, "internal/net/terminal", ["ReadStream", "WriteStream"]);
