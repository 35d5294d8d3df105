// The messages of failed assertions, with a line diff where two values should have been equal.
// @ts-nocheck
"use strict";

const { inspect } = require("internal/util/inspect");

const LONGEST_INLINE_PAIR = 12;
const TERMINAL_WIDTH = 80;
const CONTEXT_LINES = 3;
const LARGEST_DIFF_TABLE = 4e6;

const IN_FULL = {
  compact: false,
  customInspect: false,
  depth: 1000,
  maxArrayLength: Infinity,
  sorted: true,
  getters: true,
};

/**
 * @param {unknown} value
 * @returns {string}
 */
function show(value) {
  return inspect(value, IN_FULL);
}

/**
 * @param {unknown} value
 * @returns {boolean}
 */
function isReference(value) {
  return Object(value) === value;
}

/**
 * A last entry differs from an inner one by its comma alone.
 * @param {string} a
 * @param {string} b
 * @returns {boolean}
 */
function isSameLine(a, b) {
  return a === b || a === `${b},` || b === `${a},`;
}

/**
 * By longest common subsequence.
 * @param {string[]} actual
 * @param {string[]} expected
 * @returns {string[]} Lines marked "+ ", "- " or " ".
 */
function diffLines(actual, expected) {
  const width = expected.length + 1;
  const isAffordable = actual.length * width <= LARGEST_DIFF_TABLE;
  const common = new Uint32Array(isAffordable ? (actual.length + 1) * width : 0);
  for (let row = isAffordable ? actual.length - 1 : -1; row >= 0; row--) {
    for (let column = expected.length - 1, cell = row * width + column; column >= 0; column--, cell--) {
      common[cell] = isSameLine(actual[row], expected[column])
        ? common[cell + width + 1] + 1
        : Math.max(common[cell + width], common[cell + 1]);
    }
  }
  const lines = [];
  for (let row = 0, column = 0; row < actual.length || column < expected.length; ) {
    const cell = row * width + column;
    const prefersActual = isAffordable ? common[cell + width] >= common[cell + 1] : row <= column;
    if (row < actual.length && column < expected.length && isSameLine(actual[row], expected[column])) {
      lines.push(`  ${actual[row++]}`);
      column++;
    } else if (column === expected.length || (row < actual.length && prefersActual)) {
      lines.push(`+ ${actual[row++]}`);
    } else {
      lines.push(`- ${expected[column++]}`);
    }
  }
  return lines;
}

/**
 * Replaces the middle of each long run of equal lines.
 * @param {string[]} lines
 * @returns {string[]}
 */
function skipEqualRuns(lines) {
  const kept = [];
  for (let start = 0, end = 0; start < lines.length; start = end) {
    const isEqual = lines[start][0] === " ";
    while (end < lines.length && (lines[end][0] === " ") === isEqual) end++;
    const isLong = isEqual && end - start > 2 * CONTEXT_LINES;
    kept.push(
      isLong
        ? [...lines.slice(start, start + CONTEXT_LINES - 1), "...", ...lines.slice(end - CONTEXT_LINES + 1, end)]
        : lines.slice(start, end),
    );
  }
  return kept.flat();
}

/**
 * A caret under the first character that differs.
 * @param {string} a
 * @param {string} b
 * @returns {string}
 */
function pointAtDifference(a, b) {
  let index = 0;
  while (a[index] === b[index]) index++;
  return index > 2 && a.length + b.length < TERMINAL_WIDTH ? `\n  ${" ".repeat(index)}^` : "";
}

/**
 * @param {string} heading
 * @param {unknown} actual
 * @param {unknown} expected
 * @returns {string}
 */
function describeDifference(heading, actual, expected) {
  const [left, right] = [show(actual), show(expected)];
  if (left === right) return `Values have same structure but are not reference-equal:\n\n${left}\n`;
  const areOneLiners = !left.includes("\n") && !right.includes("\n");
  const areShort = areOneLiners && left.length + right.length <= LONGEST_INLINE_PAIR;
  if (areShort && !isReference(actual) && !isReference(expected) && (actual !== 0 || expected !== 0)) {
    return `${heading}\n\n${left} !== ${right}\n`;
  }
  const lines = skipEqualRuns(diffLines(left.split("\n"), right.split("\n")));
  const legend = `+ actual - expected${lines.includes("...") ? " ... Lines skipped" : ""}`;
  return `${heading}\n${legend}\n\n${lines.join("\n")}${areOneLiners && !areShort ? pointAtDifference(left, right) : ""}`;
}

/**
 * @param {string} heading
 * @param {unknown} value
 * @returns {string}
 */
function describeSameness(heading, value) {
  const text = show(value);
  return text.includes("\n") ? `${heading}\n\n${text}\n` : `${heading}${text.length > 5 ? "\n\n" : " "}${text}`;
}

/**
 * @param {string} verdict
 * @param {unknown} text
 * @param {RegExp} pattern
 * @returns {string}
 */
function describeMatch(verdict, text, pattern) {
  if (typeof text !== "string")
    return `The "string" argument must be of type string. Received type ${typeof text} (${inspect(text)})`;
  return `The input ${verdict} the regular expression ${inspect(pattern)}. Input:\n\n${inspect(text)}\n`;
}

/**
 * @param {any} value
 * @returns {string}
 */
function describeUnwanted(value) {
  if (typeof value !== "object" || typeof value.message !== "string") return inspect(value);
  return value.message || (value.constructor?.name ?? "");
}

/** @type {Record<string, (actual: any, expected: any) => string>} */
const MESSAGES = {
  strictEqual(actual, expected) {
    const areReferences = isReference(actual) && isReference(expected);
    const heading = areReferences
      ? 'Expected "actual" to be reference-equal to "expected":'
      : "Expected values to be strictly equal:";
    return describeDifference(heading, actual, expected);
  },
  notStrictEqual: (actual) =>
    describeSameness(
      `Expected "actual" ${isReference(actual) ? 'not to be reference-equal to "expected":' : "to be strictly unequal to:"}`,
      actual,
    ),
  deepStrictEqual: (actual, expected) =>
    describeDifference("Expected values to be strictly deep-equal:", actual, expected),
  notDeepStrictEqual: (actual) => describeSameness('Expected "actual" not to be strictly deep-equal to:', actual),
  deepEqual: (actual, expected) =>
    `Expected values to be loosely deep-equal:\n\n${show(actual)}\n\nshould loosely deep-equal\n\n${show(expected)}`,
  notDeepEqual: (actual) => `Expected "actual" not to be loosely deep-equal to:\n\n${show(actual)}`,
  match: (text, pattern) => describeMatch("did not match", text, pattern),
  doesNotMatch: (text, pattern) => describeMatch("was expected to not match", text, pattern),
  ifError: (value) => `ifError got unwanted exception: ${describeUnwanted(value)}`,
  fail: () => "Failed",
};

/**
 * @param {string} operator
 * @param {unknown} actual
 * @param {unknown} expected
 * @returns {string}
 */
exports.describeFailure = (operator, actual, expected) =>
  Object.hasOwn(MESSAGES, operator)
    ? MESSAGES[operator](actual, expected)
    : `${show(actual)} ${operator} ${show(expected)}`;
