// v8.setFlagsFromString, and the tag that changes with it.
"use strict";

const native = require("native:v8");

const V8_STACK_KILOBYTES = 984;

/** @type {Record<string, (isOn: boolean, value: number) => void>} */
const EFFECTS = {
  "expose-gc": native.exposeGc,
  "allow-natives-syntax": native.allowNatives,
  "stack-size": (isOn, kilobytes) => native.limitStack(kilobytes / V8_STACK_KILOBYTES),
  "stack-trace-limit": (isOn, limit) => (Error.stackTraceLimit = limit),
  // V8 too reads this only when it makes a heap.
  "max-old-space-size": () => {},
};

/** @type {string[]} */
const wordsSet = [];

/** @param {string} flags */
exports.setFlagsFromString = (flags) => {
  require("internal/validate").validateString(flags, "flags");
  for (const word of flags.match(/-\S*(?:\s+\d+)?/g) ?? []) {
    const [spelling, value] = word.split(/=|\s+/);
    const name = spelling.replaceAll("_", "-").replace(/^-+/, "");
    const stem = name.replace(/^no-?/, "");
    if (Object.hasOwn(EFFECTS, stem)) EFFECTS[stem](stem === name && value !== "false", Number(value));
    else if (require("native:worker").flagKind(`--${name}`) === "alone") require("internal/flags").addFlag(`--${name}`);
    else throw require("internal/errors").notSupported(`The V8 flag ${spelling}`);
    wordsSet.push(word);
  }
};

/** @returns {number} */
exports.cachedDataVersionTag = () =>
  require("zlib").crc32(`${process.versions.typescope} ${process.arch} ${wordsSet.join(" ")}`);
