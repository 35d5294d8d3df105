// Web streams: the classes of web-streams-polyfill, with the hooks by which node:stream and util.inspect look inside.
// This is the one file that knows the package's own fields, whose names begin with an underscore.
"use strict";

const streams = require("internal/packages/web-streams-polyfill");
const { defineHidden } = require("internal/lazy");
const { defineCloneHooks, showInInspect } = require("internal/web/interface");

const { ReadableByteStreamController, ReadableStream, WritableStream } = streams;

/** @type {WeakMap<object, {promise: Promise<void>}>} */
const endings = new WeakMap();

/**
 * Settles when a stream is closed or errored, without locking it. Only a stream that is watched pays for the setter.
 * @param {any} stream
 * @returns {{promise: Promise<void>}}
 */
function watchEnding(stream) {
  const known = endings.get(stream);
  if (known) return known;
  const { promise, resolve, reject } = /** @type {PromiseWithResolvers<void>} */ (Promise.withResolvers());
  let state = "";
  /** @param {string} next */
  const enter = (next) => {
    state = next;
    if (state === "closed") resolve();
    // The package stores the error just after the state.
    else if (state === "errored") Promise.resolve().then(() => reject(stream._storedError));
  };
  promise.catch(() => {});
  enter(stream._state);
  Object.defineProperty(stream, "_state", { get: () => state, set: enter });
  const ending = { promise };
  endings.set(stream, ending);
  return ending;
}

/**
 * @param {Function} Class
 * @param {Record<string, (stream: any) => unknown>} readers By the end of a symbol's name.
 */
function defineProbes(Class, readers) {
  for (const [name, read] of Object.entries(readers)) {
    Object.defineProperty(Class.prototype, Symbol.for(`nodejs.${name}`), {
      configurable: true,
      get() {
        return this._state === undefined ? undefined : read(this);
      },
    });
  }
}

for (const Class of [ReadableStream, WritableStream]) {
  defineProbes(Class, {
    "stream.errored": (stream) => stream._state === "errored",
    "webstream.isClosedPromise": watchEnding,
  });
  defineHidden(Class.prototype, Symbol.for("nodejs.webstream.controllerErrorFunction"), failStream);
}
defineProbes(ReadableStream, {
  "stream.disturbed": (stream) => stream._disturbed,
  "stream.readable": (stream) => stream._state === "readable",
});
defineProbes(WritableStream, { "stream.writable": (stream) => stream._state === "writable" });

// The package assigns these fields, which are circular, and Object.keys and JSON.stringify should see none of them.
// A `toJSON` would not do: HTTP clients take whatever has one for a JSON body.
const FIELDS = {
  ReadableStream: "state reader storedError disturbed readableStreamController",
  WritableStream:
    "state storedError writer writableStreamController writeRequests inFlightWriteRequest closeRequest " +
    "inFlightCloseRequest pendingAbortRequest backpressure",
  TransformStream:
    "writable readable backpressure backpressureChangePromise backpressureChangePromise_resolve " +
    "transformStreamController",
};
for (const [className, names] of Object.entries(FIELDS)) {
  for (const key of names.split(" ").map((name) => `_${name}`)) {
    Object.defineProperty(streams[className].prototype, key, {
      set(value) {
        defineHidden(this, key, value);
      },
    });
  }
}

/**
 * @this {any}
 * @param {unknown} error
 */
function failStream(error) {
  (this._readableStreamController ?? this._writableStreamController).error(error);
}

/** @type {Record<string, string[] | ((self: any) => object)>} */
const SHOWN = {
  ReadableStream: (stream) => ({
    locked: stream.locked,
    state: stream._state,
    supportsBYOB: stream._readableStreamController instanceof ReadableByteStreamController,
  }),
  WritableStream: (stream) => ({ locked: stream.locked, state: stream._state }),
  TransformStream: ({ readable, writable, _backpressure }) => ({ readable, writable, backpressure: _backpressure }),
  ReadableStreamDefaultReader: (reader) => ({
    stream: reader._ownerReadableStream,
    readRequests: reader._readRequests.length,
    close: reader.closed,
  }),
  ReadableStreamBYOBReader: (reader) => ({
    stream: reader._ownerReadableStream,
    readIntoRequests: reader._readIntoRequests.length,
    close: reader.closed,
  }),
  WritableStreamDefaultWriter: (writer) => ({
    stream: writer._ownerWritableStream,
    close: writer.closed,
    ready: writer.ready,
    desiredSize: writer._ownerWritableStream && writer.desiredSize,
  }),
  ReadableStreamBYOBRequest: ["view"],
  ReadableByteStreamController: [],
  ReadableStreamDefaultController: [],
  WritableStreamDefaultController: (controller) => ({ stream: controller._controlledWritableStream }),
  TransformStreamDefaultController: (controller) => ({ stream: controller._controlledTransformStream }),
  ByteLengthQueuingStrategy: ["highWaterMark"],
  CountQueuingStrategy: ["highWaterMark"],
};
for (const [name, fields] of Object.entries(SHOWN)) showInInspect(streams[name], fields);

// The package makes the filled view with the constructor of the given one, and Buffer's is deprecated.
const { read } = streams.ReadableStreamBYOBReader.prototype;
Object.assign(streams.ReadableStreamBYOBReader.prototype, {
  /**
   * @param {any} view
   * @param {object} [options]
   * @returns {Promise<object>}
   */
  read(view, options = undefined) {
    const { Buffer } = require("buffer");
    if (!Buffer.isBuffer(view) || view.length === 0) return read.call(this, view, options);
    const reading = read.call(this, new Uint8Array(view.buffer, view.byteOffset, view.length), options);
    return reading.then((/** @type {any} */ { value, done }) => ({
      value: value && Buffer.from(value.buffer, value.byteOffset, value.length),
      done,
    }));
  },
});

const REVIVERS = {
  ReadableStream: "readableFromPort",
  WritableStream: "writableFromPort",
  TransformStream: "transformFromSides",
};
for (const [className, name] of Object.entries(REVIVERS)) {
  defineCloneHooks(streams[className], {
    module: "internal/web/stream_transfer",
    name,
    checkTransfer: (stream) => require("internal/web/stream_transfer").checkTransfer(stream),
    transfer: (stream) => require("internal/web/stream_transfer").transfer(stream),
  });
}

module.exports = streams;
