// Reads Node's flags from the command line and NODE_OPTIONS.
// @ts-nocheck
"use strict";

const { launch, getEnvironmentVariable } = require("native:process");

/** @returns {string[]} */
function wordsOfNodeOptions() {
  const text = getEnvironmentVariable("NODE_OPTIONS");
  if (!text) return [];
  const words = text.match(/(?:[^\s"]|"(?:[^"\\]|\\.)*")+/g) ?? [];
  return words.map((word) => word.replace(/"((?:[^"\\]|\\.)*)"/g, (_, quoted) => quoted.replace(/\\(.)/g, "$1")));
}

const inherited = wordsOfNodeOptions();
const all = inherited.concat(launch.execArgv);

/**
 * @param {string[]} words
 * @param {string[]} names
 * @returns {string[]}
 */
function valuesAmong(words, names) {
  const values = [];
  for (let index = 0; index < words.length; index++) {
    const [name, ...value] = words[index].split("=");
    if (names.includes(name)) values.push(value.length > 0 ? value.join("=") : words[++index]);
  }
  return values;
}

/**
 * @param {string} name Such as "--no-warnings".
 * @returns {boolean}
 */
exports.hasFlag = (name) => all.includes(name);

/**
 * Every value given as `NAME=VALUE` or `NAME VALUE`.
 * @param {...string} names
 * @returns {string[]}
 */
exports.flagValues = (...names) => valuesAmong(all, names);

/** @returns {string[]} The modules that -r names. */
exports.preloads = () => valuesAmong(inherited, ["-r", "--require"]).concat(launch.preloads);
