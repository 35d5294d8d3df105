// How many terminal columns a text takes.
// @ts-nocheck
"use strict";

const { codePointWidth } = require("native:encoding");

/**
 * Removes colours, cursor movements and links.
 * @param {string} text
 * @returns {string}
 */
function stripEscapes(text) {
  if (!text.includes("\x1b") && !text.includes("\x9b")) return text;
  return text.replace(
    /\x1b\][^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)|(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[()#][0-9A-Z]|\x1b[0-9=>A-Zc]/g,
    "",
  );
}

/**
 * @param {string} text
 * @returns {number}
 */
function textWidth(text) {
  const visible = stripEscapes(text);
  let width = 0;
  for (let index = 0; index < visible.length; index++) {
    const point = visible.codePointAt(index);
    if (point > 0xffff) index++;
    width += point < 0x7f ? Number(point >= 0x20) : codePointWidth(point);
  }
  return width;
}

module.exports = { stripEscapes, textWidth };
