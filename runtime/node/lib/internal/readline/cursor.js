// The terminal codes that move the cursor and erase.
"use strict";

const { refuseValue, validateFunction } = require("internal/validate");

/**
 * @param {any} stream
 * @param {string} code
 * @param {any} [callback]
 * @returns {boolean}
 */
function send(stream, code, callback) {
  if (callback !== undefined) validateFunction(callback, "callback");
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
 * @param {any} stream
 * @param {number} x
 * @param {number | Function} [y]
 * @param {Function} [callback]
 * @returns {boolean}
 */
function cursorTo(stream, x, y, callback) {
  if (typeof y === "function") return cursorTo(stream, x, undefined, y);
  if (Number.isNaN(x)) refuseValue("x", x);
  if (Number.isNaN(y)) refuseValue("y", y);
  if (typeof x === "number")
    return send(stream, typeof y === "number" ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`, callback);
  if (!stream || typeof y !== "number") return send(stream, "", callback);
  throw require("internal/errors").codedError(
    TypeError,
    "ERR_INVALID_CURSOR_POS",
    "Cannot set cursor row without setting its column",
  );
}

module.exports = {
  cursorTo,
  /** @type {(stream: any, dx: number, dy: number, callback?: Function) => boolean} */
  moveCursor: (stream, dx, dy, callback) => send(stream, step(dx, "D", "C") + step(dy, "A", "B"), callback),
  /** @type {(stream: any, direction: number, callback?: Function) => boolean} */
  clearLine: (stream, direction, callback) =>
    send(stream, `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`, callback),
  /** @type {(stream: any, callback?: Function) => boolean} */
  clearScreenDown: (stream, callback) => send(stream, "\x1b[0J", callback),
};
