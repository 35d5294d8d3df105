// CryptoKey.
"use strict";

const { cryptoKeys, defineCloning } = require("internal/crypto/brands");
const { checkReceiver, defineInterface, refuseConstruction } = require("internal/crypto/web/interface");

/** @typedef {NonNullable<ReturnType<typeof cryptoKeys.get>>} KeySlots */

/** @type {(key: any) => KeySlots} */
function slotsOf(key) {
  checkReceiver(cryptoKeys.has(key), "CryptoKey");
  return /** @type {KeySlots} */ (cryptoKeys.get(key));
}

/**
 * A program may change what it is shown of a key, so it is shown a copy.
 * @param {KeySlots} slots
 */
function copyFields({ algorithm, usages }) {
  const copy = { ...algorithm };
  if (copy.hash) copy.hash = { ...copy.hash };
  if (copy.publicExponent) copy.publicExponent = new Uint8Array(copy.publicExponent);
  return { algorithm: copy, usages: [...usages] };
}

/** @type {(key: unknown) => ReturnType<typeof copyFields>} */
const shownOf = (key) => (slotsOf(key).shown ??= copyFields(slotsOf(key)));

class CryptoKey {
  constructor() {
    refuseConstruction();
  }

  get type() {
    return slotsOf(this).type;
  }

  get extractable() {
    return slotsOf(this).extractable;
  }

  get algorithm() {
    return shownOf(this).algorithm;
  }

  get usages() {
    return shownOf(this).usages;
  }

  /** @type {(depth: number, options: any, inspect: Function) => unknown} */
  [Symbol.for("nodejs.util.inspect.custom")](depth, options, inspect) {
    const slots = cryptoKeys.get(this);
    if (depth < 0 || !slots) return this;
    const fields = { type: slots.type, extractable: slots.extractable, ...copyFields(slots) };
    return `CryptoKey ${inspect(fields, { ...options, depth: options.depth && options.depth - 1 })}`;
  }
}
defineInterface(CryptoKey);
defineCloning(CryptoKey.prototype, cryptoKeys);

/** @type {(slots: KeySlots) => CryptoKey} */
function makeCryptoKey({ type, material, algorithm, extractable, usages }) {
  const key = Object.create(CryptoKey.prototype);
  cryptoKeys.set(key, { type, material, algorithm, extractable, usages });
  return key;
}

module.exports = { CryptoKey, makeCryptoKey };
