// The bodies of requests and responses, kept until a debugger asks for them. The oldest give way to the newest.
"use strict";

const { Buffer } = require("buffer");

/** @typedef {{chunks: Uint8Array[], size: number, isText: boolean, isComplete: boolean, isTooLarge: boolean}} Body */
/** @typedef {{request: Body, response: Body, isStreamed: boolean}} Exchange */

const EXCHANGE_OVERHEAD = 512; // So that requests without a body cannot pile up for ever.
const limits = { total: 100 << 20, each: 5 << 20 };

/** @type {Map<string, Exchange>} */
const exchanges = new Map();
let totalSize = 0;

/** @param {string} id */
function forget(id) {
  const exchange = exchanges.get(id);
  if (exchange) totalSize -= exchange.request.size + exchange.response.size + EXCHANGE_OVERHEAD;
  exchanges.delete(id);
}

/** @param {number} size */
function makeRoom(size) {
  totalSize += size;
  for (const id of exchanges.keys()) {
    if (totalSize <= limits.total) return;
    forget(id);
  }
}

/**
 * @param {string} id
 * @returns {Exchange}
 */
function begin(id) {
  const newBody = () => ({ chunks: [], size: 0, isText: false, isComplete: false, isTooLarge: false });
  const exchange = { request: newBody(), response: newBody(), isStreamed: false };
  forget(id);
  exchanges.set(id, exchange);
  makeRoom(EXCHANGE_OVERHEAD);
  return exchange;
}

/**
 * @param {Body} body
 * @param {Uint8Array} chunk
 */
function append(body, chunk) {
  body.isTooLarge ||= body.size + chunk.length > limits.each;
  if (body.isTooLarge) return;
  body.chunks.push(Buffer.from(chunk));
  body.size += chunk.length;
  makeRoom(chunk.length);
}

/**
 * @param {Body} body
 * @param {string} encoding
 * @returns {string}
 */
function textOf(body, encoding) {
  if (body.isTooLarge) throw new Error("The body was larger than maxResourceBufferSize");
  return Buffer.concat(body.chunks).toString(encoding);
}

module.exports = { append, begin, find: (/** @type {string} */ id) => exchanges.get(id), forget, limits, textOf };
