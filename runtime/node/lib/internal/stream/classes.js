// The stream classes of readable-stream, which follows Node 18, with what Node 24 has changed in them.
"use strict";

const { Stream } = require("internal/packages/readable-stream/legacy");
const Duplex = require("internal/packages/readable-stream/duplex");
const Readable = require("internal/packages/readable-stream/readable");
const Writable = require("internal/packages/readable-stream/writable");
const Transform = require("internal/packages/readable-stream/transform");
const PassThrough = require("internal/packages/readable-stream/passthrough");
const { defineLazy } = require("internal/lazy");
const { asBuffer } = require("internal/stream/support");

const OPERATORS = "compose drop every filter find flatMap forEach map reduce some take toArray".split(" ");

require("internal/stream/writing");
require("internal/packages/readable-stream/state").setDefaultHighWaterMark(false, 64 * 1024);

// The package asks these two about every chunk that is neither a string nor a Buffer.
Stream._isUint8Array = Stream._isArrayBufferView = ArrayBuffer.isView;
Stream._uint8ArrayToBuffer = asBuffer;

for (const name of OPERATORS) {
  defineLazy(Readable.prototype, name, () => require("internal/stream/operators").operator(name), false);
}

for (const [name, Class] of Object.entries({ Readable, Writable, Duplex })) {
  for (const key of ["fromWeb", "toWeb"])
    defineLazy(Class, key, () => /** @type {any} */ (require("internal/stream/web_adapters"))[name][key]);
}

module.exports = { Duplex, PassThrough, Readable, Stream, Transform, Writable };
