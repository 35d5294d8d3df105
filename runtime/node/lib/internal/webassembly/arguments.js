// Reads the arguments of WebAssembly's JavaScript API, and names the numbers of native:webassembly.
"use strict";

const { classOf } = require("native:engine");

const KIND = { function: 0, table: 1, memory: 2, global: 3, tag: 4, module: 5, instance: 6, exception: 7 };
const TYPE = { i32: -1, i64: -2, f32: -3, f64: -4, v128: -5, anyfunc: -16, externref: -17 };

/**
 * @param {Iterable<unknown>} values
 * @returns {unknown[]}
 */
const toList = (values) => [...values];

/**
 * @param {number} type
 * @returns {unknown} What a slot holds when no value is given.
 */
function defaultOf(type) {
  if (type === TYPE.externref) return undefined;
  if (type === TYPE.anyfunc) return null;
  return type === TYPE.i64 ? 0n : 0;
}

/**
 * The checks that throw one realm's errors. `where` names the function that was called.
 * @param {any} native The operations of that realm.
 */
function readersFor(native) {
  const readers = {
    /**
     * @param {string} where
     * @param {string} message
     * @returns {never}
     */
    refuse(where, message) {
      throw new native.TypeError(`WebAssembly.${where}: ${message}`);
    },

    /**
     * @param {string} where
     * @param {string} message
     * @returns {never}
     */
    refuseRange(where, message) {
      throw new native.RangeError(`WebAssembly.${where}: ${message}`);
    },

    /**
     * @param {unknown} value
     * @param {keyof KIND} kind
     * @param {string} where
     * @param {string} [role]
     * @returns {any} The value.
     */
    ofKind(value, kind, where, role = "Receiver") {
      if (native.kindOf(value) === KIND[kind]) return value;
      return readers.refuse(where, `${role} must be a WebAssembly.${kind[0].toUpperCase()}${kind.slice(1)}`);
    },

    /**
     * @param {unknown} value
     * @param {string} where
     * @returns {any}
     */
    descriptor: (value, where) =>
      Object(value) === value ? value : readers.refuse(where, "Argument 0 must be a descriptor"),

    /**
     * @param {any} value
     * @param {string} where
     * @param {string} role
     * @param {number} [most]
     * @returns {number}
     */
    count(value, where, role, most = 2 ** 32 - 1) {
      const count = Math.trunc(+value);
      if (!(count >= 0 && count < 2 ** 32)) readers.refuse(where, `${role} must be convertible to a valid number`);
      if (count > most) readers.refuseRange(where, `${role}: value ${count} is above the upper bound ${most}`);
      return count;
    },

    /**
     * @param {{initial?: unknown, maximum?: unknown}} descriptor
     * @param {string} where
     * @param {number} mostInitial
     * @param {number} [mostMaximum]
     * @returns {[number, number]} The maximum is -1 for none.
     */
    limits(descriptor, where, mostInitial, mostMaximum) {
      const initial = readers.count(descriptor.initial, where, "Property 'initial'", mostInitial);
      const given = descriptor.maximum;
      if (given === undefined) return [initial, -1];
      const maximum = readers.count(given, where, "Property 'maximum'", mostMaximum);
      if (maximum < initial)
        readers.refuseRange(where, `Property 'maximum': value ${maximum} is below the lower bound ${initial}`);
      return [initial, maximum];
    },

    /**
     * @param {unknown} given
     * @param {string} where
     * @returns {number}
     */
    type(given, where) {
      const name = /** @type {keyof TYPE} */ (`${given}`);
      return Object.hasOwn(TYPE, name) ? TYPE[name] : readers.refuse(where, `'${name}' is not a WebAssembly type`);
    },

    /**
     * @param {any} source
     * @param {string} where
     * @returns {Uint8Array} A copy, which nothing changes while it is read.
     */
    bytes(source, where) {
      const isView = ArrayBuffer.isView(source);
      if (!isView && !classOf(source).endsWith("ArrayBuffer"))
        readers.refuse(where, "Argument 0 must be a buffer source");
      if (source.byteLength === 0) return new Uint8Array(0);
      return new Uint8Array(isView ? source.buffer : source, isView ? source.byteOffset : 0, source.byteLength).slice();
    },
  };
  return readers;
}

module.exports = { KIND, TYPE, defaultOf, readersFor, toList };
