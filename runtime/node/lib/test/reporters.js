// node:test/reporters.
// @ts-nocheck
"use strict";

const { Transform } = require("stream");
const { FORMATS } = require("internal/test/formats");

/**
 * @param {string} name
 * @returns {(events: AsyncIterable<object>) => AsyncGenerator<string>}
 */
function generatorOf(name) {
  return async function* reporter(events) {
    const format = FORMATS[name](false);
    for await (const event of events) yield format(event);
    yield format(null);
  };
}

/**
 * Works with or without `new`.
 * @returns {Transform}
 */
function spec() {
  const format = FORMATS.spec(require("internal/process/stdio").wantsColor("stdout"));
  return new Transform({
    writableObjectMode: true,
    transform: (event, _, done) => done(null, format(event)),
    flush: (done) => done(null, format(null)),
  });
}

module.exports = {
  spec,
  tap: generatorOf("tap"),
  dot: generatorOf("dot"),
  ...require("internal/modules/unavailable").failing("test/reporters", "junit lcov"),
};
