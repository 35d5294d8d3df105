// Reading across the two kinds of stream.
"use strict";

const { destroy, finished } = /** @type {any} */ (require("stream"));
const { AbortError } = require("internal/errors");
const { ReadableStream } = /** @type {any} */ (require("internal/web/streams"));
const { refuseType, refuseValue, validateObject } = require("internal/validate");

/**
 * @param {any} error What `finished` reported.
 * @returns {unknown} To the web, a stream that was destroyed with no error was aborted.
 */
function asWebError(error) {
  return error.code === "ERR_STREAM_PREMATURE_CLOSE" ? new AbortError(undefined, { cause: error }) : error;
}

/**
 * @param {any} source
 * @param {boolean} isBytes
 * @returns {QueuingStrategy}
 */
function strategyOf(source, isBytes) {
  const highWaterMark = source.readableHighWaterMark;
  if (isBytes || source.readableObjectMode) return { highWaterMark };
  return { highWaterMark, size: (chunk) => chunk.length };
}

/**
 * @param {any} source A Readable.
 * @param {{strategy?: QueuingStrategy, type?: "bytes"}} [options]
 * @param {(error: unknown) => unknown} [reword]
 * @returns {ReadableStream}
 */
function readableToWeb(source, options = {}, reword = (error) => error) {
  if (typeof source?._readableState !== "object") refuseType("streamReadable", "stream.Readable", source);
  validateObject(options, "options");
  const { type } = options;
  if (type !== undefined && type !== "bytes") refuseValue("options.type", type, "must be one of: 'bytes', undefined");
  let isCancelled = false;

  /** @param {any} controller */
  const start = (controller) => {
    if (!source.readable && !source.errored) return controller.close();
    source.pause();
    source.on("data", (/** @type {any} */ chunk) => {
      if (isCancelled) return;
      // A copy, since the reader may transfer the memory, which a Buffer can share with others.
      controller.enqueue(source.readableObjectMode || typeof chunk === "string" ? chunk : new Uint8Array(chunk));
      if (controller.desiredSize <= 0) source.pause();
    });
    finished(source, { writable: false }, (/** @type {unknown} */ error) => {
      if (isCancelled) return;
      if (error) return controller.error(reword(asWebError(error)));
      controller.close();
      controller.byobRequest?.respond(0);
    });
  };
  /** @param {unknown} reason */
  const cancel = (reason) => {
    isCancelled = true;
    destroy(source, reason);
  };
  const pull = () => void source.resume();
  return new ReadableStream({ type, start, pull, cancel }, options.strategy ?? strategyOf(source, type === "bytes"));
}

/**
 * The half of a Node stream that reads from a web stream.
 * @param {ReadableStream} source
 * @returns {{attach: (stream: any) => void, read: (this: any) => void, stop: (reason: unknown) => Promise<void>}}
 */
function readingFrom(source) {
  const reader = source.getReader();
  let isOver = false;
  /** @type {(stream: any, error: unknown) => void} */
  const fail = (stream, error) => {
    isOver = true;
    stream.destroy(error || new AbortError());
  };
  return {
    attach: (stream) => void reader.closed.catch((error) => fail(stream, error)),
    read() {
      reader
        .read()
        .then(({ value, done }) => this.push(done ? null : value))
        .catch((error) => this.destroy(error || new AbortError()));
    },
    stop: async (reason) => (isOver ? undefined : reader.cancel(reason)),
  };
}

module.exports = { asWebError, readableToWeb, readingFrom };
