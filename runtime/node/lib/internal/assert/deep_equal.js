// Deep comparison, by the rules in Node's documentation of assert.
"use strict";

const { classOf, namedKeys } = require("native:engine");

/**
 * "classless" is "strict" without its look at prototypes. In "partial", which ignores them too, the first value may
 * have more than the second.
 * @typedef {"loose" | "strict" | "classless" | "partial"} Mode
 * @typedef {(string | symbol)[]} Keys
 */

/** @type {Record<string, any>} */
const BOXES = { BigInt, Boolean, Number, String, Symbol };
const TypedArrayPrototype = Object.getPrototypeOf(Uint8Array.prototype);
const { hasOwn, is, getPrototypeOf } = Object;
const { propertyIsEnumerable, toString } = Object.prototype;

/**
 * A proxy counts as what it looks like.
 * @param {object} value
 * @returns {string}
 */
function typeOf(value) {
  if (Array.isArray(value)) return "Array";
  const type = classOf(value);
  if (type === "TypedArray") return Reflect.get(TypedArrayPrototype, Symbol.toStringTag, value);
  if (type !== "Object" && type !== "Proxy") return type;
  return value instanceof Error ? "Error" : "Object";
}

/**
 * An object that only inherits from a plain one is still of the class Object.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
function areOfOneClass(a, b) {
  if (getPrototypeOf(a) === getPrototypeOf(b)) return true;
  return a.constructor !== undefined && a.constructor === b.constructor && !hasOwn(a, "constructor");
}

/**
 * @param {any} value A buffer or a view.
 * @returns {Uint8Array}
 */
function bytesOf(value) {
  return ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value);
}

/**
 * @param {unknown[]} array
 * @returns {unknown[]} Without its holes, of which there may be very many.
 */
function elementsOf(array) {
  const keys = Object.keys(array);
  const named = namedKeys(array).filter(
    (/** @type {any} */ key) => typeof key === "string" && propertyIsEnumerable.call(array, key),
  );
  return keys.slice(0, keys.length - named.length).map((key) => array[Number(key)]);
}

class Comparison {
  /** @type {object[]} The objects that are being compared, outermost first, on each side. */
  #left = [];
  /** @type {object[]} */
  #right = [];

  /** @param {Mode} mode */
  constructor(mode) {
    this.mode = mode;
    this.isLoose = mode === "loose";
    this.isPartial = mode === "partial";
  }

  /**
   * @param {any} a
   * @param {any} b
   * @returns {boolean}
   */
  values(a, b) {
    if (is(a, b)) return true;
    const objectCount = Number(typeof a === "object" && a !== null) + Number(typeof b === "object" && b !== null);
    // eslint-disable-next-line eqeqeq
    if (objectCount < 2) return objectCount === 0 && this.isLoose && a == b;
    const type = typeOf(a);
    if (type !== typeOf(b) || (this.mode === "strict" && !areOfOneClass(a, b))) return false;
    if (a[Symbol.toStringTag] !== b[Symbol.toStringTag] && toString.call(a) !== toString.call(b)) return false;

    // Two cycles are equal if they close together, and nothing else differs.
    const isLeftOpen = this.#left.includes(a);
    const isRightOpen = this.#right.includes(b);
    if (isLeftOpen || isRightOpen) return isLeftOpen && isRightOpen && this.#left.indexOf(a) === this.#right.indexOf(b);
    this.#left.push(a);
    this.#right.push(b);
    const isEqual = this.#contents(type, a, b) && this.#properties(a, b, this.#keysOf(a), this.#keysOf(b));
    this.#left.pop();
    this.#right.pop();
    return isEqual;
  }

  /**
   * @param {number} actual
   * @param {number} expected
   * @returns {boolean}
   */
  #counts(actual, expected) {
    return this.isPartial ? actual >= expected : actual === expected;
  }

  /**
   * @param {object} value
   * @returns {Keys} Those of its named properties that are compared.
   */
  #keysOf(value) {
    /** @type {Keys} */
    const keys = Array.isArray(value) || classOf(value) === "TypedArray" ? namedKeys(value) : Reflect.ownKeys(value);
    return keys.filter((key) => (!this.isLoose || typeof key === "string") && propertyIsEnumerable.call(value, key));
  }

  /**
   * @param {any} a
   * @param {any} b
   * @param {Keys} keys
   * @param {Keys} wanted
   * @returns {boolean}
   */
  #properties(a, b, keys, wanted) {
    if (!this.#counts(keys.length, wanted.length)) return false;
    return wanted.every((key) => propertyIsEnumerable.call(a, key) && this.values(a[key], b[key]));
  }

  /**
   * Whether the second list is in the first, in order. It may have gaps there only if the comparison is partial.
   * @param {ArrayLike<unknown>} a
   * @param {ArrayLike<unknown>} b
   * @param {(a: unknown, b: unknown) => boolean} isSame
   * @returns {boolean}
   */
  #sequences(a, b, isSame) {
    let spare = a.length - b.length;
    if (!this.#counts(a.length, b.length)) return false;
    for (let index = 0, found = 0; found < b.length; index++) {
      if (isSame(a[index], b[found])) found++;
      else if (--spare < 0) return false;
    }
    return true;
  }

  /**
   * @param {unknown[]} a
   * @param {unknown[]} b
   * @returns {boolean}
   */
  #arrays(a, b) {
    if (!this.#counts(a.length, b.length)) return false;
    if (this.isPartial) return this.#sequences(elementsOf(a), elementsOf(b), this.values.bind(this));
    for (let index = 0; index < a.length; index++) {
      // A sparse array may be very long, so from its first hole on go by its keys.
      if (!hasOwn(a, index)) return this.#properties(a, b, Object.keys(a), Object.keys(b));
      if (!hasOwn(b, index) || !this.values(a[index], b[index])) return false;
    }
    return true;
  }

  /**
   * Pairs off the entries of two Maps or two Sets.
   * @param {any} a
   * @param {any} b
   * @param {boolean} isMap
   * @returns {boolean}
   */
  #collections(a, b, isMap) {
    if (!this.#counts(a.size, b.size)) return false;
    const settled = new Set(
      [...b.keys()].filter((key) => a.has(key) && (!isMap || this.values(a.get(key), b.get(key)))),
    );
    const spare = [...a.entries()].filter((entry) => !settled.has(entry[0]));
    for (const [key, value] of b.entries()) {
      if (settled.has(key)) continue;
      const index = spare.findIndex((entry) => this.values(entry[0], key) && (!isMap || this.values(entry[1], value)));
      if (index < 0) return false;
      spare.splice(index, 1);
    }
    return true;
  }

  /**
   * @param {any} a
   * @param {any} b
   * @returns {boolean}
   */
  #errors(a, b) {
    const isUnasked = (/** @type {string} */ key) =>
      this.isPartial && (b[key] === undefined || (key === "message" && b[key] === ""));
    if (!this.#counts(Number(hasOwn(a, "cause")), Number(hasOwn(b, "cause")))) return false;
    return ["message", "name", "cause", "errors"].every((key) => isUnasked(key) || this.values(a[key], b[key]));
  }

  /**
   * The library's classes that keep their contents out of sight.
   * @param {any} a
   * @param {any} b
   * @returns {boolean}
   */
  #hosted(a, b) {
    const tag = a[Symbol.toStringTag];
    if (tag === "URL") return a.href === b.href;
    if (tag === "KeyObject") return a.equals(b);
    if (tag !== "CryptoKey") return true;
    const { KeyObject } = /** @type {any} */ (require("crypto"));
    const fields = ["extractable", "algorithm", "usages"];
    return fields.every((key) => this.values(a[key], b[key])) && KeyObject.from(a).equals(KeyObject.from(b));
  }

  /**
   * What an object holds besides its named properties.
   * @param {string} type
   * @param {any} a
   * @param {any} b
   * @returns {boolean}
   */
  #contents(type, a, b) {
    switch (type) {
      case "Object":
        return this.#hosted(a, b);
      case "Array":
        return this.#arrays(a, b);
      case "ArrayBuffer":
      case "SharedArrayBuffer":
      case "DataView":
        return this.#sequences(bytesOf(a), bytesOf(b), is);
      case "Map":
      case "Set":
        return this.#collections(a, b, type === "Map");
      case "Date":
        return is(Date.prototype.getTime.call(a), Date.prototype.getTime.call(b));
      case "RegExp":
        return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
      case "Error":
        return this.#errors(a, b);
      // What these hold cannot be seen, so each is equal only to itself.
      case "WeakMap":
      case "WeakSet":
      case "Promise":
        return false;
      default:
        // The same bytes are the same elements, but loosely a NaN equals nothing.
        if (ArrayBuffer.isView(a) && !this.isLoose && require("buffer").Buffer.compare(bytesOf(a), bytesOf(b)) === 0)
          return true;
        if (ArrayBuffer.isView(a))
          return this.#sequences(/** @type {any} */ (a), b, this.isLoose ? (x, y) => x === y : is);
        return hasOwn(BOXES, type)
          ? is(BOXES[type].prototype.valueOf.call(a), BOXES[type].prototype.valueOf.call(b))
          : this.#hosted(a, b);
    }
  }
}

/**
 * @param {unknown} actual
 * @param {unknown} expected
 * @param {Mode} mode
 * @returns {boolean}
 */
exports.matches = (actual, expected, mode) => new Comparison(mode).values(actual, expected);
