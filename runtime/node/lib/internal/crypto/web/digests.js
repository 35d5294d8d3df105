// Web Crypto's digests. See normalize.js for the form of a row.
"use strict";

const { ensure, work } = require("internal/crypto/web/work");

/** @type {(size: number, blockBits: number) => object} */
const fixed = (size, blockBits) => ({
  blockBits,
  digest: ["", (/** @type {any} */ { name }, /** @type {Buffer} */ data) => work("digest", name, data, size)],
});

const CUSTOMIZABLE = {
  /** @param {any} algorithm */
  check({ outputLength, functionName, customization }) {
    ensure(outputLength % 8 === 0, "NotSupportedError", "Unsupported CShakeParams outputLength");
    // Without these two, cSHAKE is SHAKE, which is all that OpenSSL 3.0 has.
    ensure(!functionName?.length, "NotSupportedError", "Unsupported CShakeParams functionName");
    ensure(!customization?.length, "NotSupportedError", "Unsupported CShakeParams customization");
  },
  digest: [
    "outputLength:uint32 functionName:bytes? customization:bytes?",
    (/** @type {any} */ { name, outputLength }, /** @type {Buffer} */ data) =>
      work("digest", name.slice(1), data, outputLength / 8),
  ],
};

module.exports = {
  "SHA-1": fixed(20, 512),
  "SHA-256": fixed(32, 512),
  "SHA-384": fixed(48, 1024),
  "SHA-512": fixed(64, 1024),
  "SHA3-256": fixed(32, 1088),
  "SHA3-384": fixed(48, 832),
  "SHA3-512": fixed(64, 576),
  cSHAKE128: CUSTOMIZABLE,
  cSHAKE256: CUSTOMIZABLE,
};
