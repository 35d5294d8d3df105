// What util.inspect shows of each kind of object: its heading, its items and which of its properties.
"use strict";

const { classOf, functionKind, iteratorPreview, namedKeys, promiseDetails } = require("native:engine");
const { inheritedProperties, showSlot } = require("internal/util/inspect_entries");
const { classNameOf, tagOf } = require("internal/util/inspect_names");
const { countOf, formatPrimitive } = require("internal/util/inspect_primitives");

/**
 * @typedef {import("internal/util/inspect_place").Place} Place
 * @typedef {(string | symbol)[]} Keys
 * @typedef {(place: Place) => string[]} Items
 *
 * @typedef {object} Subject
 * @property {Place} place
 * @property {any} value
 * @property {string} type What it is called when it has no prototype.
 * @property {string | null} name Of its class.
 * @property {string} tag
 * @property {Keys} keys
 * @property {Map<string | symbol, PropertyDescriptor>} [inherited]
 *
 * @typedef {object} Outline
 * @property {any} value
 * @property {string} base Stands before the opening bracket, as a function's name does.
 * @property {string} open
 * @property {string} close
 * @property {string} summary Replaces it all past the depth limit.
 * @property {string} [summaryStyle]
 * @property {boolean} isList
 * @property {Items} [items]
 * @property {Keys} keys
 * @property {Map<string | symbol, PropertyDescriptor>} [inherited]
 */

const TypedArrayPrototype = Object.getPrototypeOf(Uint8Array.prototype);
const { propertyIsEnumerable } = Object.prototype;
/** @type {Record<string, any>} */
const BUILT_INS = { BigInt, Boolean, Map, Number, Set, String, Symbol };
/** @type {Record<string, string>} */
const FUNCTION_TYPES = {
  async: "AsyncFunction",
  generator: "GeneratorFunction",
  "async generator": "AsyncGeneratorFunction",
};
const ITERABLES = ["Array", "TypedArray", "Map", "Set"];

/**
 * Such as "Foo(3) [tag]".
 * @param {Subject} subject
 * @param {string} [size]
 * @returns {string}
 */
function titleOf({ name, tag, type }, size = "") {
  const title = name === null ? `[${type}${size}: null prototype]` : name + size;
  return tag === "" || (name === null && tag === type) ? title : `${title} [${tag}]`;
}

/**
 * @param {Subject} subject
 * @param {Partial<Outline>} parts By default, its title and braces.
 * @returns {Outline}
 */
function braced(subject, { base = "", open, close = "}", isList = false, items, keys = subject.keys }) {
  const { value, name, inherited } = subject;
  const title = titleOf(subject);
  open ??= base ? "{" : `${title} {`;
  return { value, base, open, close, summary: name === null ? title : `[${title}]`, isList, items, keys, inherited };
}

/**
 * @param {Subject} subject
 * @param {number} size Its count of items.
 * @param {Partial<Outline>} parts
 * @returns {Outline | string}
 */
function container(subject, size, parts) {
  const result = braced(subject, parts);
  return size + result.keys.length === 0 && !subject.inherited?.size ? result.open + result.close : result;
}

/**
 * An object that is one word, followed by any properties.
 * @param {Subject} subject
 * @param {string} base
 * @param {string} style
 * @param {Keys} [keys]
 * @returns {Outline | string}
 */
function word(subject, base, style, keys = subject.keys) {
  return keys.length === 0 && !subject.inherited?.size
    ? subject.place.paint(base, style)
    : braced(subject, { base, keys });
}

/**
 * @param {Place} place
 * @param {number} size
 * @param {Iterable<any>} source
 * @param {(item: any) => string} [format]
 * @returns {string[]}
 */
function firstItems(place, size, source, format = (item) => place.show(item)) {
  const items = [];
  for (const item of source) {
    if (items.length >= place.options.maxArrayLength) break;
    items.push(format(item));
  }
  if (size > items.length) items.push(`... ${countOf(size - items.length, "more item")}`);
  return items;
}

/**
 * Facts that the engine keeps, which are shown like hidden properties.
 * @param {Place} place
 * @param {string[]} keys
 * @returns {string[]}
 */
function facts(place, keys) {
  const value = /** @type {any} */ (place.container);
  return keys.map((key) => `${place.paint(`[${key}]`, "string")}: ${place.show(value[key])}`);
}

/** @type {Items} */
function arrayItems(place) {
  const array = /** @type {unknown[]} */ (place.container);
  const items = [];
  let present;
  let index = 0;
  while (index < array.length && items.length < place.options.maxArrayLength) {
    const descriptor = Object.getOwnPropertyDescriptor(array, index);
    if (descriptor !== undefined) {
      items.push(showSlot(place, descriptor));
      index++;
      continue;
    }
    present ??= Object.keys(array).map(Number);
    const next = present.find((key) => Number.isInteger(key) && key > index && key < array.length) ?? array.length;
    items.push(place.paint(`<${countOf(next - index, "empty item")}>`, "undefined"));
    index = next;
  }
  if (index < array.length) items.push(`... ${countOf(array.length - index, "more item")}`);
  return items;
}

/** @type {Items} */
function bufferItems(place) {
  const buffer = /** @type {any} */ (place.container);
  const size = facts(place, ["byteLength"]);
  if (classOf(place.outer?.container) === "TypedArray") return size;
  if (buffer.detached) return [place.paint("(detached)"), ...size];
  const bytes = new Uint8Array(buffer);
  const shown = Array.from(bytes.subarray(0, place.options.maxArrayLength), (byte) =>
    byte.toString(16).padStart(2, "0"),
  );
  if (bytes.length > shown.length) shown.push(`... ${countOf(bytes.length - shown.length, "more byte")}`);
  return [`${place.paint("[Uint8Contents]")}: <${shown.join(" ")}>`, ...size];
}

/**
 * @param {...unknown} words
 * @returns {string} Those that are there, with spaces between.
 */
function phrase(...words) {
  return words.filter(Boolean).join(" ");
}

/**
 * @param {Subject} subject
 * @returns {string}
 */
function describeFunction({ value, name, tag }) {
  const kind = functionKind(value);
  const own = kind === "class" && !Object.hasOwn(value, "name") ? "" : String(value.name ?? "");
  if (kind === "class") {
    const parent = name === null ? "[null prototype]" : Object.getPrototypeOf(value).name;
    const origin = name !== null && name !== "Function" && `[${name}]`;
    return `[${phrase("class", own || "(anonymous)", origin, tag && `[${tag}]`, parent && `extends ${parent}`)}]`;
  }
  const type = FUNCTION_TYPES[kind] ?? "Function";
  const label = phrase(type, name === null && "(null prototype)");
  return phrase(
    own ? `[${label}: ${own}]` : `[${label} (anonymous)]`,
    name !== type && name,
    tag && tag !== type && `[${tag}]`,
  );
}

/**
 * @param {Subject} subject
 * @returns {Outline | string}
 */
function outlineBoxed(subject) {
  const { place, value, name, tag, type } = subject;
  const primitive = BUILT_INS[type].prototype.valueOf.call(value);
  const text = formatPrimitive({ options: place.options, indent: place.indent, paint: (plain) => plain }, primitive);
  const label = phrase(type, name !== type && `(${name ?? "null prototype"})`);
  const keys = type === "String" ? subject.keys.slice(primitive.length) : subject.keys;
  return word(subject, phrase(`[${label}: ${text}]`, tag && tag !== type && `[${tag}]`), type.toLowerCase(), keys);
}

/**
 * A date or a pattern, which has a title only if it is not of the plain class.
 * @param {Subject} subject
 * @param {string} text
 * @returns {Outline | string}
 */
function outlineLiteral(subject, text) {
  const title = titleOf(subject);
  return word(subject, title === subject.type ? text : `${title} ${text}`, subject.type.toLowerCase());
}

/**
 * @param {Subject} subject
 * @returns {Outline}
 */
function outlineIterator(subject) {
  const { entries, arePairs } = iteratorPreview(subject.value);
  const open = `[${subject.type.slice(0, 3)} ${arePairs ? "Entries" : "Iterator"}] {`;
  return braced({ ...subject, type: "Object" }, { open, items: (place) => firstItems(place, entries.length, entries) });
}

/**
 * @param {Subject} subject
 * @returns {Outline | string}
 */
function outlineCollection(subject) {
  const { value, type } = subject;
  const { prototype } = BUILT_INS[type];
  const size = Reflect.get(prototype, "size", value);
  /** @type {Items} */
  const items = (place) =>
    type === "Set"
      ? firstItems(place, size, prototype.values.call(value))
      : firstItems(
          place,
          size,
          prototype.entries.call(value),
          ([key, item]) => `${place.show(key)} => ${place.show(item)}`,
        );
  return container(subject, size, { open: `${titleOf(subject, `(${size})`)} {`, items });
}

/**
 * @param {Place} place
 * @param {string} key
 * @returns {string}
 */
function showExport(place, key) {
  const name = require("internal/util/inspect_primitives").formatKey(place, key, true);
  let value;
  try {
    value = Reflect.get(/** @type {object} */ (place.container), key);
  } catch {
    return `${name}: ${place.paint("<uninitialized>")}`;
  }
  return `${name}: ${place.show(value)}`;
}

/** @type {(subject: Subject) => Outline} */
const outlineUnknowable = (subject) => braced(subject, { items: (place) => [place.paint("<items unknown>")] });

/** @type {Record<string, (subject: Subject) => Outline | string>} */
const OUTLINES = {
  Array(subject) {
    const { value, name, tag } = subject;
    const open = name === "Array" && tag === "" ? "[" : `${titleOf(subject, `(${value.length})`)} [`;
    return container(subject, value.length, { open, close: "]", isList: true, items: arrayItems });
  },

  TypedArray(subject) {
    const { value } = subject;
    const typed = { ...subject, type: Reflect.get(TypedArrayPrototype, Symbol.toStringTag, value) };
    const length = Reflect.get(TypedArrayPrototype, "length", value);
    const hidden = subject.place.options.showHidden
      ? ["BYTES_PER_ELEMENT", "length", "byteLength", "byteOffset", "buffer"]
      : [];
    /** @type {Items} */
    const items = (place) => [
      ...firstItems(place, length, length > 0 ? TypedArrayPrototype.values.call(value) : []),
      ...facts(place, hidden),
    ];
    return container(typed, length + hidden.length, {
      open: `${titleOf(typed, `(${length})`)} [`,
      close: "]",
      isList: true,
      items,
    });
  },

  Error(subject) {
    const { text, keys } = require("internal/util/inspect_errors").describeError(subject);
    return keys.length === 0 ? text : braced(subject, { base: text, keys });
  },

  Promise(subject) {
    const [state, result] = promiseDetails(subject.value);
    /** @type {Items} */
    const items = (place) => [
      phrase(state !== "fulfilled" && place.paint(`<${state}>`), state !== "pending" && place.show(result)),
    ];
    return braced(subject, { items });
  },

  RegExp(subject) {
    const { value, name } = subject;
    const result = outlineLiteral(subject, RegExp.prototype.toString.call(name === null ? new RegExp(value) : value));
    return typeof result === "string" ? result : { ...result, summary: result.base, summaryStyle: "regexp" };
  },

  Date(subject) {
    const time = Date.prototype.getTime.call(subject.value);
    return outlineLiteral(subject, Number.isNaN(time) ? "Invalid Date" : new Date(time).toISOString());
  },

  // Seen only when its custom method is not asked, as in the diff of an assertion.
  URL: (subject) => word(subject, subject.value.href, ""),
  Object: (subject) =>
    container(subject, 0, { open: subject.name === "Object" && subject.tag === "" ? "{" : undefined }),
  Arguments: (subject) => container(subject, 0, { open: "[Arguments] {" }),
  Function: (subject) => word(subject, describeFunction(subject), "special"),
  Module: (subject) =>
    braced(subject, {
      items: (place) => Object.getOwnPropertyNames(subject.value).map((key) => showExport(place, key)),
    }),
  DataView: (subject) => braced(subject, { items: (place) => facts(place, ["byteLength", "byteOffset", "buffer"]) }),
  ArrayBuffer: (subject) => braced(subject, { items: bufferItems }),
  SharedArrayBuffer: (subject) => braced(subject, { items: bufferItems }),
  Map: outlineCollection,
  Set: outlineCollection,
  MapIterator: outlineIterator,
  SetIterator: outlineIterator,
  WeakMap: outlineUnknowable,
  WeakSet: outlineUnknowable,
  Number: outlineBoxed,
  String: outlineBoxed,
  Boolean: outlineBoxed,
  Symbol: outlineBoxed,
  BigInt: outlineBoxed,
};

/**
 * @param {any} value
 * @param {string | null} name Of its class.
 * @returns {string} A key of OUTLINES.
 */
function typeOf(value, name) {
  const type = classOf(value);
  if (name === "URL" && typeof value.href === "string") return name;
  if (type === "Object") return value instanceof Error ? "Error" : type;
  const hasLostItems = name !== null && ITERABLES.includes(type) && !(Symbol.iterator in value);
  return hasLostItems || !Object.hasOwn(OUTLINES, type) ? "Object" : type;
}

/**
 * @param {Place} place
 * @param {any} value
 * @returns {Outline | string} Text, if nothing is inside.
 */
function outline(place, value) {
  const { showHidden } = place.options;
  const name = classNameOf(place, value);
  const type = typeOf(value, name);
  /** @type {Keys} */
  const own =
    type === "Array" || type === "TypedArray" ? namedKeys(value) : type === "Module" ? [] : Reflect.ownKeys(value);
  const keys = showHidden ? own : own.filter((key) => propertyIsEnumerable.call(value, key));
  const inherited = showHidden && !place.isTooDeep ? inheritedProperties(value) : undefined;
  return OUTLINES[type]({ place, value, type, name, tag: tagOf(value, name, keys), keys, inherited });
}

/**
 * @param {[object, object]} parts Target and handler.
 * @returns {Outline}
 */
function outlineProxy(parts) {
  /** @type {Items} */
  const items = (place) => parts.map((part) => place.show(part));
  return {
    value: parts,
    base: "",
    open: "Proxy [",
    close: "]",
    summary: "Proxy [Array]",
    isList: true,
    items,
    keys: [],
  };
}

module.exports = { outline, outlineProxy };
