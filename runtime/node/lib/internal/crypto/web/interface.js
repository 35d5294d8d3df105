// What Web IDL asks of the classes of Web Crypto.
"use strict";

const { fail } = require("internal/crypto/common");

/** @type {() => never} */
const refuseConstruction = () => fail("ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor", TypeError);

/**
 * @param {unknown} isRight
 * @param {string} name
 */
function checkReceiver(isRight, name) {
  if (!isRight) fail("ERR_INVALID_THIS", `Value of "this" must be of type ${name}`, TypeError);
}

/** @type {(name: string, message: string, cause?: unknown) => Error} */
const webError = (name, message, cause) =>
  new DOMException(message, /** @type {any} */ (cause ? { name, cause } : name));

/** @param {Function} Class */
function defineInterface({ prototype, name }) {
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== "constructor") Object.defineProperty(prototype, key, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

module.exports = { checkReceiver, defineInterface, refuseConstruction, webError };
