// node:util/types: what an object really is, whatever its prototype says.
// @ts-nocheck
"use strict";

const { classOf, functionKind } = require("native:engine");

const BOXES = ["Number", "String", "Boolean", "Symbol", "BigInt"];
const typedArrayName = Object.getOwnPropertyDescriptor(
  Object.getPrototypeOf(Uint8Array.prototype),
  Symbol.toStringTag,
).get;

/**
 * @param {...string} classes
 * @returns {(value: unknown) => boolean}
 */
function isOneOf(...classes) {
  return (value) => classes.includes(classOf(value));
}

for (const name of [
  "ArrayBuffer",
  "SharedArrayBuffer",
  "DataView",
  "TypedArray",
  "Date",
  "RegExp",
  "Map",
  "Set",
  "MapIterator",
  "SetIterator",
  "WeakMap",
  "WeakSet",
  "Promise",
  "Proxy",
]) {
  exports[`is${name}`] = isOneOf(name);
}
for (const name of [...BOXES, "Arguments"]) exports[`is${name}Object`] = isOneOf(name);
for (const element of [
  "Int8",
  "Uint8",
  "Uint8Clamped",
  "Int16",
  "Uint16",
  "Int32",
  "Uint32",
  "Float16",
  "Float32",
  "Float64",
  "BigInt64",
  "BigUint64",
]) {
  const name = `${element}Array`;
  exports[`is${name}`] = (value) => typedArrayName.call(value) === name;
}

Object.assign(exports, {
  isAnyArrayBuffer: isOneOf("ArrayBuffer", "SharedArrayBuffer"),
  isArrayBufferView: ArrayBuffer.isView,
  isBoxedPrimitive: isOneOf(...BOXES),
  isNativeError: isOneOf("Error"),
  isGeneratorObject: isOneOf("Generator", "AsyncGenerator"),
  isModuleNamespaceObject: isOneOf("Module"),
  isAsyncFunction: (value) => functionKind(value).startsWith("async"),
  isGeneratorFunction: (value) => functionKind(value).endsWith("generator"),
  // typescope has no objects of these three kinds.
  isExternal: require("native:addon").isExternal,
  isKeyObject: (/** @type {any} */ value) => require("internal/crypto/brands").keyObjects.has(value),
  isCryptoKey: (/** @type {any} */ value) => require("internal/crypto/brands").cryptoKeys.has(value),
});
