// stream.pipeline: pipes streams, iterables and generator functions together, and destroys them all if one fails.
// @ts-nocheck
"use strict";

const Readable = require("internal/stream/readable");
const { finished, isStream } = require("internal/stream/finished");
const { abortedBy, missingArguments } = require("internal/errors");
const { nextTick } = require("internal/ticks");
const { refuseType, validateFunction } = require("internal/validate");

/**
 * What is iterable becomes a stream, and the last stage may be a promise.
 * @param {any} stage
 * @param {boolean} isLast
 * @returns {any}
 */
function asStage(stage, isLast) {
  if (isStream(stage) || (isLast && typeof stage?.then === "function")) return stage;
  const stream = Readable.from(stage);
  return isLast ? stream.resume() : stream;
}

/**
 * @param {any[]} stages
 * @param {(error?: unknown, value?: unknown) => void} callback
 * @param {{signal?: AbortSignal, end?: boolean}} [options]
 * @returns {any} The last stage.
 */
function runPipeline(stages, callback, { signal, end = true } = {}) {
  if (stages.length === 1 && Array.isArray(stages[0])) stages = stages[0];
  if (stages.length < 2) throw missingArguments("streams");
  const controller = stages.some((stage) => typeof stage === "function") ? new globalThis.AbortController() : undefined;
  const unfinished = new Set();
  let failure;
  let value;

  const fail = (error) => {
    // One stream's error closes the others early, which is not the news.
    if (failure === undefined || failure.code === "ERR_STREAM_PREMATURE_CLOSE") failure = error;
    controller?.abort();
    for (const stage of unfinished) if (!stage._isStdio) stage.destroy?.(error);
    for (const stage of unfinished) if (stage._isStdio || (isStream(stage) && !stage.destroy)) settle(stage);
  };
  const onAbort = () => fail(abortedBy(signal));
  const settle = (stage, error) => {
    if (!unfinished.delete(stage)) return;
    const isLastToSettle = unfinished.size === 0;
    if (error) fail(error);
    if (!isLastToSettle) return;
    signal?.removeEventListener("abort", onAbort);
    nextTick(callback, failure, value);
  };

  let previous;
  stages.forEach((given, index) => {
    const isLast = index === stages.length - 1;
    const isCall = typeof given === "function";
    if (index > 0 && !isCall && !isStream(given)) refuseType(`streams[${index}]`, ["Stream", "Function"], given);
    const context = { signal: controller?.signal };
    const stage = asStage(isCall ? (index === 0 ? given(context) : given(previous, context)) : given, isLast);
    const isPipedTo = index > 0 && !isCall;
    const staysOpen = isLast && isPipedTo && (!end || stage._isStdio);
    unfinished.add(stage);
    if (isStream(stage))
      finished(stage, { readable: !isLast || isCall, writable: isPipedTo }, (error) => settle(stage, error));
    else
      stage.then(
        (result) => ((value = result), settle(stage)),
        (error) => settle(stage, error),
      );
    if (staysOpen) previous.on("end", () => settle(stage));
    if (isPipedTo) previous.pipe(stage, { end: !staysOpen });
    previous = stage;
  });
  if (signal?.aborted) onAbort();
  else signal?.addEventListener("abort", onAbort);
  return previous;
}

/**
 * @param {...any} stages And then a callback.
 * @returns {any}
 */
function pipeline(...stages) {
  const callback = stages.pop();
  validateFunction(callback, "streams[stream.length - 1]");
  return runPipeline(stages, callback);
}

module.exports = { pipeline, runPipeline };
