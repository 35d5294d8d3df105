// Completes the name before the cursor. It follows only plain data properties, so it runs none of the program's code.
// @ts-nocheck
"use strict";

const { classOf, compileScript, runScript } = require("native:engine");

/**
 * @param {unknown} value
 * @returns {object[]} It and its prototypes, up to any proxy.
 */
function chainOf(value) {
  const chain = [];
  for (
    let each = value === null || value === undefined ? null : Object(value);
    each && classOf(each) !== "Proxy";
    each = Object.getPrototypeOf(each)
  )
    chain.push(each);
  return chain;
}

/**
 * @param {string} name
 * @returns {unknown}
 */
function readGlobal(name) {
  try {
    return runScript(compileScript(name, "")); // It may be a `let`, which is no property.
  } catch {
    return undefined;
  }
}

/**
 * @param {string} line
 * @param {object} [scope] The global object.
 * @returns {[string[], string]} The candidates, and what they would replace.
 */
exports.complete = (line, scope = globalThis) => {
  const [first, ...rest] = /[\w$.]*$/.exec(line)[0].split(".");
  const start = rest.length > 0 ? rest.pop() : first;
  const isMember = line.endsWith(`.${start}`);
  if (isMember && scope !== globalThis) rest.unshift(first);
  let holder = isMember && scope === globalThis ? readGlobal(first) : scope;
  for (const key of rest)
    holder = chainOf(holder)
      .map((each) => Object.getOwnPropertyDescriptor(each, key))
      .find(Boolean)?.value;
  const names = chainOf(holder).flatMap((each) => require("native:engine").namedKeys(each));
  return [[...new Set(names.filter((name) => typeof name === "string" && name.startsWith(start)))], start];
};
