// What util.inspect calls an object: the name of its class, and its string tag.
"use strict";

/** @typedef {import("internal/util/inspect_place").Place} Place */

/**
 * @param {object} value
 * @param {object} holder `value` or one of its prototypes.
 * @returns {string} Empty unless the holder names a class that `value` belongs to.
 */
function classNamedBy(value, holder) {
  const Class = Object.getOwnPropertyDescriptor(holder, "constructor")?.value;
  try {
    return typeof Class === "function" && value instanceof Class ? String(Class.name) : "";
  } catch {
    return "";
  }
}

/**
 * An object of no class is described by its prototype, as in `Object <[Object: null prototype] {}>`.
 * @param {Place} place
 * @param {object} value
 * @returns {string | null} Null if it has no prototype.
 */
function classNameOf(place, value) {
  let name = "";
  for (let holder = value; holder && !name; holder = Object.getPrototypeOf(holder)) name = classNamedBy(value, holder);
  if (name) return name;
  const prototype = Object.getPrototypeOf(value);
  if (prototype === null) return null;
  if (place.isTooDeep) return "Object <Complex prototype>";
  const brief = { ...place.options, customInspect: false, depth: -1 };
  return `Object <${classNameOf(place.inside(value), prototype) ?? place.walk.inspect(prototype, brief)}>`;
}

/**
 * @param {any} value
 * @param {string | null} name Of its class.
 * @param {(string | symbol)[]} keys The properties that will be shown.
 * @returns {string} Empty if the tag is absent or is said elsewhere, as "Bar" is in "FooBar".
 */
function tagOf(value, name, keys) {
  const tag = value[Symbol.toStringTag];
  if (typeof tag !== "string" || keys.includes(Symbol.toStringTag)) return "";
  const at = name?.indexOf(tag) ?? -1;
  return at >= 0 && !/[a-z]/.test(name?.charAt(at + tag.length) ?? "") ? "" : tag;
}

module.exports = { classNameOf, tagOf };
