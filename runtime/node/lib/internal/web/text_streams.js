// TextEncoderStream and TextDecoderStream.
"use strict";

const { exposeInterfaces, showInInspect } = require("internal/web/interface");
const { TransformStream } = /** @type {any} */ (require("internal/web/streams"));
const { TextDecoder, TextEncoder } = require("internal/web/text_encoding");
const { refuseType } = require("internal/validate");

/**
 * @param {(chunk: any) => {length: number}} convert
 * @param {() => {length: number}} finish
 * @returns {TransformStream} It passes on what the two give, unless that is empty.
 */
function convertingStream(convert, finish) {
  /** @type {(controller: TransformStreamDefaultController, output: {length: number}) => void} */
  const emit = (controller, output) => void (output.length > 0 && controller.enqueue(output));
  /** @type {Transformer} */
  const transformer = {
    transform: (chunk, controller) => emit(controller, convert(chunk)),
    flush: (controller) => emit(controller, finish()),
  };
  return new TransformStream(transformer);
}

class TextEncoderStream {
  #encoder = new TextEncoder();
  /** The first half of a surrogate pair, which waits for the next chunk. */
  #held = "";
  #pair = convertingStream(
    (chunk) => {
      const text = `${this.#held}${chunk}`;
      this.#held = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
      return this.#encoder.encode(this.#held ? text.slice(0, -1) : text);
    },
    () => this.#encoder.encode(this.#held),
  );

  /** @returns {string} */
  get encoding() {
    return this.#encoder.encoding;
  }

  /** @returns {ReadableStream} */
  get readable() {
    return this.#pair.readable;
  }

  /** @returns {WritableStream} */
  get writable() {
    return this.#pair.writable;
  }
}
showInInspect(TextEncoderStream, ["encoding", "readable", "writable"]);

class TextDecoderStream {
  #decoder;
  #pair;

  /**
   * @param {string} [label]
   * @param {{fatal?: boolean, ignoreBOM?: boolean}} [options]
   */
  constructor(label = "utf-8", options = undefined) {
    const decoder = (this.#decoder = new TextDecoder(label, options));
    this.#pair = convertingStream(
      (chunk) => decoder.decode(chunk ?? refuseType("chunk", "BufferSource", chunk), { stream: true }),
      () => decoder.decode(),
    );
  }

  /** @returns {string} */
  get encoding() {
    return this.#decoder.encoding;
  }

  /** @returns {boolean} */
  get fatal() {
    return this.#decoder.fatal;
  }

  /** @returns {boolean} */
  get ignoreBOM() {
    return this.#decoder.ignoreBOM;
  }

  /** @returns {ReadableStream} */
  get readable() {
    return this.#pair.readable;
  }

  /** @returns {WritableStream} */
  get writable() {
    return this.#pair.writable;
  }
}
showInInspect(TextDecoderStream, ["encoding", "fatal", "ignoreBOM", "readable", "writable"]);

module.exports = exposeInterfaces({ TextDecoderStream, TextEncoderStream });
