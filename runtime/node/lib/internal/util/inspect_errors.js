// How util.inspect writes an error: its stack, under the name of its real class.
// @ts-nocheck
"use strict";

const FRAME_START = "\n    at ";
const FEWEST_FOLDED_FRAMES = 4;

/**
 * @param {Error} error
 * @returns {string}
 */
function stackOf(error) {
  return error.stack ? String(error.stack) : Error.prototype.toString.call(error);
}

/**
 * `class NotFound extends Error {}` leaves "Error" in the stack: says "NotFound" there too.
 * @param {string} stack
 * @param {string} name
 * @param {string | null} className
 * @param {string} tag
 * @returns {string}
 */
function withClassName(stack, name, className, tag) {
  const isHeading = stack.startsWith(name) && ["", ":", "\n"].includes(stack.charAt(name.length));
  if (className !== null && !(name.endsWith("Error") && isHeading)) return stack;
  const written = className === null ? (/^\w+/.exec(stack)?.[0] ?? "") : name;
  const title = (className ?? `[${written || "Error"}: null prototype]`) + (tag === "" ? "" : ` [${tag}]`);
  return (title.includes(written) ? title : `${title} [${written}]`) + stack.slice(written.length);
}

/**
 * Replaces the run of frames that an error shares with its cause.
 * @param {string[]} frames
 * @param {Error} cause
 * @param {Function} stylize
 */
function foldSharedFrames(frames, cause, stylize) {
  const theirs = stackOf(cause).split("\n");
  for (let start = 0; start + FEWEST_FOLDED_FRAMES <= frames.length; start++) {
    const offset = theirs.indexOf(frames[start]);
    let length = 0;
    while (offset >= 0 && start + length < frames.length && frames[start + length] === theirs[offset + length])
      length++;
    if (length < FEWEST_FOLDED_FRAMES) continue;
    frames.splice(
      start + 1,
      length - 2,
      stylize(`    ... ${length - 2} lines matching cause stack trace ...`, "undefined"),
    );
    return;
  }
}

/**
 * Also settles which properties follow the stack.
 * @param {import("./inspect_kinds").Subject} subject
 * @returns {string}
 */
exports.describeError = (subject) => {
  const { inspection, value: error } = subject;
  const name = String(error.name ?? "Error");
  let stack = stackOf(error);
  if (!inspection.options.showHidden) {
    const isRepeated = (key) => (key === "name" || key === "message" || key === "stack") && stack.includes(error[key]);
    subject.keys = subject.keys.filter((key) => !isRepeated(key));
  }
  if ("cause" in error && !subject.keys.includes("cause")) subject.keys.push("cause");
  if (Array.isArray(error.errors) && !subject.keys.includes("errors")) subject.keys.push("errors");

  stack = withClassName(stack, name, subject.name, subject.tag);
  const messageStart = typeof error.message === "string" ? stack.indexOf(error.message) : -1;
  const framesStart = stack.indexOf(FRAME_START, messageStart < 0 ? 0 : messageStart + error.message.length);
  if (framesStart < 0) {
    stack = `[${stack}]`;
  } else if (error.cause instanceof Error) {
    const frames = stack.slice(framesStart + 1).split("\n");
    foldSharedFrames(frames, error.cause, inspection.stylize);
    stack = `${stack.slice(0, framesStart)}\n${frames.join("\n")}`;
  }
  return stack.replaceAll("\n", `\n${" ".repeat(inspection.indentation)}`);
};
