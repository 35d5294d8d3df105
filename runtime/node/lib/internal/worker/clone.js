// Values to and from messages: the transfer list, and the host objects that C cannot copy by itself.
//
// A class of the library travels by putting hooks on its prototype. It need not load this file to do so:
//
//   Object.defineProperty(Blob.prototype, Symbol.for("typescope.clone"), { value: hooks });
//
// Its module exports `hooks.name`, a function that makes the new object from the data on the other side. The data is
// itself cloned, and may hold parcels, which are native things: see runtime/node/serial/parcel.h.
"use strict";

const native = require("native:clone");
const { classOf } = require("native:engine");

/**
 * @typedef {object} CloneHooks
 * @property {string} module Such as "internal/web/blob".
 * @property {string} name Such as "reviveBlob".
 * @property {(object: any) => boolean} [owns] False for an object that only inherits from the class.
 * @property {(object: any) => unknown} [clone] Gives the data of a copy.
 * @property {(object: any) => void} [checkTransfer] Throws if it cannot move now. Nothing has been detached yet.
 * @property {(object: any) => {data: unknown, transfer?: object[]}} [transfer] Leaves the object unusable.
 */

const HOOKS = Symbol.for("typescope.clone");
const UNSUPPORTED = "Cannot clone object of unsupported type.";
const UNTRANSFERABLE = "Cannot transfer object of unsupported type.";

native.setHostSymbol(HOOKS);

/** @type {WeakSet<object>} */
const untransferable = new WeakSet();

/**
 * @param {string} message
 * @returns {Error}
 */
function cloneError(message) {
  return new (require("internal/web/dom_exception").DOMException)(message, "DataCloneError");
}

/**
 * @param {unknown} value
 * @returns {boolean}
 */
function isObject(value) {
  return (typeof value === "object" && value !== null) || typeof value === "function";
}

/** @type {CloneHooks} */
const BUFFER_HOOKS = {
  module: "native:clone",
  name: "adoptBuffer",
  checkTransfer(buffer) {
    if (native.canDetach(buffer)) return;
    throw cloneError(buffer.detached ? "An ArrayBuffer is detached and could not be cloned." : UNTRANSFERABLE);
  },
  transfer: (buffer) => ({ data: native.takeBuffer(buffer) }),
};

/**
 * @param {any} object
 * @returns {CloneHooks | undefined}
 */
function hooksOf(object) {
  if (classOf(object) === "ArrayBuffer") return BUFFER_HOOKS;
  const hooks = isObject(object) ? /** @type {any} */ (object)[HOOKS] : undefined;
  return hooks?.owns?.(object) === false ? undefined : hooks;
}

/**
 * @param {object[]} objects
 * @returns {any[]} The hooks of each.
 */
function checkTransfers(objects) {
  const seen = new Set();
  return objects.map((object) => {
    const hooks = hooksOf(object);
    if (untransferable.has(object)) throw cloneError(UNTRANSFERABLE);
    if (hooks?.transfer === undefined) throw cloneError("Found invalid object in transferList.");
    if (seen.has(object)) throw cloneError(`Transfer list contains duplicate ${object.constructor.name}`);
    seen.add(object);
    hooks.checkTransfer?.(object);
    return hooks;
  });
}

/**
 * If this throws, nothing has been transferred.
 * @param {unknown} value
 * @param {object[]} [transfers]
 * @returns {object} A message, which can be posted or unpacked once.
 */
function pack(value, transfers = undefined) {
  if (transfers === undefined || transfers.length === 0) return native.pack(value);
  checkTransfers(transfers);
  const message = native.pack(value, transfers);
  // A getter may have closed or detached one of them meanwhile.
  const moved = checkTransfers(transfers).map((hooks, place) => {
    const { data, transfer } = hooks.transfer(transfers[place]);
    return [hooks.module, hooks.name, transfer ? pack(data, transfer) : data, Boolean(transfer)];
  });
  native.attachTransfers(message, native.pack(moved));
  return message;
}

/**
 * @param {object} message
 * @returns {object[] | undefined} What was transferred with it.
 */
function unpackTransfers(message) {
  const moved = native.takeTransfers(message);
  if (moved === undefined) return undefined;
  return native.unpack(moved).map((/** @type {any[]} */ [module, name, data, isPacked]) => {
    return require(module)[name](isPacked ? unpack(data) : data);
  });
}

/**
 * @param {object} message
 * @param {object[]} [transferred]
 * @param {Function} [neighbour] The value belongs to this function's realm.
 * @returns {any}
 */
function unpack(message, transferred = unpackTransfers(message), neighbour = undefined) {
  return native.unpack(message, transferred, neighbour);
}

module.exports = {
  HOOKS,
  cloneError,
  hooksOf,
  isObject,
  pack,
  unpack,
  unpackTransfers,

  /** @param {unknown} object */
  markAsUncloneable(object) {
    native.markUncloneable(object);
  },

  /** @param {unknown} object */
  markAsUntransferable(object) {
    if (isObject(object)) untransferable.add(/** @type {object} */ (object));
  },

  /**
   * @param {any} object
   * @returns {boolean}
   */
  isMarkedAsUntransferable: (object) => untransferable.has(object),

  // The serializer and the deserializer call the rest.

  /**
   * @param {object} object
   * @returns {unknown[] | undefined}
   */
  describeHostObject(object) {
    const hooks = hooksOf(object);
    if (hooks === undefined) return undefined;
    if (hooks.clone) return [hooks.module, hooks.name, hooks.clone(object)];
    const unlisted = "Object that needs transfer was found in message but not listed in transferList";
    throw cloneError(hooks.transfer ? unlisted : UNSUPPORTED);
  },

  /**
   * @param {any[]} description
   * @returns {object}
   */
  reviveHostObject: (description) => require(description[0])[description[1]](description[2]),

  /**
   * @param {object} object An exotic one.
   * @returns {boolean} Whether its properties are all there is to it.
   */
  passesForPlain: (object) => object === require("internal/process/environment"),
};
