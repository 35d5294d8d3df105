// `toWeb` and `fromWeb` of Readable, Writable and Duplex.
"use strict";

const { Duplex, Readable, Writable } = /** @type {any} */ (require("stream"));
const { Buffer } = require("buffer");
const { readableToWeb, readingFrom } = require("internal/stream/web_readable");
const { callWhenSettled, writableToWeb, writingTo } = require("internal/stream/web_writable");
const { ReadableStream, WritableStream } = /** @type {any} */ (require("internal/web/streams"));
const { refuseType, refuseValue, validateBoolean, validateObject } = require("internal/validate");

/**
 * @param {any} options
 * @returns {object} Those of them that a stream over a web stream takes.
 */
function streamOptions(options) {
  validateObject(options, "options");
  const { allowHalfOpen = false, decodeStrings = true, encoding, highWaterMark, objectMode = false, signal } = options;
  validateBoolean(objectMode, "options.objectMode");
  validateBoolean(decodeStrings, "options.decodeStrings");
  if (encoding !== undefined && !Buffer.isEncoding(encoding)) refuseValue("options.encoding", encoding);
  return { allowHalfOpen, decodeStrings, encoding, highWaterMark, objectMode, signal };
}

/**
 * @param {any} Class
 * @param {object} options
 * @param {{attach: (stream: any) => void, stop: (reason: unknown) => Promise<void>}[]} halves
 * @returns {any}
 */
function assemble(Class, options, halves) {
  /** @type {(error: unknown, callback: (error: unknown) => void) => void} */
  const destroy = (error, callback) => {
    callWhenSettled(Promise.all(halves.map((half) => half.stop(error))), (failure) => callback(error ?? failure));
  };
  const stream = new Class(Object.assign({ destroy }, options, ...halves));
  for (const half of halves) half.attach(stream);
  return stream;
}

exports.Readable = {
  /** @type {(source: any, options?: object) => ReadableStream} */
  toWeb: (source, options) => readableToWeb(source, options),

  /** @type {(source: any, options?: object) => any} */
  fromWeb(source, options = {}) {
    if (!(source instanceof ReadableStream)) refuseType("readableStream", "ReadableStream", source);
    return assemble(Readable, streamOptions(options), [readingFrom(source)]);
  },
};

exports.Writable = {
  /** @type {(sink: any) => WritableStream} */
  toWeb: (sink) => writableToWeb(sink),

  /** @type {(sink: any, options?: object) => any} */
  fromWeb(sink, options = {}) {
    if (!(sink instanceof WritableStream)) refuseType("writableStream", "WritableStream", sink);
    return assemble(Writable, streamOptions(options), [writingTo(sink)]);
  },
};

exports.Duplex = {
  /** @type {(duplex: any, options?: any) => {readable: ReadableStream, writable: WritableStream}} */
  toWeb(duplex, options = {}) {
    if (!duplex?._readableState || !duplex._writableState) refuseType("duplex", "stream.Duplex", duplex);
    validateObject(options, "options");
    const type = options.readableType ?? options.type;
    return { readable: readableToWeb(duplex, { type }), writable: writableToWeb(duplex) };
  },

  /** @type {(pair: any, options?: object) => any} */
  fromWeb(pair, options = {}) {
    validateObject(pair, "pair");
    const { readable, writable } = pair;
    if (!(readable instanceof ReadableStream)) refuseType("pair.readable", "ReadableStream", readable);
    if (!(writable instanceof WritableStream)) refuseType("pair.writable", "WritableStream", writable);
    return assemble(Duplex, streamOptions(options), [readingFrom(readable), writingTo(writable)]);
  },
};
