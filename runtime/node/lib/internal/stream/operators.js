// Readable's map, filter, toArray and the like.
// @ts-nocheck
"use strict";

const Readable = require("internal/stream/readable");
const { abortedBy, missingArguments } = require("internal/errors");
const { validateFunction, validateInteger } = require("internal/validate");

/** @typedef {{signal?: AbortSignal, concurrency?: number}} Options */

/**
 * Pairs each chunk with what `action` makes of it, in order, with up to `concurrency` under way.
 * @param {Readable} stream
 * @param {Function} action
 * @param {Options} [options]
 * @returns {AsyncGenerator<[unknown, any]>}
 */
function apply(stream, action, { signal, concurrency = 1 } = {}) {
  validateFunction(action, "fn");
  validateInteger(concurrency, "concurrency", 1);
  return (async function* () {
    const running = [];
    for await (const chunk of stream) {
      if (signal?.aborted) throw abortedBy(signal);
      const task = (async () => [chunk, await action(chunk, { signal })])();
      task.catch(() => {}); // It is awaited in its turn.
      if (running.push(task) >= concurrency) yield await running.shift();
    }
    yield* running;
  })();
}

/**
 * @param {(chunk: unknown, result: any) => Iterable<unknown> | AsyncIterable<unknown>} select
 * @returns {(action: Function, options?: Options) => Readable}
 */
function producing(select) {
  return function (action, options) {
    const pairs = apply(this, action, options);
    return Readable.from(
      (async function* () {
        for await (const [chunk, result] of pairs) yield* select(chunk, result);
      })(),
    );
  };
}

/**
 * @param {Readable} stream
 * @param {number} start
 * @param {number} end
 * @returns {AsyncGenerator<unknown>}
 */
async function* slice(stream, start, end) {
  let index = 0;
  if (end <= 0) return;
  for await (const chunk of stream) {
    if (index >= start) yield chunk;
    if (++index >= end) return;
  }
}

/**
 * @param {Readable} stream
 * @param {Function} test
 * @param {Options | undefined} options
 * @param {boolean} wanted
 * @returns {Promise<[unknown] | undefined>}
 */
async function search(stream, test, options, wanted) {
  for await (const [chunk, result] of apply(stream, test, options)) if (Boolean(result) === wanted) return [chunk];
  return undefined;
}

module.exports = {
  map: producing((_, result) => [result]),
  filter: producing((chunk, result) => (result ? [chunk] : [])),
  flatMap: producing((_, result) => result),

  /**
   * @param {number} count
   * @returns {Readable}
   */
  drop(count) {
    return Readable.from(slice(this, count, Infinity));
  },

  /**
   * @param {number} count
   * @returns {Readable}
   */
  take(count) {
    return Readable.from(slice(this, 0, count));
  },

  /**
   * @param {unknown} next
   * @returns {object}
   */
  compose(next) {
    return require("internal/stream/compose").compose(this, next);
  },

  /**
   * @param {Function} action
   * @param {Options} [options]
   * @returns {Promise<void>}
   */
  async forEach(action, options) {
    for await (const _ of apply(this, action, options)) continue;
  },

  /**
   * @param {Options} [options]
   * @returns {Promise<unknown[]>}
   */
  async toArray(options) {
    const chunks = [];
    await module.exports.forEach.call(this, (chunk) => chunks.push(chunk), options);
    return chunks;
  },

  /**
   * @param {Function} test
   * @param {Options} [options]
   * @returns {Promise<boolean>}
   */
  async some(test, options) {
    return (await search(this, test, options, true)) !== undefined;
  },

  /**
   * @param {Function} test
   * @param {Options} [options]
   * @returns {Promise<boolean>}
   */
  async every(test, options) {
    return (await search(this, test, options, false)) === undefined;
  },

  /**
   * @param {Function} test
   * @param {Options} [options]
   * @returns {Promise<unknown>}
   */
  async find(test, options) {
    return (await search(this, test, options, true))?.[0];
  },

  /**
   * @param {Function} reducer
   * @param {...any} rest The initial value and options.
   * @returns {Promise<unknown>}
   */
  async reduce(reducer, ...rest) {
    const total = rest.slice(0, 1);
    const step = async (chunk, context) =>
      (total[0] = total.length === 0 ? chunk : await reducer(total[0], chunk, context));
    await module.exports.forEach.call(this, step, { signal: rest[1]?.signal });
    if (total.length === 0) throw missingArguments("initial");
    return total[0];
  },
};
