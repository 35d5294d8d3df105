// node:stream. The classes and most functions are those of the package readable-stream.
"use strict";

const classes = require("internal/stream/classes");
const finished = require("internal/stream/finished");
const { addAbortSignal } = require("internal/packages/readable-stream/add-abort-signal");
const { destroyer } = require("internal/packages/readable-stream/destroy");
const { getDefaultHighWaterMark, setDefaultHighWaterMark } = require("internal/packages/readable-stream/state");
const {
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadable,
  isWritable,
} = require("internal/packages/readable-stream/utils");
const { defineLazy, defineLazyExports } = require("internal/lazy");

const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");

/**
 * @param {...any} stages And then a callback.
 * @returns {any}
 */
function pipeline(...stages) {
  return require("internal/stream/pipeline").pipeline(...stages);
}

/**
 * @param {...any} stages
 * @returns {any}
 */
function compose(...stages) {
  return require("internal/packages/readable-stream/compose")(...stages);
}

const Stream = Object.assign(classes.Stream, classes, {
  addAbortSignal,
  compose,
  destroy: destroyer,
  finished,
  getDefaultHighWaterMark,
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadable,
  isWritable,
  pipeline,
  setDefaultHighWaterMark,
});
defineLazyExports(Stream, "internal/stream/duplex_pair", ["duplexPair"]);
defineLazy(Stream, "promises", () => require("stream/promises"));
defineLazy(pipeline, PROMISIFIED, () => require("stream/promises").pipeline);
defineLazy(finished, PROMISIFIED, () => require("stream/promises").finished);

module.exports = Stream;
