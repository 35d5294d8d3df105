// The entries that util.inspect puts between an object's brackets: its items, and then its properties.
"use strict";

const { functionKind } = require("native:engine");
const { formatKey } = require("internal/util/inspect_primitives");

/**
 * @typedef {import("internal/util/inspect_place").Place} Place
 * @typedef {import("internal/util/inspect_kinds").Outline} Outline
 */

const MOST_PROTOTYPES = 3;

/**
 * The value of a property or an element of `place.container`.
 * @param {Place} place
 * @param {PropertyDescriptor} descriptor
 * @returns {string}
 */
function showSlot(place, descriptor) {
  if ("value" in descriptor) return place.show(descriptor.value);
  const { get, set } = descriptor;
  const kind = [get && "Getter", set && "Setter"].filter(Boolean).join("/");
  if (kind === "") return place.show(undefined);
  const { getters } = place.options;
  if (!get || ![true, set ? "set" : "get"].includes(getters)) return place.paint(`[${kind}]`);

  /** @param {string} text */
  const enclose = (text) => `${place.paint(`[${kind}:`)} ${text}${place.paint("]")}`;
  try {
    const value = get.call(place.container);
    return Object(value) === value ? `${place.paint(`[${kind}]`)} ${place.show(value)}` : enclose(place.show(value));
  } catch (error) {
    return enclose(`<Inspection threw (${place.show(error)})>`);
  }
}

/**
 * @param {Place} place
 * @param {string | symbol} key
 * @param {PropertyDescriptor} descriptor
 * @param {boolean} mayBreak Whether a wide value goes below its key.
 * @returns {string}
 */
function showProperty(place, key, descriptor, mayBreak) {
  const text = showSlot(place, descriptor);
  const breaks = mayBreak && require("internal/util/text_width").textWidth(text) > place.options.breakLength;
  return `${formatKey(place, key, Boolean(descriptor.enumerable))}:${breaks ? place.align("\n") : " "}${text}`;
}

/**
 * The data and the accessors that the program's own classes give to an object.
 * @param {object} value
 * @returns {Map<string | symbol, PropertyDescriptor>}
 */
function inheritedProperties(value) {
  const found = new Map();
  const shadowed = new Set([...Reflect.ownKeys(value), "constructor"]);
  let holder = value;
  for (let level = 0; level < MOST_PROTOTYPES && (holder = Object.getPrototypeOf(holder)); level++) {
    /** @type {any} */
    const descriptors = Object.getOwnPropertyDescriptors(holder);
    if (Object.hasOwn(descriptors, "constructor") && functionKind(descriptors.constructor.value) === "native") break;
    for (const key of Reflect.ownKeys(descriptors)) {
      if (!shadowed.has(key) && typeof descriptors[key].value !== "function") found.set(key, descriptors[key]);
      shadowed.add(key);
    }
  }
  return found;
}

/**
 * @param {Place} place Where the object itself stands.
 * @param {Outline} outline
 * @returns {string[]}
 */
function entriesOf(place, { value, items, keys, inherited, isList }) {
  const { compact, sorted, colors } = place.options;
  const mayBreak = compact === true && !isList;
  const inner = place.inside(value, mayBreak ? 3 : 2);
  const entries = items?.(mayBreak ? place.inside(value) : inner) ?? [];
  const orderedCount = isList ? entries.length : 0;
  for (const key of keys) {
    const descriptor = Object.getOwnPropertyDescriptor(value, key) ?? { value: value[key], enumerable: true };
    entries.push(showProperty(inner, key, descriptor, mayBreak));
  }
  inherited?.forEach((descriptor, key) => {
    const text = showProperty(inner, key, descriptor, mayBreak);
    entries.push(colors ? `\x1b[2m${text}\x1b[22m` : text);
  });
  if (!sorted) return entries;
  return entries.slice(0, orderedCount).concat(entries.slice(orderedCount).sort(sorted === true ? undefined : sorted));
}

module.exports = { entriesOf, inheritedProperties, showSlot };
