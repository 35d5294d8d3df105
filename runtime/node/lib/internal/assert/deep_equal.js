// Deep comparison, strict and loose, by the rules in Node's documentation of assert.
// @ts-nocheck
"use strict";

const { classOf, namedKeys } = require("native:engine");

// Objects that keep their contents out of sight, and print them all.
const PRINTABLE_TAGS = ["URL", "URLSearchParams"];

const { hasOwn, is, getPrototypeOf } = Object;
const { propertyIsEnumerable, toString } = Object.prototype;

/**
 * `left` and `right` are the pairs of objects being compared, outermost first.
 * @typedef {{isStrict: boolean, left: object[], right: object[]}} Comparison
 */

/**
 * @param {unknown} value
 * @returns {boolean}
 */
function isObject(value) {
  return typeof value === "object" && value !== null;
}

/**
 * @param {ArrayLike<number>} a
 * @param {ArrayLike<number>} b
 * @param {boolean} isStrict
 * @returns {boolean}
 */
function haveSameNumbers(a, b, isStrict) {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++)
    if (isStrict ? !is(a[index], b[index]) : a[index] !== b[index]) return false;
  return true;
}

/**
 * @param {unknown[]} a
 * @param {unknown[]} b
 * @param {Comparison} comparison
 * @returns {boolean}
 */
function haveSameElements(a, b, comparison) {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) {
    // A sparse array may be very long, so from its first hole on go by its keys.
    if (!hasOwn(a, index)) return haveSameProperties(a, b, Object.keys(a), Object.keys(b), comparison);
    if (!hasOwn(b, index) || !compare(a[index], b[index], comparison)) return false;
  }
  return true;
}

/**
 * Pairs off the entries of two Maps or two Sets.
 * @param {Map | Set} a
 * @param {Map | Set} b
 * @param {Comparison} comparison
 * @returns {boolean}
 */
function haveSameEntries(a, b, comparison) {
  if (a.size !== b.size) return false;
  const isMap = classOf(a) === "Map";
  const isInBoth = (key) => a.has(key) && b.has(key) && (!isMap || compare(a.get(key), b.get(key), comparison));
  const settled = new Set([...a.keys()].filter(isInBoth));
  const candidates = [...b.entries()].filter((entry) => !settled.has(entry[0]));
  for (const [key, value] of a.entries()) {
    if (settled.has(key)) continue;
    const index = candidates.findIndex(
      (entry) => compare(key, entry[0], comparison) && (!isMap || compare(value, entry[1], comparison)),
    );
    if (index < 0) return false;
    candidates.splice(index, 1);
  }
  return true;
}

/**
 * @param {Error} a
 * @param {Error} b
 * @param {Comparison} comparison
 * @returns {boolean}
 */
function haveSameErrorFields(a, b, comparison) {
  if (a.message !== b.message || a.name !== b.name || hasOwn(a, "cause") !== hasOwn(b, "cause")) return false;
  return compare(a.cause, b.cause, comparison) && compare(a.errors, b.errors, comparison);
}

/**
 * What an object holds besides its named properties.
 * @param {string} type
 * @param {any} a
 * @param {any} b
 * @param {Comparison} comparison
 * @returns {boolean}
 */
function haveSameContents(type, a, b, comparison) {
  switch (type) {
    case "Array":
      return haveSameElements(a, b, comparison);
    case "TypedArray":
      return haveSameNumbers(a, b, comparison.isStrict);
    case "ArrayBuffer":
    case "SharedArrayBuffer":
      return haveSameNumbers(new Uint8Array(a), new Uint8Array(b), true);
    case "DataView":
      return haveSameNumbers(
        new Uint8Array(a.buffer, a.byteOffset, a.byteLength),
        new Uint8Array(b.buffer, b.byteOffset, b.byteLength),
        true,
      );
    case "Map":
    case "Set":
      return haveSameEntries(a, b, comparison);
    case "Date":
      return is(Date.prototype.getTime.call(a), Date.prototype.getTime.call(b));
    case "RegExp":
      return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
    case "Number":
    case "String":
    case "Boolean":
    case "Symbol":
    case "BigInt":
      return is(globalThis[type].prototype.valueOf.call(a), globalThis[type].prototype.valueOf.call(b));
    default:
      if (type === "Error" || a instanceof Error) return haveSameErrorFields(a, b, comparison);
      return !PRINTABLE_TAGS.includes(a[Symbol.toStringTag]) || `${a}` === `${b}`;
  }
}

/**
 * @param {object} a
 * @param {object} b
 * @param {(string | symbol)[]} keys
 * @param {(string | symbol)[]} otherKeys
 * @param {Comparison} comparison
 * @returns {boolean}
 */
function haveSameProperties(a, b, keys, otherKeys, comparison) {
  if (keys.length !== otherKeys.length) return false;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index];
    if (!propertyIsEnumerable.call(b, key) || !compare(a[key], b[key], comparison)) return false;
  }
  return true;
}

/**
 * @param {object} value
 * @param {string} type
 * @param {boolean} isStrict
 * @returns {(string | symbol)[]}
 */
function comparedKeys(value, type, isStrict) {
  const keys = type === "Array" || type === "TypedArray" ? namedKeys(value) : Reflect.ownKeys(value);
  let count = 0;
  for (let index = 0; index < keys.length; index++) {
    if ((isStrict || typeof keys[index] === "string") && propertyIsEnumerable.call(value, keys[index]))
      keys[count++] = keys[index];
  }
  keys.length = count;
  return keys;
}

/**
 * A proxy counts as what it looks like.
 * @param {object} value
 * @returns {string}
 */
function typeOf(value) {
  if (Array.isArray(value)) return "Array";
  const type = classOf(value);
  return type === "Proxy" ? "Object" : type;
}

/**
 * @param {unknown} a
 * @param {unknown} b
 * @param {Comparison} comparison
 * @returns {boolean}
 */
function compare(a, b, comparison) {
  const { isStrict, left, right } = comparison;
  if (is(a, b)) return true;
  // eslint-disable-next-line eqeqeq
  if (!isObject(a) || !isObject(b)) return !isStrict && !isObject(a) && !isObject(b) && a == b;
  const type = typeOf(a);
  if (type !== typeOf(b) || (isStrict && getPrototypeOf(a) !== getPrototypeOf(b))) return false;
  if ((!isStrict || a[Symbol.toStringTag] !== b[Symbol.toStringTag]) && toString.call(a) !== toString.call(b))
    return false;

  // A pair that is already being compared is equal unless something else differs.
  for (let index = left.indexOf(a); index >= 0; index = left.indexOf(a, index + 1)) if (right[index] === b) return true;
  left.push(a);
  right.push(b);
  const isEqual =
    haveSameContents(type, a, b, comparison) &&
    haveSameProperties(a, b, comparedKeys(a, type, isStrict), comparedKeys(b, type, isStrict), comparison);
  left.pop();
  right.pop();
  return isEqual;
}

/**
 * @param {unknown} a
 * @param {unknown} b
 * @param {boolean} isStrict
 * @returns {boolean}
 */
exports.isDeepEqual = (a, b, isStrict) => compare(a, b, { isStrict, left: [], right: [] });
