// A worker's uncaught error, on its way to the parent. Structured cloning would lose its code and its other
// properties, and might itself fail.
"use strict";

const { pack, unpack } = require("internal/worker/clone");

const CLASSES = { TypeError, RangeError, SyntaxError, ReferenceError, EvalError, URIError, AggregateError, Error };
const DEEPEST_CAUSE = 8;

/**
 * @param {object} error
 * @returns {Map<string, boolean>} Its keys and those of its prototypes, each with whether it is enumerable.
 */
function keysOf(error) {
  const keys = new Map();
  for (let holder = error; holder !== null && holder !== Object.prototype; holder = Object.getPrototypeOf(holder)) {
    for (const key of Object.getOwnPropertyNames(holder)) {
      if (!keys.has(key)) keys.set(key, Object.prototype.propertyIsEnumerable.call(holder, key));
    }
  }
  return keys;
}

/**
 * @param {any} error
 * @param {number} depth
 * @returns {any[]} Each property that can be read and copied, as [key, isEnumerable, description].
 */
function describeProperties(error, depth) {
  const properties = [];
  for (const [key, isEnumerable] of keysOf(error)) {
    try {
      const value = error[key];
      if (typeof value !== "function") properties.push([key, isEnumerable, describeError(value, depth + 1)]);
    } catch {
      // A getter threw. The other properties still tell what happened.
    }
  }
  return properties;
}

/**
 * @param {any} value Whatever was thrown.
 * @param {number} [depth]
 * @returns {object} It can always be packed.
 */
function describeError(value, depth = 0) {
  if (typeof value === "symbol" && Symbol.keyFor(value) !== undefined) return { symbol: Symbol.keyFor(value) };
  try {
    if (depth < DEEPEST_CAUSE && (value instanceof Error || require("native:engine").classOf(value) === "Error")) {
      const className = Object.entries(CLASSES).find(([, Class]) => value instanceof Class)?.[0] ?? "Error";
      return { className, properties: describeProperties(value, depth) };
    }
    return { packed: pack(value) };
  } catch {
    return { packed: pack(require("internal/util/inspect").inspect(value, { customInspect: false })) };
  }
}

/**
 * @param {any} description
 * @returns {unknown}
 */
function reviveError({ symbol, packed, className, properties }) {
  if (symbol !== undefined) return Symbol.for(symbol);
  if (packed !== undefined) return unpack(packed);
  const error = Reflect.construct(Error, [], Reflect.get(CLASSES, className));
  delete error.stack;
  for (const [key, enumerable, description] of properties) {
    const value = reviveError(description);
    if (key === "name" && !enumerable && value === error.name) continue;
    Object.defineProperty(error, key, { value, enumerable, writable: true, configurable: true });
  }
  return error;
}

module.exports = { describeError, reviveError };
