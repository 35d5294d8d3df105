// Warnings about a call that the program made. Each is given once.
"use strict";

// Looking at the stack is slow, and a package may make the call very often.
const MOST_LOOKS = 1000;

/** @type {Set<string>} */
const given = new Set();
/** @type {Map<string, number>} */
const looks = new Map();

/**
 * @param {string | undefined} code That of the deprecation, or undefined for a plain warning.
 * @param {string} message
 */
function warnOnce(code, message) {
  if (given.has(code ?? message)) return;
  given.add(code ?? message);
  process.emitWarning(message, code ? "DeprecationWarning" : "Warning", code);
}

/**
 * For what the user can mend only in their own code: a call from node_modules is passed over.
 * @param {string} code
 * @param {string} message
 */
function warnOutsidePackages(code, message) {
  const count = looks.get(code) ?? 0;
  if (count >= MOST_LOOKS) return;
  looks.set(code, MOST_LOOKS); // Also while it looks, in case Error.prepareStackTrace makes the same call.
  /** @type {any[]} */
  const [caller] = require("internal/util/call_sites").getCallSites(1);
  const isInPackage = /[\\/]node_modules[\\/]/.test(caller?.scriptName ?? "");
  if (isInPackage && !require("internal/flags").wantsPendingDeprecations()) looks.set(code, count + 1);
  else warnOnce(code, message);
}

module.exports = { warnOnce, warnOutsidePackages };
