// node:stream/consumers: all that a stream gives, as one value.
// @ts-nocheck
"use strict";

const { Buffer } = require("buffer");

/**
 * @param {AsyncIterable<string | Uint8Array>} stream
 * @returns {Promise<Buffer>}
 */
async function buffer(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks);
}

module.exports = {
  buffer,
  arrayBuffer: async (stream) => (await buffer(stream)).buffer,
  blob: async (stream) => new globalThis.Blob([await buffer(stream)]),
  text: async (stream) => (await buffer(stream)).toString(),
  json: async (stream) => JSON.parse((await buffer(stream)).toString()),
};
