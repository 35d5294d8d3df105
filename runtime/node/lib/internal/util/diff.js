// util.diff, and the diffs of failed assertions: a shortest edit script, by the greedy algorithm of Myers (1986).
"use strict";

const { validateString } = require("internal/validate");

// The work grows with the square of the number of edits. Past this many, the rest is given as wholly different.
const MOST_EDITS = 2000;

/**
 * 1 is only in the first list, -1 is only in the second, and 0 is in both.
 * @typedef {[1 | 0 | -1, string]} Step
 *
 * The end of a path through both lists: one edit after `previous`, and then all the lines that agree.
 * @typedef {{left: number, right: number, edit: 1 | 0 | -1, previous: Path | undefined}} Path
 */

/**
 * @param {ArrayLike<string>} actual
 * @param {ArrayLike<string>} expected
 * @param {(a: string, b: string) => boolean} isSame
 * @returns {Path} One that reaches both ends, or the furthest that is affordable.
 */
function findPath(actual, expected, isSame) {
  /** @type {(previous: Path | undefined, edit: 1 | 0 | -1) => Path} */
  const extend = (previous, edit) => {
    let left = (previous?.left ?? 0) + Number(edit === 1);
    let right = (previous?.right ?? 0) + Number(edit === -1);
    for (; left < actual.length && right < expected.length && isSame(actual[left], expected[right]); left++) right++;
    return { left, right, edit, previous };
  };
  /** @param {Path} path */
  const progress = (path) => Math.min(path.left, actual.length) + Math.min(path.right, expected.length);

  // The furthest path on each diagonal that so many edits can reach, from the most of -1 to the most of 1.
  let front = [extend(undefined, 0)];
  for (;;) {
    const done = front.find((path) => path.left === actual.length && path.right === expected.length);
    if (done) return done;
    if (front.length > MOST_EDITS) {
      const inside = front.filter((path) => path.left <= actual.length && path.right <= expected.length);
      return inside.reduce((best, path) => (progress(path) > progress(best) ? path : best));
    }
    const last = front;
    front = last.map((above, index) => {
      const below = last[index - 1];
      return below && below.left >= above.left ? extend(below, 1) : extend(above, -1);
    });
    front.push(extend(last.at(-1), 1));
  }
}

/**
 * @param {ArrayLike<string>} actual
 * @param {ArrayLike<string>} expected
 * @param {(a: string, b: string) => boolean} [isSame] Of two lines that it takes as one, the longer is given.
 * @returns {Step[]}
 */
function editScript(actual, expected, isSame = Object.is) {
  /** @type {Path[]} */
  const paths = [];
  for (let path = /** @type {Path | undefined} */ (findPath(actual, expected, isSame)); path; path = path.previous)
    paths.push(path);
  /** @type {Step[]} */
  const steps = [];
  let [left, right] = [0, 0];
  for (const path of paths.reverse()) {
    if (path.edit !== 0) steps.push([path.edit, path.edit === 1 ? actual[left++] : expected[right++]]);
    for (; left < path.left; left++, right++) {
      steps.push([0, expected[right].length > actual[left].length ? expected[right] : actual[left]]);
    }
  }
  while (left < actual.length) steps.push([1, actual[left++]]);
  while (right < expected.length) steps.push([-1, expected[right++]]);
  return steps;
}

/**
 * @param {string | string[]} actual
 * @param {string | string[]} expected
 * @returns {Step[]}
 */
function diff(actual, expected) {
  if (actual === expected) return [];
  for (const [name, input] of Object.entries({ actual, expected })) {
    if (!Array.isArray(input)) validateString(input, name);
    else for (const [index, line] of input.entries()) validateString(line, `${name}[${index}]`);
  }
  return editScript(actual, expected);
}

module.exports = { diff, editScript };
