// The global structuredClone.
"use strict";

const { isObject, pack, unpack } = require("internal/worker/clone");

/**
 * @param {string} complaint
 * @returns {Error}
 */
function badOptions(complaint) {
  const message = `Failed to execute 'structuredClone': ${complaint}`;
  return require("internal/errors").codedError(TypeError, "ERR_INVALID_ARG_TYPE", message);
}

/**
 * @param {any} options
 * @returns {object[] | undefined}
 */
function transfersOf(options) {
  if (options === undefined || options === null) return undefined;
  if (!isObject(options)) throw badOptions("Options cannot be converted to a dictionary");
  const { transfer } = options;
  if (transfer === undefined) return undefined;
  if (!isObject(transfer) || typeof transfer[Symbol.iterator] !== "function") {
    throw badOptions("transfer in Options can not be converted to sequence.");
  }
  return Array.from(transfer, (each, index) => {
    if (!isObject(each)) throw badOptions(`transfer in Options[${index}] is not an object.`);
    return each;
  });
}

/**
 * @param {unknown} value
 * @param {{transfer?: Iterable<object>}} [options]
 * @returns {unknown}
 */
function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw require("internal/errors").missingArguments("value");
  return unpack(pack(value, transfersOf(options)));
}

module.exports = { structuredClone };
