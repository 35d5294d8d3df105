// Between readable streams and iterables, in both directions.
// @ts-nocheck
"use strict";

const Readable = require("internal/stream/readable");
const { finished } = require("internal/stream/finished");
const { streamError } = require("internal/stream/lifecycle");
const { nextTick } = require("internal/ticks");

/**
 * @this {Readable}
 * @param {{destroyOnReturn?: boolean}} [options]
 * @returns {AsyncGenerator<unknown>}
 */
async function* iterator(options) {
  let outcome = null;
  let wake;
  const onReadable = () => wake?.();
  this.on("readable", onReadable);
  const stopWatching = finished(this, { writable: false }, (error) => {
    outcome = { error };
    wake?.();
  });
  try {
    for (;;) {
      const chunk = this.destroyed ? null : this.read();
      if (chunk !== null) yield chunk;
      else if (outcome?.error) throw outcome.error;
      else if (outcome) return;
      else await new Promise((resolve) => (wake = resolve));
    }
  } finally {
    const isLeftEarly = outcome === null && options?.destroyOnReturn !== false;
    if (isLeftEarly || (outcome?.error && this._readableState.autoDestroy)) {
      this.destroy();
    } else {
      this.off("readable", onReadable);
      stopWatching();
    }
  }
}

/**
 * @this {Readable}
 * @returns {Promise<void>}
 */
function dispose() {
  this.destroy();
  return new Promise((resolve) => finished(this, () => resolve()));
}

/**
 * @param {string | Buffer | Iterable<unknown> | AsyncIterable<unknown>} iterable
 * @param {object} [options]
 * @returns {Readable}
 */
function from(iterable, options) {
  if (typeof iterable === "string" || require("buffer").Buffer.isBuffer(iterable)) iterable = [iterable];
  const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
  if (!isAsync && !iterable?.[Symbol.iterator])
    require("internal/validate").refuseType("iterable", "Iterable", iterable);
  const source = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Readable({ objectMode: true, highWaterMark: 1, ...options });
  let isPulling = false;

  const pull = async () => {
    isPulling = true;
    try {
      for (let hasRoom = true; hasRoom; ) {
        const { value, done } = isAsync ? await source.next() : source.next();
        const chunk = typeof value?.then === "function" ? await value : value;
        if (!done && chunk === null) throw streamError("ERR_STREAM_NULL_VALUES");
        hasRoom = stream.push(done ? null : chunk);
      }
    } catch (error) {
      stream.destroy(error);
    }
    isPulling = false;
  };
  const close = async (error) => {
    if (error && (await source.throw?.(error))?.done) return;
    await source.return?.();
  };
  stream._read = () => isPulling || pull();
  stream._destroy = (error, callback) =>
    close(error).then(
      () => nextTick(callback, error),
      (failure) => nextTick(callback, failure),
    );
  return stream;
}

module.exports = { from, iterator, [Symbol.asyncIterator]: iterator, [Symbol.asyncDispose]: dispose };
