// stream.pipeline: readable-stream's, with the two promises that Node 24 adds. It refuses a destination that is already
// closed, and it reports a failure only once the streams that it destroyed have closed.
"use strict";

const { pipelineImpl } = require("internal/packages/readable-stream/pipeline");
const { isNodeStream } = require("internal/packages/readable-stream/utils");
const { abortedBy } = require("internal/errors");
const { streamError } = require("internal/stream/errors");
const { once } = require("internal/stream/support");
const { validateFunction } = require("internal/validate");

/**
 * @param {any} stage
 * @returns {boolean}
 */
function isClosing(stage) {
  const state = stage?._writableState ?? stage?._readableState;
  return Boolean(state?.destroyed && state.emitClose && state.closed === false);
}

/**
 * @param {any[]} given The stages, or one array of them.
 * @param {Function} callback
 * @param {{signal?: AbortSignal, end?: boolean}} [options]
 * @returns {any} The last stage.
 */
function runPipeline(given, callback, options) {
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  const isDeadEnd = (/** @type {any} */ stage, /** @type {number} */ index) =>
    index > 0 && isNodeStream(stages[index - 1]) && (stage?.closed === true || stage?.destroyed);
  if (stages.some(isDeadEnd)) throw streamError("ERR_STREAM_UNABLE_TO_PIPE");

  /** @type {(error: any, value: unknown) => void} */
  const report = (error, value) => {
    const closing = error && stages.find(isClosing);
    if (closing) return void closing.once("close", () => report(error, value));
    const lacksCause = options?.signal?.aborted && error?.code === "ABORT_ERR" && error.cause === undefined;
    callback(lacksCause ? abortedBy(/** @type {AbortSignal} */ (options.signal)) : error, value);
  };
  return pipelineImpl(stages, report, options);
}

/**
 * @param {...any} stages And then a callback.
 * @returns {any}
 */
function pipeline(...stages) {
  validateFunction(stages.at(-1), "streams[stream.length - 1]");
  const callback = stages.pop();
  return runPipeline(stages, once(callback));
}

module.exports = { pipeline, runPipeline };
