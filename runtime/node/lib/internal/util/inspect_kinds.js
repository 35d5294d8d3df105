// What util.inspect shows of each kind of object: its heading, its items and which of its properties.
// @ts-nocheck
"use strict";

const { classOf, functionKind, iteratorPreview, namedKeys, promiseDetails } = require("native:engine");
const { countOf, formatPrimitive } = require("internal/util/inspect_primitives");

/**
 * `base` stands before the opening brace, as a function's name does; `summary` replaces it all past the depth limit.
 * @typedef {{base: string, open: string, close: string, summary: string, keys: (string | symbol)[], isList: boolean,
 *   items?: (inspection: Inspection, value: any, depth: number) => string[], value: object}} Outline
 * @typedef {{inspection: Inspection, value: any, name: string | null, tag: string, keys: (string | symbol)[]}} Subject
 * @typedef {any} Inspection
 */

const TypedArrayPrototype = Object.getPrototypeOf(Uint8Array.prototype);
const FUNCTION_TYPES = {
  async: "AsyncFunction",
  generator: "GeneratorFunction",
  "async generator": "AsyncGeneratorFunction",
};

/**
 * Reads a built-in accessor, whatever the object's prototype is.
 * @param {object} prototype
 * @param {string | symbol} key
 * @param {object} value
 * @returns {any}
 */
function readBuiltin(prototype, key, value) {
  return Reflect.get(prototype, key, value);
}

/**
 * Such as "Foo(3) [tag] ".
 * @param {Subject} subject
 * @param {string} fallback
 * @param {string} [size]
 * @returns {string}
 */
function heading({ name, tag }, fallback, size = "") {
  const title = name === null ? `[${fallback}${size}: null prototype]` : `${name}${size}`;
  return tag === "" || tag === (name ?? fallback) ? `${title} ` : `${title} [${tag}] `;
}

/**
 * @param {Subject} subject
 * @param {string} fallback
 * @param {Partial<Outline>} parts
 * @returns {Outline}
 */
function makeOutline(subject, fallback, parts) {
  const title = heading(subject, fallback).slice(0, -1);
  const summary = subject.name === null ? title : `[${title}]`;
  return {
    base: "",
    open: "{",
    close: "}",
    summary,
    keys: subject.keys,
    isList: false,
    value: subject.value,
    ...parts,
  };
}

/**
 * An object that is one word, followed by any properties.
 * @param {Subject} subject
 * @param {string} fallback
 * @param {string} base
 * @param {string} [style]
 * @returns {Outline | string}
 */
function wordOutline(subject, fallback, base, style) {
  return subject.keys.length === 0 ? subject.inspection.stylize(base, style) : makeOutline(subject, fallback, { base });
}

/**
 * @param {Subject} subject
 * @param {string} fallback
 * @param {Partial<Outline>} parts
 * @param {number} size
 * @returns {Outline | string}
 */
function containerOutline(subject, fallback, parts, size) {
  return size === 0 && subject.keys.length === 0
    ? parts.open + (parts.close ?? "}")
    : makeOutline(subject, fallback, parts);
}

/**
 * @param {Inspection} inspection
 * @param {number} size
 * @param {Iterable<unknown>} source
 * @param {(item: any) => string} format
 * @returns {string[]}
 */
function limitedItems(inspection, size, source, format) {
  const items = [];
  for (const item of source) {
    if (items.length >= inspection.options.maxArrayLength) break;
    items.push(format(item));
  }
  if (size > items.length) items.push(`... ${countOf(size - items.length, "more item")}`);
  return items;
}

/**
 * @param {Inspection} inspection
 * @param {unknown[]} array
 * @param {number} depth
 * @returns {string[]}
 */
function arrayItems(inspection, array, depth) {
  const items = [];
  let presentIndexes = null;
  let index = 0;
  while (index < array.length && items.length < inspection.options.maxArrayLength) {
    const descriptor = Object.getOwnPropertyDescriptor(array, index);
    if (descriptor !== undefined) {
      items.push(inspection.formatDescriptor(array, descriptor, depth));
      index++;
      continue;
    }
    presentIndexes ??= Object.keys(array)
      .map(Number)
      .filter((key) => Number.isInteger(key) && key < array.length);
    const next = presentIndexes.find((key) => key > index) ?? array.length;
    items.push(inspection.stylize(`<${countOf(next - index, "empty item")}>`, "undefined"));
    index = next;
  }
  if (index < array.length) items.push(`... ${countOf(array.length - index, "more item")}`);
  return items;
}

/**
 * @param {Inspection} inspection
 * @param {ArrayBuffer} buffer
 * @returns {string[]}
 */
function bufferContents(inspection, buffer) {
  if (buffer.detached) return [inspection.stylize("(detached)", "special")];
  const bytes = new Uint8Array(buffer);
  const shown = Array.from(bytes.subarray(0, inspection.options.maxArrayLength), (byte) =>
    byte.toString(16).padStart(2, "0"),
  );
  if (bytes.length > shown.length) shown.push(`... ${countOf(bytes.length - shown.length, "more byte")}`);
  return [`${inspection.stylize("[Uint8Contents]", "special")}: <${shown.join(" ")}>`];
}

/**
 * @param {Subject} subject
 * @returns {string}
 */
function classBase({ value, name, tag }) {
  let text = `class ${(Object.hasOwn(value, "name") && value.name) || "(anonymous)"}`;
  if (name !== "Function" && name !== null) text += ` [${name}]`;
  if (tag !== "") text += ` [${tag}]`;
  const parent = name === null ? "[null prototype]" : Object.getPrototypeOf(value).name;
  return parent ? `[${text} extends ${parent}]` : `[${text}]`;
}

/**
 * @param {Subject} subject
 * @param {string} type
 * @param {string} inside
 * @returns {string}
 */
function bracketedBase({ name, tag }, type, inside) {
  const base = `[${type}${name === null ? " (null prototype)" : ""}${inside}]`;
  return `${base}${name !== null && name !== type ? ` ${name}` : ""}${tag !== "" && tag !== type ? ` [${tag}]` : ""}`;
}

/**
 * @param {Subject} subject
 * @param {string} type
 * @returns {Outline | string}
 */
function outlineBoxed(subject, type) {
  const { inspection, value, name } = subject;
  const primitive = globalThis[type].prototype.valueOf.call(value);
  if (type === "String")
    subject.keys = subject.keys.filter(
      (key) => typeof key === "symbol" || !(key in Object(primitive)) || key === "length",
    );
  const text = formatPrimitive({ ...inspection, stylize: (plain) => plain }, primitive);
  const origin = name === type ? "" : ` (${name ?? "null prototype"})`;
  return wordOutline(
    subject,
    type,
    `[${type}${origin}: ${text}]${subject.tag && subject.tag !== type ? ` [${subject.tag}]` : ""}`,
    type.toLowerCase(),
  );
}

/**
 * @param {Subject} subject
 * @param {string} type
 * @param {string} text
 * @returns {Outline | string}
 */
function outlinePrintable(subject, type, text) {
  const title = heading(subject, type);
  return wordOutline(subject, type, title === `${type} ` ? text : title + text, type.toLowerCase());
}

/**
 * @param {Subject} subject
 * @param {string} type
 * @returns {Outline}
 */
function outlineUnknowable(subject, type) {
  const items = (inspection) => [inspection.stylize("<items unknown>", "special")];
  return makeOutline(subject, type, { open: `${heading(subject, type)}{`, items });
}

/**
 * @param {Subject} subject
 * @param {string} type
 * @returns {Outline}
 */
function outlineBuffer(subject, type) {
  subject.keys.unshift("byteLength");
  const isInView = classOf(subject.inspection.ancestors.at(-1)) === "TypedArray";
  return makeOutline(subject, type, {
    open: `${heading(subject, type)}{`,
    items: isInView ? undefined : bufferContents,
  });
}

/**
 * @param {Subject} subject
 * @param {string} type
 * @returns {Outline}
 */
function outlineIterator(subject, type) {
  const { entries, arePairs } = iteratorPreview(subject.value);
  const items = (inspection, _, depth) =>
    limitedItems(inspection, entries.length, entries, (entry) => inspection.formatInner(entry, depth));
  return makeOutline(subject, "Object", {
    open: `[${type.slice(0, 3)} ${arePairs ? "Entries" : "Iterator"}] {`,
    items,
  });
}

/**
 * @param {Subject} subject
 * @param {"Map" | "Set"} type
 * @returns {Outline | string}
 */
function outlineCollection(subject, type) {
  const { prototype } = globalThis[type];
  const size = readBuiltin(prototype, "size", subject.value);
  const items = (inspection, value, depth) =>
    limitedItems(inspection, size, prototype.entries.call(value), ([key, item]) =>
      type === "Set"
        ? inspection.formatInner(key, depth)
        : `${inspection.formatInner(key, depth)} => ${inspection.formatInner(item, depth)}`,
    );
  return containerOutline(subject, type, { open: `${heading(subject, type, `(${size})`)}{`, items }, size);
}

/**
 * @param {Inspection} inspection
 * @param {object} namespace
 * @param {string} key
 * @param {number} depth
 * @returns {string}
 */
function formatExport(inspection, namespace, key, depth) {
  try {
    return inspection.formatProperty(namespace, key, depth, true);
  } catch {
    return `${key}: ${inspection.stylize("<uninitialized>", "special")}`;
  }
}

/** @type {Record<string, (subject: Subject, type: string) => Outline | string>} */
const OUTLINES = {
  Array(subject) {
    const { value, name, tag } = subject;
    const open = `${name === "Array" && tag === "" ? "" : heading(subject, "Array", `(${value.length})`)}[`;
    return containerOutline(subject, "Array", { open, close: "]", isList: true, items: arrayItems }, value.length);
  },

  TypedArray(subject) {
    const { inspection, value } = subject;
    const type = readBuiltin(TypedArrayPrototype, Symbol.toStringTag, value);
    const length = readBuiltin(TypedArrayPrototype, "length", value);
    if (inspection.options.showHidden)
      subject.keys.unshift("BYTES_PER_ELEMENT", "length", "byteLength", "byteOffset", "buffer");
    const items = () =>
      limitedItems(inspection, length, TypedArrayPrototype.values.call(value), (item) =>
        formatPrimitive(inspection, item),
      );
    return containerOutline(
      subject,
      type,
      { open: `${heading(subject, type, `(${length})`)}[`, close: "]", isList: true, items },
      length,
    );
  },

  Function(subject) {
    const kind = functionKind(subject.value);
    const { name } = subject.value;
    const inside = typeof name !== "string" || name === "" ? " (anonymous)" : `: ${name}`;
    const base =
      kind === "class" ? classBase(subject) : bracketedBase(subject, FUNCTION_TYPES[kind] ?? "Function", inside);
    return wordOutline(subject, "Function", base, "special");
  },

  Error(subject) {
    return wordOutline(subject, "Error", require("internal/util/inspect_errors").describeError(subject));
  },

  Promise(subject) {
    const [state, result] = promiseDetails(subject.value);
    const items = (inspection, _, depth) => {
      if (state === "pending") return [inspection.stylize("<pending>", "special")];
      return [
        `${state === "rejected" ? `${inspection.stylize("<rejected>", "special")} ` : ""}${inspection.formatInner(result, depth)}`,
      ];
    };
    return makeOutline(subject, "Promise", { open: `${heading(subject, "Promise")}{`, items });
  },

  WeakRef(subject) {
    const items = (inspection, value, depth) => [inspection.formatInner(WeakRef.prototype.deref.call(value), depth)];
    return makeOutline(subject, "WeakRef", { open: `${heading(subject, "WeakRef")}{`, items });
  },

  DataView(subject) {
    subject.keys.unshift("byteLength", "byteOffset", "buffer");
    return makeOutline(subject, "DataView", { open: `${heading(subject, "DataView")}{` });
  },

  Module(subject) {
    const names = Object.getOwnPropertyNames(subject.value);
    const items = (inspection, value, depth) => names.map((key) => formatExport(inspection, value, key, depth));
    return makeOutline(subject, "Module", { open: `${heading(subject, "Module")}{`, items });
  },

  Object(subject) {
    const open = subject.name === "Object" && subject.tag === "" ? "{" : `${heading(subject, "Object")}{`;
    return containerOutline(subject, "Object", { open }, 0);
  },

  Arguments: (subject) => containerOutline(subject, "Object", { open: "[Arguments] {" }, 0),
  RegExp: (subject, type) =>
    outlinePrintable(
      subject,
      type,
      RegExp.prototype.toString.call(subject.name === null ? new RegExp(subject.value) : subject.value),
    ),
  Date(subject, type) {
    const time = Date.prototype.getTime.call(subject.value);
    return outlinePrintable(subject, type, Number.isNaN(time) ? "Invalid Date" : new Date(time).toISOString());
  },
  Map: outlineCollection,
  Set: outlineCollection,
  MapIterator: outlineIterator,
  SetIterator: outlineIterator,
  WeakMap: outlineUnknowable,
  WeakSet: outlineUnknowable,
  ArrayBuffer: outlineBuffer,
  SharedArrayBuffer: outlineBuffer,
  Number: outlineBoxed,
  String: outlineBoxed,
  Boolean: outlineBoxed,
  Symbol: outlineBoxed,
  BigInt: outlineBoxed,
};

/**
 * @param {Inspection} inspection
 * @param {object} value
 * @param {number} depth
 * @returns {Outline | string} Text, if nothing is inside.
 */
exports.outline = (inspection, value, depth) => {
  let type = classOf(value);
  if (type === "Object" && value instanceof Error) type = "Error";
  const { showHidden } = inspection.options;
  const isShown = (key) => showHidden || Object.prototype.propertyIsEnumerable.call(value, key);
  const ownKeys =
    type === "Array" || type === "TypedArray" ? namedKeys(value) : type === "Module" ? [] : Reflect.ownKeys(value);

  const name = inspection.constructorName(value, depth);
  const ownTag = value[Symbol.toStringTag];
  const isListed = Object.hasOwn(value, Symbol.toStringTag) && isShown(Symbol.toStringTag);
  const tag = typeof ownTag === "string" && ownTag !== name && !isListed ? ownTag : "";
  return (OUTLINES[type] ?? OUTLINES.Object)({ inspection, value, name, tag, keys: ownKeys.filter(isShown) }, type);
};

/**
 * @param {Inspection} inspection
 * @param {[object, object]} parts Target and handler.
 * @param {number} depth
 * @returns {string}
 */
exports.formatProxy = (inspection, parts, depth) => {
  if (depth > inspection.maxDepth) return inspection.stylize("Proxy [Array]", "special");
  const entries = parts.map((part) => inspection.formatInner(part, depth + 1));
  const outline = { base: "", open: "Proxy [", close: "]", isList: true, value: parts };
  return require("internal/util/inspect_layout").layOut(inspection, outline, "", entries, depth + 1);
};
