// Keys in messages between threads. See internal/worker/clone.js for the hooks that call this.
"use strict";

const native = require("native:crypto");
const { Buffer } = require("buffer");

/** @type {(type: string) => string} */
const encodingOf = (type) => (type === "private" ? "pkcs8" : "spki");

/** @type {(state: any) => object} Of a KeyObject or a CryptoKey. */
function flattenKey({ type, material, algorithm, extractable, usages }) {
  const bytes =
    type === "secret" ? material : native.writeKey(undefined, material, type === "private", encodingOf(type), false);
  return { type, bytes: new Uint8Array(bytes), algorithm, extractable, usages };
}

/** @type {(data: any) => object} */
function reviveKey({ type, bytes, ...rest }) {
  const material =
    type === "secret"
      ? Buffer.from(bytes.buffer)
      : native.readKey(undefined, bytes, encodingOf(type), type === "public");
  return rest.algorithm
    ? require("internal/crypto/web/crypto_key").makeCryptoKey({ type, material, ...rest })
    : require("internal/crypto/key_object").wrapKey(type, material);
}

module.exports = { flattenKey, reviveKey };
