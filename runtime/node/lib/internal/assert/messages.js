// The messages of failed assertions, with a diff where two values should have been equal.
"use strict";

const { classOf } = require("native:engine");
const { editScript } = require("internal/util/diff");
const { inspect } = require("internal/util/inspect");

/**
 * @typedef {import("internal/util/diff").Step} Step
 * @typedef {{message?: any, actual?: any, expected?: any, operator?: string, diff?: string}} Failure
 */

const LONGEST_INLINE_PAIR = 12;
const CONTEXT_LINES = 5;
const MOST_LINES = 50;
const LONGEST_VALUE = 512;
const [GREEN, RED, BLUE, PLAIN] = [32, 31, 34, 39].map((code) => `\x1b[${code}m`);

const IN_FULL = {
  compact: false,
  customInspect: false,
  depth: 1000,
  maxArrayLength: Infinity,
  showHidden: false,
  showProxy: false,
  sorted: true,
  getters: true,
};

/** @type {Record<string, string>} */
const DIFF_HEADINGS = {
  strictEqual: "Expected values to be strictly equal:",
  deepStrictEqual: "Expected values to be strictly deep-equal:",
  partialDeepStrictEqual: "Expected values to be partially and strictly deep-equal:",
};

/**
 * @param {unknown} value
 * @returns {boolean}
 */
function isObject(value) {
  return typeof value === "object" && value !== null;
}

/**
 * @param {unknown} value
 * @returns {boolean}
 */
function isError(value) {
  return value instanceof Error || classOf(value) === "Error";
}

/**
 * Two errors always differ in their stacks, which are not compared, so a diff leaves those out.
 * @param {any} error
 * @param {unknown[]} [outer] The errors that it is the cause of.
 * @returns {object}
 */
function withoutStack(error, outer = []) {
  const copy = Object.create(Object.getPrototypeOf(error), {
    message: { value: error.message },
    name: { value: error.name },
  });
  for (const key of Object.keys(error)) {
    if (key !== "stack" && key !== "cause" && !Object.hasOwn(copy, key))
      Object.defineProperty(copy, key, { value: error[key], enumerable: true });
  }
  if (!Object.hasOwn(error, "cause")) return copy;
  const { cause } = error;
  const value = isError(cause) && !outer.includes(cause) ? withoutStack(cause, [...outer, error]) : cause;
  return Object.defineProperty(copy, "cause", { value });
}

/**
 * @param {Failure} failure
 * @returns {string[]} The actual and the expected value.
 */
function showBoth({ actual, expected }) {
  const values = [actual, expected];
  return (values.every(isError) ? values.map((error) => withoutStack(error)) : values).map((value) =>
    inspect(value, IN_FULL),
  );
}

/** @returns {boolean} */
function usesColor() {
  return require("internal/process/stdio").wantsColor("stderr");
}

/**
 * @param {Step[]} steps
 * @returns {{body: string, hasGaps: boolean}} Long runs of equal lines are cut short.
 */
function drawLines(steps) {
  const marks = usesColor() ? [`${RED}-${PLAIN} `, `${PLAIN}  `, `${GREEN}+${PLAIN} `] : ["- ", "  ", "+ "];
  const lines = [];
  let hasGaps = false;
  for (let start = 0, end = 0; start < steps.length; start = end) {
    const side = steps[start][0];
    while (steps[end]?.[0] === side) end++;
    const run = steps.slice(start, end).map(([, line]) => marks[side + 1] + line);
    if (side === 0 && end === steps.length) {
      run.splice(CONTEXT_LINES);
    } else if (side === 0 && run.length > CONTEXT_LINES + 2) {
      run.splice(CONTEXT_LINES, run.length - CONTEXT_LINES - 1, usesColor() ? `${BLUE}...${PLAIN}` : "...");
      hasGaps = true;
    }
    lines.push(run);
  }
  return { body: lines.flat().join("\n"), hasGaps };
}

/**
 * A caret under the first character that differs, unless that is plain to see or the lines would wrap.
 * @param {string} left
 * @param {string} right
 * @returns {string}
 */
function pointAtDifference(left, right) {
  const { stderr } = /** @type {any} */ (require("process"));
  if (left.length + right.length > (stderr.isTTY ? stderr.columns : 80)) return "";
  const index = left.split("").findIndex((character, at) => character !== right[at]);
  return index > 2 ? `\n  ${" ".repeat(index)}^` : "";
}

/**
 * @param {Failure} failure
 * @param {string[]} lines
 * @param {string} [mark]
 * @returns {string}
 */
function firstLines({ diff }, lines, mark = "...") {
  return (diff === "full" || lines.length <= MOST_LINES ? lines : [...lines.slice(0, MOST_LINES - 4), mark]).join("\n");
}

/**
 * @param {Failure} failure
 * @returns {string}
 */
function describeDifference(failure) {
  const { actual, expected, operator = "", message } = failure;
  const areReferences =
    operator === "strictEqual" && Object(actual) === actual && typeof actual === typeof expected && expected !== null;
  const usual = areReferences ? 'Expected "actual" to be reference-equal to "expected":' : DIFF_HEADINGS[operator];
  const heading = message ? String(message) : usual;
  const [left, right] = showBoth(failure);
  const legend = usesColor() ? `${GREEN}+ actual${PLAIN} ${RED}- expected${PLAIN}` : "+ actual - expected";

  if (!left.includes("\n") && !right.includes("\n") && !(isObject(actual) && isObject(expected))) {
    const quotes = [actual, expected].filter((value) => typeof value === "string").length * 2;
    const isShort = left.length + right.length - quotes <= LONGEST_INLINE_PAIR && (actual !== 0 || expected !== 0);
    if (isShort) return `${heading}\n\n${left} !== ${right}\n`;
    if (quotes === 4 && usesColor()) {
      const painted = editScript(left, right).map(([side, letter]) => [RED, PLAIN, GREEN][side + 1] + letter + PLAIN);
      return `${heading}\n${GREEN}actual${PLAIN} ${RED}expected${PLAIN}\n\n${painted.join("")}\n`;
    }
    return `${heading}\n${legend}\n\n${
      drawLines([
        [1, left],
        [-1, right],
      ]).body
    }${pointAtDifference(left, right)}\n`;
  }
  if (left === right) {
    const title = message ? heading : "Values have same structure but are not reference-equal:";
    return `${title}\n\n${firstLines(failure, left.split("\n"))}\n`;
  }
  // The last entry of an object differs from an inner one by its comma alone.
  /** @type {(a: string, b: string) => boolean} */
  const isSameEntry = (a, b) => a === b || (Math.abs(a.length - b.length) === 1 && (a === `${b},` || b === `${a},`));
  const { body, hasGaps } = drawLines(
    editScript(left.split("\n"), right.split("\n"), isObject(actual) ? isSameEntry : undefined),
  );
  return `${heading}\n${legend}${hasGaps ? "\n... Skipped lines" : ""}\n\n${body}\n`;
}

/**
 * @param {string} verdict
 * @param {Failure} failure
 * @returns {string}
 */
function describeSameness(verdict, failure) {
  const text = firstLines(failure, showBoth(failure)[0].split("\n"));
  const body = text.includes("\n") ? `\n\n${text}\n` : `${text.length > 5 ? "\n\n" : " "}${text}`;
  return `Expected "actual" ${verdict}:${body}`;
}

/**
 * @param {Failure} failure
 * @returns {string[]}
 */
function showBriefly(failure) {
  const limit = failure.diff === "full" ? Infinity : LONGEST_VALUE;
  return showBoth(failure).map((text) => (text.length > limit ? `${text.slice(0, limit - 3)}...` : text));
}

/**
 * @param {string} verdict
 * @param {Failure} failure
 * @returns {string}
 */
function describeMatch(verdict, { actual, expected }) {
  if (typeof actual === "string") {
    return `The input ${verdict} the regular expression ${inspect(expected)}. Input:\n\n${inspect(actual)}\n`;
  }
  return `The "string" argument must be of type string. Received type ${typeof actual} (${inspect(actual)})`;
}

/** @type {Record<string, (failure: Failure) => string>} */
const MESSAGES = {
  notStrictEqual(failure) {
    const isReference = Object(failure.actual) === failure.actual;
    return describeSameness(
      isReference ? 'not to be reference-equal to "expected"' : "to be strictly unequal to",
      failure,
    );
  },
  notDeepStrictEqual: (failure) => describeSameness("not to be strictly deep-equal to", failure),
  deepEqual: (failure) =>
    `Expected values to be loosely deep-equal:\n\n${showBriefly(failure).join("\n\nshould loosely deep-equal\n\n")}`,
  notDeepEqual(failure) {
    const [left, right] = showBriefly(failure);
    if (left === right) return `Expected "actual" not to be loosely deep-equal to:\n\n${left}`;
    return `Expected values not to be loosely deep-equal:\n\n${left}\n\nshould not loosely deep-equal\n\n${right}`;
  },
  match: (failure) => describeMatch("did not match", failure),
  doesNotMatch: (failure) => describeMatch("was expected to not match", failure),
  ifError({ actual }) {
    const hasMessage = typeof actual === "object" && typeof actual.message === "string";
    const text = hasMessage ? actual.message || (actual.constructor?.name ?? "") : inspect(actual);
    return `ifError got unwanted exception: ${text}`;
  },
  fail: () => "Failed",
};

/**
 * @param {Failure} failure
 * @returns {string} A message that was given takes the place of a diff's heading, or else stands alone.
 */
exports.describeFailure = (failure) => {
  const { message, operator = "undefined" } = failure;
  if (Object.hasOwn(DIFF_HEADINGS, operator)) return describeDifference(failure);
  if (message !== undefined && message !== null) return String(message);
  return Object.hasOwn(MESSAGES, operator) ? MESSAGES[operator](failure) : showBriefly(failure).join(` ${operator} `);
};
