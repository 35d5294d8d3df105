// node:zlib: deflate, gzip, Brotli and zstd. node:stream loads only when one of the classes is used.
"use strict";

const { Codec, inputOf } = require("internal/zlib/codec");
const { codes, constants } = require("internal/zlib/constants");
const { FORMATS } = require("internal/zlib/formats");
const { defineLazyExports } = require("internal/lazy");
const { refuseType, validateFunction, validateInteger } = require("internal/validate");

/** @type {Record<string, unknown>} */
const zlib = exports;

/** @type {() => any} */
const streams = () => require("internal/zlib/streams");

/**
 * @param {string} name
 * @param {any} options
 * @returns {[Codec, (buffer: any) => unknown]} And what makes the result from the output.
 */
function begin(name, options) {
  if (!options?.info) return [new Codec(FORMATS[name], options), (buffer) => buffer];
  const engine = new (streams()[name])(options);
  return [engine[streams().CODEC], (buffer) => ({ buffer, engine })];
}

for (const name of Object.keys(FORMATS)) {
  const verb = name[0].toLowerCase() + name.slice(1);

  zlib[verb] = (/** @type {unknown} */ buffer, /** @type {any} */ options, /** @type {any} */ callback) => {
    if (typeof options === "function") [options, callback] = [undefined, options];
    validateFunction(callback, "callback");
    const input = inputOf(buffer);
    const [codec, present] = begin(name, options);
    codec.runLater(input, codec.finishFlush, (error, output) => {
      codec.close();
      return error ? callback(error) : callback(null, present(output));
    });
  };

  zlib[`${verb}Sync`] = (/** @type {unknown} */ buffer, /** @type {unknown} */ options) => {
    const input = inputOf(buffer);
    const [codec, present] = begin(name, options);
    try {
      return present(codec.run(input, codec.finishFlush));
    } finally {
      codec.close();
    }
  };

  zlib[`create${name}`] = (/** @type {unknown} */ options) => new (streams()[name])(options);
}
defineLazyExports(exports, "internal/zlib/streams", Object.keys(FORMATS), true);

/** @type {(data: unknown, value?: number) => number} */
exports.crc32 = (data, value = 0) => {
  if (typeof data !== "string" && !ArrayBuffer.isView(data))
    refuseType("data", ["string", "Buffer", "TypedArray", "DataView"], data);
  validateInteger(value, "value", 0, 2 ** 32 - 1);
  return require("native:zlib").crc32(inputOf(data), value);
};

Object.defineProperties(exports, {
  constants: { value: constants, enumerable: true },
  codes: { value: codes, enumerable: true },
});

// zlib's own constants are also on the module, where they once were.
for (const [name, value] of Object.entries(constants)) {
  if (!name.startsWith("BROTLI") && !name.startsWith("ZSTD")) Object.defineProperty(exports, name, { value });
}
