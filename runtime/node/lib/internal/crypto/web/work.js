// Runs an operation of node:crypto on the thread pool for Web Crypto, whose errors are DOMExceptions.
"use strict";

const { webError } = require("internal/crypto/web/interface");

/**
 * @param {(callback: (error: unknown, result?: unknown) => void) => void} start
 * @returns {Promise<any>}
 */
function later(start) {
  return new Promise((resolve, reject) => start((error, result) => (error ? reject(error) : resolve(result)))).catch(
    (cause) => {
      throw webError("OperationError", "The operation failed for an operation-specific reason", cause);
    },
  );
}

/** @type {(name: string, ...inputs: unknown[]) => Promise<any>} An operation of native:crypto. */
const work = (name, ...inputs) => later((callback) => require("native:crypto")[name](callback, ...inputs));

/** @type {(isSound: unknown, name: string, message: string) => void} */
function ensure(isSound, name, message) {
  if (!isSound) throw webError(name, message);
}

module.exports = { ensure, later, work };
