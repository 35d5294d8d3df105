// node:test/reporters.
"use strict";

const { createFormat } = require("internal/test/reporters/formats");

/** @returns {boolean} */
function wantsColor() {
  return require("internal/process/stdio").streamWantsColor(require("process").stdout);
}

/**
 * @param {string} name
 * @returns {(events: AsyncIterable<any>) => AsyncGenerator<string>}
 */
function asGenerator(name) {
  return async function* reporter(events) {
    const format = createFormat(name, name === "dot" && wantsColor());
    for await (const event of events) yield* format(event);
    yield* format(null);
  };
}

/**
 * @param {string} name
 * @returns {(events?: any) => object} Makes a Transform, with or without `new`. `compose` hands it the events.
 */
function asTransform(name) {
  return function reporter(events) {
    const { Readable, Transform, pipeline } = /** @type {any} */ (require("stream"));
    const format = createFormat(name, name === "spec" && wantsColor());
    /** @type {(event: any, done: Function) => void} */
    const convert = (event, done) => done(null, format(event).join("") || undefined);
    const transform = new Transform({
      writableObjectMode: true,
      transform: (/** @type {any} */ event, /** @type {unknown} */ _, /** @type {Function} */ done) =>
        convert(event, done),
      flush: (/** @type {Function} */ done) => convert(null, done),
    });
    return events?.[Symbol.asyncIterator] ? pipeline(Readable.from(events), transform, () => {}) : transform;
  };
}

module.exports = {
  dot: asGenerator("dot"),
  junit: asGenerator("junit"),
  lcov: asTransform("lcov"),
  spec: asTransform("spec"),
  tap: asGenerator("tap"),
};
