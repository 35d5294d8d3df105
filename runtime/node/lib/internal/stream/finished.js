// stream.finished: tells once how a stream ended. It also serves streams that only emit the usual events.
// @ts-nocheck
"use strict";

const { streamError } = require("internal/stream/lifecycle");
const { nextTick } = require("internal/ticks");
const { refuseType, validateAbortSignal, validateFunction } = require("internal/validate");

/**
 * @param {any} stream
 * @returns {boolean}
 */
function isReadableStream(stream) {
  return (
    typeof stream?.pipe === "function" &&
    typeof stream.on === "function" &&
    (stream._readableState
      ? stream._readableState.readable !== false
      : !stream._writableState && !(stream.setHeader && stream.write))
  );
}

/**
 * @param {any} stream
 * @returns {boolean}
 */
function isWritableStream(stream) {
  return (
    typeof stream?.write === "function" && typeof stream.on === "function" && stream._writableState?.writable !== false
  );
}

/**
 * @param {any} stream
 * @returns {boolean}
 */
function isStream(stream) {
  return typeof stream?.on === "function" && (typeof stream.pipe === "function" || typeof stream.write === "function");
}

/**
 * @param {any} stream
 * @param {{readable?: boolean, writable?: boolean, error?: boolean, signal?: AbortSignal} | Function} options
 * @param {(error?: unknown) => void} [callback]
 * @returns {() => void} Removes the listeners.
 */
function finished(stream, options, callback) {
  if (typeof options === "function") [options, callback] = [{}, options];
  options ??= {};
  validateFunction(callback, "callback");
  validateAbortSignal(options.signal, "options.signal");
  if (!isStream(stream)) refuseType("stream", ["ReadableStream", "WritableStream", "Stream"], stream);

  const { _readableState: reading, _writableState: writing } = stream;
  const state = writing ?? reading;
  const { readable = isReadableStream(stream), writable = isWritableStream(stream), signal } = options;
  let isReading = readable && !(reading?.endEmitted ?? stream.readableEnded);
  let isWriting = writable && !(writing?.finished ?? stream.writableFinished);
  // If 'close' is sure to follow, wait for it, so that the stream's resources are gone by then.
  const willClose =
    state?.autoDestroy &&
    state.emitClose &&
    !state.closed &&
    !stream._isStdio &&
    readable === isReadableStream(stream) &&
    writable === isWritableStream(stream);

  let isSettled = false;
  const settle = (...outcome) => {
    if (isSettled) return;
    isSettled = true;
    signal?.removeEventListener("abort", onAbort);
    callback.apply(stream, outcome);
  };
  const onAbort = () => settle(require("internal/errors").abortedBy(signal));
  const onProgress = () => !isReading && !isWriting && (!willClose || stream.destroyed) && settle();
  const onClose = () => {
    const error = writing?.errored ?? reading?.errored;
    const isCutShort =
      (isReading && !(reading?.ended && reading.length === 0)) ||
      (isWriting && !(writing?.ended && writing.length === 0));
    if (error && typeof error !== "boolean") settle(error);
    else if (isCutShort) settle(streamError("ERR_STREAM_PREMATURE_CLOSE"));
    else settle();
  };
  const listeners = {
    end: () => ((isReading = false), onProgress()),
    finish: () => ((isWriting = false), onProgress()),
    close: onClose,
    ...(options.error === false ? {} : { error: settle }),
  };
  for (const event in listeners) stream.on(event, listeners[event]);

  if (state?.closed ?? stream.closed === true) nextTick(onClose);
  else if (!willClose && (state?.errorEmitted || (!isReading && !isWriting))) nextTick(onClose);
  if (signal?.aborted) nextTick(onAbort);
  else signal?.addEventListener("abort", onAbort);

  return () => {
    isSettled = true;
    signal?.removeEventListener("abort", onAbort);
    for (const event in listeners) stream.removeListener(event, listeners[event]);
  };
}

/**
 * @param {AbortSignal} signal
 * @param {object} stream
 * @returns {object}
 */
function addAbortSignal(signal, stream) {
  validateAbortSignal(signal ?? null, "signal");
  const abort = () => stream.destroy(require("internal/errors").abortedBy(signal));
  if (signal.aborted) {
    abort();
  } else {
    signal.addEventListener("abort", abort);
    stream.once("close", () => signal.removeEventListener("abort", abort));
  }
  return stream;
}

module.exports = { addAbortSignal, finished, isReadableStream, isStream, isWritableStream };
