// Shows where in the source an error arose: file, line and column, the line itself, and a caret.
// @ts-nocheck
"use strict";

const { scriptSource } = require("native:engine");

/**
 * Lines and columns count from 1.
 * @typedef {{name: string, line: number, column: number, text: string}} Location
 */

const LONGEST_QUOTED_LINE = 200;
const alreadyQuoted = new WeakSet();

/**
 * A long line, as in minified code, is cut around the column.
 * @param {Location} location
 * @returns {string}
 */
function quote({ name, line, column, text }) {
  const start = text.length > LONGEST_QUOTED_LINE ? Math.max(0, column - LONGEST_QUOTED_LINE / 2) : 0;
  const shown = text.slice(start, start + LONGEST_QUOTED_LINE).replace(/[\0-\b\n-\x1f\x7f-\x9f]/g, "\ufffd");
  const indent = shown.slice(0, column - 1 - start).replace(/[^\t]/g, " ");
  return `${name}:${line}:${column}\n${shown}\n${indent}^\n\n`;
}

/**
 * @param {unknown} stack
 * @returns {Location | undefined} That of its first frame that has one.
 */
function topOfStack(stack) {
  const match = typeof stack === "string" && /^ {4}at (?:.*? \()?(.+):(\d+):(\d+)\)?$/m.exec(stack);
  const text = match && scriptSource(match[1])?.split(/\r\n|[\n\r\u2028\u2029]/, Number(match[2]))[match[2] - 1];
  return text ? { name: match[1], line: Number(match[2]), column: Number(match[3]), text } : undefined;
}

/**
 * No frame of a syntax error says where it is, so its stack begins with a quote.
 * @param {Error} error
 * @param {Location} [location]
 */
exports.quoteInStack = (error, location) => {
  if (location === undefined || error?.name !== "SyntaxError" || alreadyQuoted.has(error)) return;
  error.stack = quote(location) + error.stack;
  alreadyQuoted.add(error);
};

/**
 * The option displayErrors of node:vm. Programs match its heading, which has no column.
 * @param {any} error
 * @param {Location} [location]
 */
exports.quoteThrown = (error, location) => {
  if (location === undefined || typeof error?.stack !== "string" || alreadyQuoted.has(error)) return;
  error.stack = quote(location).replace(/:\d+\n/, "\n") + error.stack;
  alreadyQuoted.add(error);
};

/**
 * What to print before an uncaught error.
 * @param {any} error
 * @param {Location} [thrownAt]
 * @returns {string}
 */
exports.quoteOrigin = (error, thrownAt) => {
  const location = alreadyQuoted.has(error) ? undefined : (thrownAt ?? topOfStack(error?.stack));
  return location ? quote(location) : "";
};
