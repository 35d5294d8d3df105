// The terminal codes that move the cursor and erase.
// @ts-nocheck
"use strict";

/**
 * @param {object | null | undefined} stream
 * @param {string} code
 * @param {Function} [callback]
 * @returns {boolean}
 */
function send(stream, code, callback) {
  if (stream && code !== "") return stream.write(code, callback);
  if (callback) require("internal/ticks").nextTick(callback, null);
  return true;
}

/**
 * @param {number} distance
 * @param {string} backwards
 * @param {string} forwards
 * @returns {string}
 */
function step(distance, backwards, forwards) {
  return distance ? `\x1b[${Math.abs(distance)}${distance < 0 ? backwards : forwards}` : "";
}

/**
 * @param {object} stream
 * @param {number} x
 * @param {number | Function} [y]
 * @param {Function} [callback]
 * @returns {boolean}
 */
exports.cursorTo = (stream, x, y, callback) => {
  const code = typeof y === "number" ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`;
  return send(stream, typeof x === "number" ? code : "", typeof y === "function" ? y : callback);
};

/**
 * @param {object} stream
 * @param {number} dx
 * @param {number} dy
 * @param {Function} [callback]
 * @returns {boolean}
 */
exports.moveCursor = (stream, dx, dy, callback) => send(stream, step(dx, "D", "C") + step(dy, "A", "B"), callback);

/**
 * @param {object} stream
 * @param {number} direction Left, all or right: -1, 0 or 1.
 * @param {Function} [callback]
 * @returns {boolean}
 */
exports.clearLine = (stream, direction, callback) =>
  send(stream, `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`, callback);

/**
 * @param {object} stream
 * @param {Function} [callback]
 * @returns {boolean}
 */
exports.clearScreenDown = (stream, callback) => send(stream, "\x1b[0J", callback);
