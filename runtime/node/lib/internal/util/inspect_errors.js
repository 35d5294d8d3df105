// How util.inspect writes an error: its heading under the name of its real class, and its frames without repeats.
"use strict";

/**
 * @typedef {import("internal/util/inspect_place").Place} Place
 * @typedef {import("internal/util/inspect_kinds").Subject} Subject
 */

const FEWEST_SHARED_FRAMES = 4;
const FEWEST_REPEATED_FRAMES = 3;
const LONGEST_PLAIN_TRACE = 10;
// The stack says these already. Those of the second list are worth showing although they are not enumerable.
const SUMMED_UP = ["name", "message", "stack"];
const ATTACHED = ["cause", "errors"];

/**
 * @param {any} error
 * @param {string} key
 * @returns {any} Undefined if a getter throws.
 */
function peek(error, key) {
  try {
    return error[key];
  } catch {
    return undefined;
  }
}

/**
 * @param {Place} place
 * @param {any} error
 * @returns {{heading: string, frames: string[]}}
 */
function readStack(place, error) {
  const [name = "Error", message = "", stack] = SUMMED_UP.map((key) => peek(error, key));
  if (typeof stack !== "string" || stack === "") {
    const heading = [name, message].map(String).filter(Boolean).join(": ");
    return { heading: stack ? `${heading}\n    ${place.inside(error, 4).show(stack)}` : heading, frames: [] };
  }
  // A message may itself hold lines that look like frames.
  const messageAt = typeof message === "string" ? stack.indexOf(message) : -1;
  const end = stack.indexOf("\n    at", messageAt < 0 ? 0 : messageAt + message.length);
  return end < 0
    ? { heading: stack, frames: [] }
    : { heading: stack.slice(0, end), frames: stack.slice(end + 1).split("\n") };
}

/**
 * `class NotFound extends Error {}` leaves "Error" in the stack, and the reader wants to see "NotFound".
 * @param {string} heading
 * @param {Subject} subject
 * @returns {string}
 */
function retitle(heading, { value, name, tag }) {
  return heading.replace(/^[^:\n]+/, (written) => {
    const isStandard = written.endsWith("Error") && (name === null || written === (peek(value, "name") ?? "Error"));
    if (!isStandard) return written;
    const title = `${name ?? `[${written}: null prototype]`}${tag && ` [${tag}]`}`;
    return title.includes(written) ? title : `${title} [${written}]`;
  });
}

/**
 * @param {string[]} left
 * @param {number} leftStart
 * @param {string[]} right
 * @param {number} rightStart Negative for none.
 * @returns {number} How many lines agree from there on.
 */
function agreement(left, leftStart, right, rightStart) {
  let length = 0;
  while (rightStart >= 0 && leftStart + length < left.length && left[leftStart + length] === right[rightStart + length])
    length++;
  return length;
}

/**
 * Keeps only the ends of the first run of frames that the cause will show too.
 * @param {Place} place
 * @param {string[]} frames
 * @param {string[]} causeFrames
 * @returns {string[]}
 */
function withoutShared(place, frames, causeFrames) {
  const runs = frames.map((frame, index) => agreement(frames, index, causeFrames, causeFrames.indexOf(frame)));
  const start = runs.findIndex((length) => length >= FEWEST_SHARED_FRAMES);
  if (start < 0) return frames;
  const hidden = runs[start] - 2;
  return frames.toSpliced(
    start + 1,
    hidden,
    place.paint(`    ... ${hidden} lines matching cause stack trace ...`, "undefined"),
  );
}

/**
 * Keeps one round of a recursion.
 * @param {Place} place
 * @param {string[]} frames
 * @returns {string[]}
 */
function withoutRepeats(place, frames) {
  const kept = [];
  for (let start = 0; start < frames.length;) {
    const next = frames.indexOf(frames[start], start + 1);
    const period = next - start;
    const rounds = next < 0 ? 0 : Math.floor(agreement(frames, start, frames, next) / period);
    if (rounds * period < FEWEST_REPEATED_FRAMES) {
      kept.push(frames[start++]);
      continue;
    }
    const extent = rounds > 1 ? `${period} lines ${rounds} times...` : "lines ...";
    const note = `    ... collapsed ${rounds * period} duplicate lines matching above ${extent}`;
    kept.push(...frames.slice(start, next), place.paint(note, "undefined"));
    start = next + rounds * period;
  }
  return kept;
}

/**
 * Underlines the names of packages, and dims the library's frames and the working directory.
 * @param {Place} place
 * @param {string} frame
 * @returns {string}
 */
function colorFrame(place, frame) {
  if (/^ {4}at (?:[^/\\(]+ \()?node:/.test(frame)) return place.paint(frame, "undefined");
  const marked = frame.replace(/(?<=[/\\]node_modules[/\\])(?:@[^/\\]+[/\\])?[^/\\]+/g, (name) =>
    place.paint(name, "module"),
  );
  const [, before, opening, folder, rest] = /^(.*?)(\(?)((?:file:\/\/)?\/.*?)(\)?)$/.exec(marked) ?? [];
  const home = `${folder?.startsWith("file:") ? "file://" : ""}${require("process").cwd()}/`;
  if (!folder?.startsWith(home)) return marked;
  return (
    before +
    place.paint(opening + home, "undefined") +
    folder.slice(home.length) +
    (rest && place.paint(rest, "undefined"))
  );
}

/**
 * @param {Subject} subject
 * @returns {{text: string, keys: (string | symbol)[]}} The stack, and the properties that follow it.
 */
exports.describeError = (subject) => {
  const { place, value: error } = subject;
  const stack = readStack(place, error);
  const heading = retitle(stack.heading, subject);
  const cause = peek(error, "cause");
  let { frames } = stack;
  if (cause instanceof Error) frames = withoutShared(place, frames, readStack(place, cause).frames);
  if (frames.length > LONGEST_PLAIN_TRACE) frames = withoutRepeats(place, frames);
  if (place.options.colors) frames = frames.map((frame) => colorFrame(place, frame));

  /** @param {string | symbol} key */
  const addsNothing = (key) => {
    if (place.options.showHidden || typeof key !== "string" || !SUMMED_UP.includes(key)) return false;
    const field = peek(error, key);
    return key === "stack" || typeof field !== "string" || stack.heading.includes(field);
  };
  const attached = ATTACHED.filter((key) => (key === "cause" ? key in error : Array.isArray(peek(error, key))));
  return {
    text: place.align(frames.length > 0 ? [heading, ...frames].join("\n") : `[${heading}]`),
    keys: [...new Set([...subject.keys.filter((key) => !addsNothing(key)), ...attached])],
  };
};
