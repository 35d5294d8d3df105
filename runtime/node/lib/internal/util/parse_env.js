// util.parseEnv: reads the text of a .env file.
"use strict";

const { validateString } = require("internal/validate");

// A name, and a value that is quoted, perhaps over several lines, or that runs to a comment or the end of its line.
const ASSIGNMENT = /^([^=\n]*)=[ \t]*(?:"([^"]*)"|'([^']*)'|`([^`]*)`|(["'`][^\n]*|[^#\n]*))[^\n]*/gm;

/**
 * @param {string} content
 * @returns {Record<string, string>}
 */
exports.parseEnv = function parseEnv(content) {
  validateString(content, "content");
  const text = content.replaceAll("\r", "");
  const variables = new Map();
  const pattern = new RegExp(ASSIGNMENT);
  for (let match; (match = pattern.exec(text));) {
    const [, left, doubleQuoted, singleQuoted, backquoted, bare] = match;
    const name = left.trim().replace(/^export\s+/, "");
    // A quote in a comment opens nothing.
    if (name.startsWith("#")) pattern.lastIndex = match.index + 1;
    else if (name !== "")
      variables.set(name, doubleQuoted?.replaceAll("\\n", "\n") ?? singleQuoted ?? backquoted ?? bare.trim());
  }
  return Object.fromEntries([...variables].sort(([a], [b]) => (a < b ? -1 : 1)));
};
