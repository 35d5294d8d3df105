// node:stream/consumers: all that a stream gives, as one value.
"use strict";

const { Buffer } = require("buffer");

/**
 * @param {AsyncIterable<unknown>} stream
 * @returns {Promise<Blob>}
 */
async function blob(stream) {
  return new (require("internal/web/blob").Blob)(await Array.fromAsync(stream));
}

/**
 * @param {AsyncIterable<unknown>} stream
 * @returns {Promise<ArrayBuffer>}
 */
async function arrayBuffer(stream) {
  return (await blob(stream)).arrayBuffer();
}

/**
 * @param {AsyncIterable<unknown>} stream
 * @returns {Promise<Uint8Array>}
 */
async function bytes(stream) {
  return new Uint8Array(await arrayBuffer(stream));
}

/**
 * @param {AsyncIterable<unknown>} stream
 * @returns {Promise<Buffer>}
 */
async function buffer(stream) {
  return Buffer.from(await arrayBuffer(stream));
}

/**
 * @param {AsyncIterable<string | Uint8Array>} stream
 * @returns {Promise<string>}
 */
async function text(stream) {
  const decoder = new (require("internal/web/text_encoding").TextDecoder)();
  let whole = "";
  for await (const chunk of stream)
    whole += typeof chunk === "string" ? chunk : decoder.decode(chunk, { stream: true });
  return whole + decoder.decode();
}

/**
 * @param {AsyncIterable<string | Uint8Array>} stream
 * @returns {Promise<unknown>}
 */
async function json(stream) {
  return JSON.parse(await text(stream));
}

module.exports = { arrayBuffer, blob, buffer, bytes, json, text };
