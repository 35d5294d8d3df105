// Reads Node's flags from the command line and NODE_OPTIONS. runtime/node/flags.c lists those that are accepted.
"use strict";

const { launch, getEnvironmentVariable } = require("native:process");

/**
 * @param {string | undefined} text That of NODE_OPTIONS.
 * @returns {string[]}
 */
function splitWords(text) {
  if (!text) return [];
  const words = text.match(/(?:[^\s"]|"(?:[^"\\]|\\.)*")+/g) ?? [];
  return words.map((word) => word.replace(/"((?:[^"\\]|\\.)*)"/g, (_, quoted) => quoted.replace(/\\(.)/g, "$1")));
}

/**
 * @param {string} word
 * @returns {string} The flag that it names, which may be spelt with underscores.
 */
function nameOf(word) {
  const end = word.indexOf("=");
  return (end < 0 ? word : word.slice(0, end)).replaceAll("_", "-");
}

let inherited = splitWords(getEnvironmentVariable("NODE_OPTIONS"));
/** @type {string[]} */
let all = inherited.concat(launch.execArgv);
let allNames = all.map(nameOf);

/**
 * @param {string[]} words
 * @param {string[]} names
 * @returns {string[]}
 */
function valuesAmong(words, names) {
  const values = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index];
    const name = nameOf(word);
    if (names.includes(name)) values.push(name.length < word.length ? word.slice(name.length + 1) : words[++index]);
  }
  return values;
}

exports.splitWords = splitWords;
exports.valuesAmong = valuesAmong;

/** @returns {boolean} */
exports.hasAnyFlag = () => all.length > 0;

/**
 * Whether a switch was given, and not undone by its opposite later on.
 * @param {string} name Such as "--no-warnings" or "--pending-deprecation".
 * @returns {boolean}
 */
exports.hasFlag = (name) => {
  if (all.length === 0) return false;
  const opposite = name.startsWith("--no-") ? `--${name.slice(5)}` : `--no-${name.slice(2)}`;
  return allNames.lastIndexOf(name) > allNames.lastIndexOf(opposite);
};

/**
 * Every value given as `NAME=VALUE` or `NAME VALUE`.
 * @param {...string} names
 * @returns {string[]}
 */
exports.flagValues = (...names) => valuesAmong(all, names);

/** @returns {string[]} The modules that -r names. */
exports.preloads = () => valuesAmong(inherited, ["-r", "--require"]).concat(launch.preloads);

/** @returns {boolean} Whether to warn of what is deprecated only in the documentation so far. */
exports.wantsPendingDeprecations = () =>
  exports.hasFlag("--pending-deprecation") || getEnvironmentVariable("NODE_PENDING_DEPRECATION") === "1";

/**
 * Takes a switch that was set while the program runs, as by v8.setFlagsFromString.
 * @param {string} word
 */
exports.addFlag = (word) => {
  all.push(word);
  allNames.push(nameOf(word));
};

/**
 * Takes the NODE_OPTIONS that an --env-file has set.
 * @returns {void}
 */
exports.rereadEnvironment = () => {
  inherited = splitWords(getEnvironmentVariable("NODE_OPTIONS"));
  all = inherited.concat(launch.execArgv);
  allNames = all.map(nameOf);
};
