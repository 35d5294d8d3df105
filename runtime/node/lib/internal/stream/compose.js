// Duplex.from and stream.compose: one Duplex that is written at one place and read at another.
// @ts-nocheck
"use strict";

const Readable = require("internal/stream/readable");
const { Duplex, PassThrough } = require("internal/stream/duplex");
const { finished, isReadableStream, isStream, isWritableStream } = require("internal/stream/finished");
const { runPipeline } = require("internal/stream/pipeline");

/**
 * @param {any} [input]
 * @param {any} [output]
 * @param {Promise<unknown>} [completion] For 'finish' to wait for.
 * @returns {Duplex}
 */
function join(input, output, completion) {
  const duplex = new Duplex({
    readable: output !== undefined,
    writable: input !== undefined,
    readableObjectMode: output?.readableObjectMode,
    writableObjectMode: input?.writableObjectMode,
    read: () => output.resume(),
    write: (chunk, encoding, callback) => input.write(chunk, encoding, callback),
    final: (callback) =>
      input.end((error) => (completion && !error ? completion.then(() => callback(), callback) : callback(error))),
    destroy(error, callback) {
      input?.destroy();
      output?.destroy();
      callback(error);
    },
  });
  const failWith = (error) => error && duplex.destroy(error);
  completion?.catch(failWith);
  if (input) finished(input, { readable: false }, failWith);
  if (output) finished(output, { writable: false }, failWith);
  output
    ?.pause()
    .on("data", (chunk) => duplex.push(chunk) || output.pause())
    .on("end", () => duplex.push(null));
  return duplex;
}

/**
 * @param {any} source A stream, a pair of them, an iterable, a promise, or a function of the input.
 * @returns {Duplex}
 */
function toDuplex(source) {
  if (source instanceof Duplex) return source;
  if (isStream(source))
    return join(isWritableStream(source) ? source : undefined, isReadableStream(source) ? source : undefined);
  if (typeof source === "function") {
    const input = new PassThrough({ objectMode: true });
    const result = source(input, {});
    return typeof result?.then === "function" ? join(input, undefined, result) : join(input, Readable.from(result));
  }
  if (isStream(source?.readable) || isStream(source?.writable)) return join(source.writable, source.readable);
  return join(undefined, Readable.from(typeof source?.then === "function" ? [source] : source));
}

/**
 * @param {...unknown} stages
 * @returns {Duplex}
 */
function compose(...stages) {
  if (stages.length === 1) return toDuplex(stages[0]);
  const streams = stages.map((stage) => (isStream(stage) ? stage : toDuplex(stage)));
  const completion = new Promise((resolve, reject) =>
    runPipeline(streams, (error) => (error ? reject(error) : resolve())),
  );
  const [first, last] = [streams[0], streams.at(-1)];
  const output = isReadableStream(last) ? last : undefined;
  const duplex = join(isWritableStream(first) ? first : undefined, output, output ? undefined : completion);
  completion.catch((error) => duplex.destroy(error));
  return duplex;
}

module.exports = { compose, toDuplex };
