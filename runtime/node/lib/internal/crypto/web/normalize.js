// "Normalizing an algorithm" in Web Crypto: finds one by name, and reads the members that an operation takes.
"use strict";

const { fail } = require("internal/crypto/common");
const { CONVERTERS } = require("internal/crypto/web/arguments");
const { webError } = require("internal/crypto/web/interface");

/**
 * An algorithm's row. Each operation is `[members, function]`, and its members are written "name:type", with a "?"
 * after one that may be left out.
 * @typedef {Record<string, any>} Algorithm
 */

/** @type {Record<string, Algorithm>} */
const ALGORITHMS = {
  ...require("internal/crypto/web/digests"),
  ...require("internal/crypto/web/symmetric"),
  ...require("internal/crypto/web/asymmetric"),
};
const NAMES = new Map(Object.keys(ALGORITHMS).map((name) => [name.toLowerCase(), name]));

/**
 * @param {any} given
 * @param {string} operation
 * @returns {any} Its members, with its name as the standard spells it.
 */
function normalize(given, operation) {
  const members = typeof given === "string" ? { name: given } : given;
  /** @type {(member: string, type: string, isOptional: boolean) => any} */
  const read = (member, type, isOptional) => {
    const value = members[member];
    const place = `Failed to normalize algorithm: '${member}' in passed algorithm`;
    if (value === undefined)
      return isOptional ? undefined : fail("ERR_MISSING_OPTION", `${place} is required.`, TypeError);
    return type === "hash" ? normalize(CONVERTERS.algorithm(value, place), "digest") : CONVERTERS[type](value, place);
  };
  const name = NAMES.get(
    read("name", "text", false).replace(/[A-Z]/g, (/** @type {string} */ letter) => letter.toLowerCase()),
  );
  if (!name || !ALGORITHMS[name][operation]) throw webError("NotSupportedError", "Unrecognized algorithm name");
  /** @type {Record<string, any>} */
  const result = { name };
  for (const [, member, type, optional] of ALGORITHMS[name][operation][0].matchAll(/(\w+):(\w+)(\??)/g)) {
    const value = read(member, type, optional !== "");
    if (value !== undefined) result[member] = value;
  }
  if (result.hash && !ALGORITHMS[result.hash.name].blockBits)
    throw webError("NotSupportedError", "Unrecognized algorithm name");
  ALGORITHMS[name].check?.(result, operation);
  return result;
}

/** @type {(algorithm: any, operation: string, ...inputs: any[]) => any} Of an algorithm that was normalized for it. */
const apply = (algorithm, operation, ...inputs) => ALGORITHMS[algorithm.name][operation][1](algorithm, ...inputs);

module.exports = { ALGORITHMS, apply, normalize };
