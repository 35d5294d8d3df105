// node:stream/promises.
"use strict";

const { finished } = require("stream").finished;
const { isIterable, isNodeStream, isWebStream } = require("internal/packages/readable-stream/utils");

/**
 * @param {any} value
 * @returns {boolean}
 */
function isOptions(value) {
  return typeof value === "object" && value !== null && !isNodeStream(value) && !isWebStream(value) && !isIterable(value);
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
    require("internal/packages/readable-stream/pipeline").pipelineImpl(stages, settle, options);
  });
}

module.exports = { finished, pipeline };
