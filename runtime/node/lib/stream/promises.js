// node:stream/promises.
"use strict";

const stream = require("stream");
const { isIterable, isNodeStream, isWebStream } = require("internal/packages/readable-stream/utils");

/**
 * @param {any} value
 * @returns {boolean}
 */
function isOptions(value) {
  return (
    typeof value === "object" && value !== null && !isNodeStream(value) && !isWebStream(value) && !isIterable(value)
  );
}

/**
 * @param {...any} stages And then any options.
 * @returns {Promise<unknown>}
 */
function pipeline(...stages) {
  return new Promise((resolve, reject) => {
    const options = isOptions(stages.at(-1)) ? stages.pop() : undefined;
    /** @type {(error: unknown, value: unknown) => void} */
    const settle = (error, value) => (error ? reject(error) : resolve(value));
    require("internal/stream/pipeline").runPipeline(stages, settle, options);
  });
}

/**
 * @param {object} subject
 * @param {{cleanup?: boolean}} [options]
 * @returns {Promise<void>}
 */
function finished(subject, options) {
  if (options?.cleanup) require("internal/validate").validateBoolean(options.cleanup, "cleanup");
  return new Promise((resolve, reject) => {
    const removeListeners = stream.finished(subject, options, (/** @type {unknown} */ error) => {
      if (options?.cleanup) removeListeners();
      if (error) reject(error);
      else resolve();
    });
  });
}

module.exports = { finished, pipeline };
