// Makes methods of Readable from readable-stream's operators: map, filter, reduce and the rest.
"use strict";

const { promiseReturningOperators, streamReturningOperators } = require("internal/packages/readable-stream/operators");
const { Readable } = require("internal/stream/classes");
const { streamError } = require("internal/stream/errors");

/**
 * @param {string} name
 * @returns {Function}
 */
exports.operator = (name) => {
  const run = streamReturningOperators[name] ?? promiseReturningOperators[name];
  const givesIterable = name in streamReturningOperators && name !== "compose";

  /**
   * @this {unknown}
   * @param {...unknown} values
   * @returns {unknown}
   */
  function method(...values) {
    if (new.target) throw streamError("ERR_ILLEGAL_CONSTRUCTOR");
    const result = run.apply(this, values);
    return givesIterable ? Readable.from(result) : result;
  }
  return Object.defineProperties(method, { name: { value: name }, length: { value: run.length } });
};
