// node:stream.
// @ts-nocheck
"use strict";

const Stream = require("internal/stream/legacy");
const { defaultHighWaterMarks } = require("internal/stream/lifecycle");
const { Duplex, PassThrough, Transform } = require("internal/stream/duplex");
const { addAbortSignal, finished } = require("internal/stream/finished");
const { defineLazy } = require("internal/lazy");

const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");

/**
 * @param {...any} stages And then a callback.
 * @returns {any}
 */
function pipeline(...stages) {
  return require("internal/stream/pipeline").pipeline(...stages);
}

module.exports = Object.assign(Stream, {
  Stream,
  Duplex,
  PassThrough,
  Transform,
  addAbortSignal,
  finished,
  pipeline,
  Readable: require("internal/stream/readable"),
  Writable: require("internal/stream/writable"),
  compose: (...stages) => require("internal/stream/compose").compose(...stages),
  destroy: (stream, error) => void stream.destroy(error),
  isReadable: (stream) => Boolean(stream?.readable),
  isWritable: (stream) => Boolean(stream?.writable),
  isErrored: (stream) => Boolean(stream?.errored),
  isDestroyed: (stream) => Boolean(stream?.destroyed),
  isDisturbed: (stream) => Boolean(stream?.readableDidRead || stream?.readableAborted),
  getDefaultHighWaterMark: (objectMode) => defaultHighWaterMarks[objectMode ? "objects" : "bytes"],

  /**
   * @param {boolean} objectMode
   * @param {number} value
   */
  setDefaultHighWaterMark(objectMode, value) {
    require("internal/validate").validateInteger(value, "value", 0);
    defaultHighWaterMarks[objectMode ? "objects" : "bytes"] = value;
  },
});
defineLazy(Stream, "promises", () => require("stream/promises"));
defineLazy(pipeline, PROMISIFIED, () => require("stream/promises").pipeline);
defineLazy(finished, PROMISIFIED, () => require("stream/promises").finished);
