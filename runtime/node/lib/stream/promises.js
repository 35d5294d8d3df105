// node:stream/promises.
// @ts-nocheck
"use strict";

const { finished, isStream } = require("internal/stream/finished");
const { runPipeline } = require("internal/stream/pipeline");

/**
 * @param {any} value
 * @returns {boolean}
 */
function isOptions(value) {
  return (
    typeof value === "object" &&
    value !== null &&
    !isStream(value) &&
    !value[Symbol.iterator] &&
    !value[Symbol.asyncIterator]
  );
}

/**
 * @param {...any} stages And then any options.
 * @returns {Promise<unknown>}
 */
exports.pipeline = (...stages) =>
  new Promise((resolve, reject) => {
    const options = isOptions(stages.at(-1)) ? stages.pop() : undefined;
    runPipeline(stages, (error, value) => (error ? reject(error) : resolve(value)), options);
  });

/**
 * @param {object} stream
 * @param {object} [options]
 * @returns {Promise<void>}
 */
exports.finished = (stream, options) =>
  new Promise((resolve, reject) => {
    const removeListeners = finished(stream, options, (error) => {
      if (options?.cleanup) removeListeners();
      if (error) reject(error);
      else resolve();
    });
  });
