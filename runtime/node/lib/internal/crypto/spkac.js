// crypto.Certificate: the signed public keys and challenges that HTML's keygen element once sent.
"use strict";

const native = require("native:crypto");
const { Buffer } = require("buffer");
const { INT32_MAX, bytesOf, fail } = require("internal/crypto/common");

/** @type {(spkac: unknown, encoding?: string) => [unknown, string, boolean] | undefined} */
function read(spkac, encoding) {
  const bytes = bytesOf(spkac, "spkac", encoding);
  if (bytes.length > INT32_MAX) fail("ERR_OUT_OF_RANGE", "spkac is too large", RangeError);
  return native.readSpkac(bytes);
}

/** @type {Record<string, (spkac: unknown, encoding?: string) => unknown>} */
const METHODS = {
  verifySpkac: (spkac, encoding) => read(spkac, encoding)?.[2] ?? false,

  exportPublicKey(spkac, encoding) {
    const key = read(spkac, encoding)?.[0];
    return key ? native.writeKey(undefined, key, false, "spki", true) : "";
  },

  exportChallenge(spkac, encoding) {
    const challenge = read(spkac, encoding)?.[1];
    return challenge === undefined ? "" : Buffer.from(challenge);
  },
};

/** @type {(this: any) => any} */
function Certificate() {
  return this instanceof Certificate ? this : Object.create(Certificate.prototype);
}
Object.assign(Certificate, METHODS);
Object.assign(Certificate.prototype, METHODS);

module.exports = { Certificate };
