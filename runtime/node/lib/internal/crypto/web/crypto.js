// The global `crypto`, and its class.
"use strict";

const { fail } = require("internal/crypto/common");
const { checkReceiver, defineInterface, refuseConstruction, webError } = require("internal/crypto/web/interface");

const MOST_RANDOM_BYTES = 65536;
const typedArrayName = Object.getOwnPropertyDescriptor(
  Object.getPrototypeOf(Uint8Array.prototype),
  Symbol.toStringTag,
)?.get;

class Crypto {
  constructor() {
    refuseConstruction();
  }

  get subtle() {
    checkReceiver(this === webcrypto, "Crypto");
    return require("internal/crypto/web/subtle").subtle;
  }

  /** @param {ArrayBufferView} array */
  getRandomValues(array) {
    checkReceiver(this === webcrypto, "Crypto");
    if (arguments.length === 0) fail("ERR_MISSING_ARGS", "1 argument required, but only 0 present.", TypeError);
    if (!/Int|Uint/.test(typedArrayName?.call(array))) {
      throw webError("TypeMismatchError", "The data argument must be an integer-type TypedArray");
    }
    if (array.byteLength > MOST_RANDOM_BYTES)
      throw webError("QuotaExceededError", "The requested length exceeds 65,536 bytes");
    return require("native:crypto").fillRandomly(array);
  }

  randomUUID() {
    checkReceiver(this === webcrypto, "Crypto");
    return require("internal/crypto/random").randomUUID();
  }
}
defineInterface(Crypto);

/** @type {Crypto} */
const webcrypto = Object.create(Crypto.prototype);

module.exports = {
  Crypto,
  webcrypto,
  getRandomValues: (/** @type {ArrayBufferView} */ array) => webcrypto.getRandomValues(array),
  get subtle() {
    return webcrypto.subtle;
  },
};
