// Evaluates one entry of the REPL in the global scope.
// @ts-nocheck
"use strict";

const engine = require("native:engine");

// What the parser says of a text that the next line may complete.
const UNFINISHED = /^Unexpected end of input|^Unterminated template|^missing \) after argument list/;

let entryCount = 0;

/**
 * @param {string} text
 * @returns {string[]} The ways to read it, best first: `{a: 1}` is an object here, not a block.
 */
function readings(text) {
  return /^\s*\{/.test(text) && !/;\s*$/.test(text) ? [`(${text.trim()}\n)`, text] : [text];
}

/**
 * @param {SyntaxError} error
 * @param {string} text
 * @returns {boolean}
 */
function isUnfinished(error, text) {
  if (/\/\*(?:(?!\*\/)[^])*$/.test(text)) return true;
  return (
    UNFINISHED.test(error.message) &&
    (error.message.startsWith("Un") || text.split("(").length > text.split(")").length)
  );
}

exports.isUnfinished = isUnfinished;
exports.readings = readings;

/**
 * @param {string} text
 * @returns {Promise<{value: unknown} | undefined>} Undefined if it needs more lines.
 */
exports.evaluateEntry = async (text) => {
  const name = `REPL${++entryCount}`;
  let failure;
  for (const source of readings(text)) {
    let script;
    try {
      script = engine.compileScript(source, name, undefined, 0, 0, undefined, true);
    } catch (error) {
      failure = error;
      continue;
    }
    const result = engine.runScript(script);
    return engine.functionKind(script) === "async" ? { value: await result } : { value: result };
  }
  if (isUnfinished(failure, text)) return undefined;
  throw failure;
};
