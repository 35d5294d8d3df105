// Which tests run: `only`, and the patterns for names. The others are left out of the report too.
"use strict";

/** @typedef {import("./tree").Test} Test */

/**
 * A pattern may match a test's own name, that with the names around it, or any of those.
 * @param {Test} test
 * @param {RegExp[]} patterns
 * @returns {boolean}
 */
function matches(test, patterns) {
  if (test.parent === null) return false;
  const names = [test.name, test.names.join(" ")];
  return patterns.some((pattern) => names.some((name) => name.search(pattern) >= 0)) || matches(test.parent, patterns);
}

/**
 * @param {Test} test
 * @returns {boolean}
 */
function passesOnly(test) {
  const { parent, only } = test;
  if (parent === null) return true;
  const { root, settings } = test.harness;
  if (only === false && (settings.only || root.hasOnlyInside)) return false;
  if (!passesOnly(parent)) return false;
  if (only || test.hasOnlyInside) return true;
  if (parent === root) return !settings.only && !root.hasOnlyInside;
  return parent.isSuite ? !parent.hasOnlyInside : !test.needsOnly;
}

/**
 * @param {Test} test Fully declared, if it is a suite.
 * @returns {boolean}
 */
function isSelected(test) {
  const { obeysOnly, testNamePatterns, testSkipPatterns } = test.harness.settings;
  const isItself =
    (!obeysOnly || passesOnly(test)) &&
    (testNamePatterns.length === 0 || matches(test, testNamePatterns)) &&
    (testSkipPatterns.length === 0 || !matches(test, testSkipPatterns));
  // A suite whose function threw may have meant to declare a test that is wanted.
  return isItself || (test.isSuite && (test.error !== null || test.children.some(isSelected)));
}

module.exports = { isSelected };
