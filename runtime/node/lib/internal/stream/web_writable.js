// Writing across the two kinds of stream.
"use strict";

const { destroy, finished } = /** @type {any} */ (require("stream"));
const { AbortError } = require("internal/errors");
const { asWebError } = require("internal/stream/web_readable");
const { nextTick } = require("internal/ticks");
const { WritableStream } = /** @type {any} */ (require("internal/web/streams"));
const { refuseType } = require("internal/validate");

/**
 * @param {any} sink A Writable, or anything that acts as one, such as an HTTP response.
 * @param {(error: unknown) => unknown} [reword]
 * @param {(chunk: unknown) => unknown} [prepare]
 * @returns {WritableStream}
 */
function writableToWeb(sink, reword = (error) => error, prepare = (chunk) => chunk) {
  if (typeof sink?.write !== "function" || typeof sink.on !== "function") {
    refuseType("streamWritable", "stream.Writable", sink);
  }
  if (sink.destroyed || sink.writable === false) {
    const closed = new WritableStream();
    closed.close();
    return closed;
  }

  /** @type {PromiseWithResolvers<void> | undefined} The write or the close that waits for the sink. */
  let waiting;
  let isClosing = false;
  const wait = () => (waiting = Promise.withResolvers()).promise;

  /** @type {UnderlyingSink} */
  const underlying = {
    start(controller) {
      sink.on("drain", () => isClosing || waiting?.resolve());
      finished(sink, { readable: false }, (/** @type {unknown} */ error) => {
        if (!error && isClosing) return waiting?.resolve();
        const reason = error ? reword(asWebError(error)) : new AbortError();
        waiting?.reject(reason);
        controller.error(reason);
      });
    },
    write(chunk) {
      try {
        return sink.write(prepare(chunk)) || !sink.writableNeedDrain ? undefined : wait();
      } catch (error) {
        destroy(sink, error);
        throw error;
      }
    },
    close() {
      if (sink.writableFinished) return undefined;
      isClosing = true;
      const closing = wait();
      sink.end();
      return closing;
    },
    abort: (reason) => destroy(sink, reason),
  };
  /** @type {QueuingStrategy["size"]} */
  const size = sink.writableObjectMode ? undefined : (chunk) => chunk?.byteLength ?? chunk?.length ?? 1;
  return new WritableStream(underlying, { highWaterMark: sink.writableHighWaterMark, size });
}

/**
 * Calls back outside the promise, so that what the callback throws is an uncaught exception.
 * @param {Promise<unknown>} promise
 * @param {(error?: unknown) => void} callback
 */
function callWhenSettled(promise, callback) {
  promise.then(
    () => nextTick(callback),
    (error) => nextTick(callback, error || new AbortError()),
  );
}

/**
 * The half of a Node stream that writes to a web stream.
 * @param {WritableStream} sink
 * @returns {{attach: (stream: any) => void, write: Function, final: Function, stop: (why: any) => Promise<void>}}
 */
function writingTo(sink) {
  const writer = sink.getWriter();
  let isOver = false;
  return {
    attach(stream) {
      callWhenSettled(writer.closed, (error) => {
        isOver = true;
        if (error) stream.destroy(error);
        else if (!stream.writableEnded)
          stream.destroy(require("internal/stream/errors").streamError("ERR_STREAM_PREMATURE_CLOSE"));
      });
    },
    /** @type {(chunk: unknown, encoding: string, callback: () => void) => void} */
    write: (chunk, _encoding, callback) =>
      callWhenSettled(
        writer.ready.then(() => writer.write(chunk)),
        callback,
      ),
    /** @type {(callback: () => void) => void} */
    final(callback) {
      isOver = true;
      callWhenSettled(writer.close(), callback);
    },
    async stop(reason) {
      if (!isOver) await (reason ? writer.abort(reason) : writer.close());
    },
  };
}

module.exports = { callWhenSettled, writableToWeb, writingTo };
