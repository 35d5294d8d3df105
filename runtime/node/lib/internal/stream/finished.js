// stream.finished. readable-stream's own reports a Duplex that has been ended before its last writes are done.
"use strict";

const watchEnd = require("internal/packages/readable-stream/end-of-stream");

const OUTCOMES = ["finish", "error", "close"];

/**
 * @param {any} stream
 * @param {any} options
 * @param {any} [callback]
 * @returns {() => void} Removes the listeners.
 */
function finished(stream, options, callback) {
  if (arguments.length === 2) return watchEnd(stream, options);
  const state = options?.readable === false ? stream?._writableState : undefined;
  const isFlushing = state?.ending && state.pendingcb > 0 && !state.finished && !state.destroyed && !state.errored;
  if (!isFlushing || typeof callback !== "function") return watchEnd(stream, options, callback);

  const startWatching = () => {
    stop();
    stop = watchEnd(stream, options, callback);
  };
  const abortWatch =
    options.signal && require("internal/event_helpers").addAbortListener(options.signal, startWatching);
  let stop = () => {
    abortWatch?.[Symbol.dispose]();
    for (const type of OUTCOMES) stream.removeListener(type, startWatching);
  };
  for (const type of OUTCOMES) stream.on(type, startWatching);
  return () => stop();
}

// The package's operators look for the promise form here.
finished.finished = watchEnd.finished;

module.exports = finished;
