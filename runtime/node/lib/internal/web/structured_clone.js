// The structured clone algorithm, in two halves, so that v8.serialize can put text between them.
//
// A value is flattened into a list of records, one for each object, each `[kind, head, fields, entries]`.
// Inside a record, an object is `[index]`, and a primitive that JSON cannot hold is `[type, text]`.
// @ts-nocheck
"use strict";

const { classOf } = require("native:engine");

const ERROR_NAMES = ["Error", "EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError"];
const BOXES = ["Number", "String", "Boolean", "BigInt"];

/**
 * @param {string} message
 * @returns {Error}
 */
function cloneError(message) {
  return new (require("internal/web/dom_exception").DOMException)(message, "DataCloneError");
}

/**
 * @param {ArrayBufferView} view
 * @returns {string}
 */
function viewName(view) {
  return view[Symbol.for("typescope.isBuffer")] ? "Buffer" : view[Symbol.toStringTag];
}

/**
 * For each kind: the values that make an empty one, and how to make it from them.
 * @type {Record<string, {head: (value: any) => unknown[], make: (head: any[], keepsBuffers: boolean) => object,
 *   hasFields?: boolean}>}
 */
const KINDS = {
  Object: { head: () => [], make: () => ({}), hasFields: true },
  Array: { head: (array) => [array.length], make: ([length]) => new Array(length), hasFields: true },
  Map: { head: () => [], make: () => new Map() },
  Set: { head: () => [], make: () => new Set() },
  Date: { head: (date) => [date.getTime()], make: ([time]) => new Date(time) },
  RegExp: { head: ({ source, flags }) => [source, flags], make: ([source, flags]) => new RegExp(source, flags) },
  Error: {
    head: (error) => [
      ERROR_NAMES.includes(error.name) ? error.name : "Error",
      Object.hasOwn(error, "message") ? `${error.message}` : undefined,
      error.stack,
    ],
    make: ([name, message, stack]) =>
      Object.assign(new globalThis[ERROR_NAMES.find((each) => each === name)](message), { stack }),
  },
  ArrayBuffer: {
    head: (buffer) => [require("buffer").Buffer.from(buffer).toString("latin1")],
    make: ([text]) => require("buffer").Buffer.from(text, "latin1").buffer,
  },
  TypedArray: {
    head: (view) => [viewName(view), view.buffer, view.byteOffset, view.length ?? view.byteLength],
    make([name, ...place], keepsBuffers) {
      if (name === "Buffer") return keepsBuffers ? require("buffer").Buffer.from(...place) : new Uint8Array(...place);
      return new globalThis[/^(?:\w+\d\w*Array|DataView)$/.exec(name)[0]](...place);
    },
  },
};
KINDS.DataView = KINDS.TypedArray;
KINDS.Arguments = KINDS.Object;
for (const box of BOXES) KINDS[box] = { head: (value) => [value.valueOf()], make: ([primitive]) => Object(primitive) };

/**
 * @param {unknown} root
 * @returns {{root: unknown, records: any[][]}}
 */
function flatten(root) {
  const indexes = new Map();
  const refer = (value) => {
    if (typeof value === "symbol" || typeof value === "function")
      throw cloneError(`${String(value)} could not be cloned.`);
    if (Object.is(value, -0)) return ["number", "-0"];
    if (value === undefined || typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)))
      return [typeof value, `${value}`];
    if (typeof value !== "object" || value === null) return value;
    if (!indexes.has(value)) indexes.set(value, indexes.size);
    return [indexes.get(value)];
  };
  const flat = { root: refer(root), records: [] };
  for (const value of indexes.keys()) {
    const kind = classOf(value);
    if (!Object.hasOwn(KINDS, kind) || value.detached === true) throw cloneError(`#<${kind}> could not be cloned.`);
    const keys = KINDS[kind].hasFields
      ? Object.keys(value)
      : kind === "Error" && Object.hasOwn(value, "cause")
        ? ["cause"]
        : [];
    const entries = kind === "Map" || kind === "Set" ? [...value.entries()] : [];
    flat.records.push([
      kind,
      KINDS[kind].head(value).map(refer),
      keys.map((key) => [key, refer(value[key])]),
      entries.map((pair) => pair.map(refer)),
    ]);
  }
  return flat;
}

/**
 * @param {{root: unknown, records: any[][]}} flat
 * @param {boolean} [keepsBuffers] Otherwise a Buffer comes back as a Uint8Array.
 * @returns {unknown}
 */
function revive({ root, records }, keepsBuffers = false) {
  const objects = [];
  const resolve = (reference) => {
    if (!Array.isArray(reference)) return reference;
    const [first, text] = reference;
    if (typeof first === "number")
      return (objects[first] ??= KINDS[records[first][0]].make(records[first][1].map(resolve), keepsBuffers));
    return first === "undefined" ? undefined : first === "bigint" ? BigInt(text) : Number(text);
  };
  records.forEach(([kind, , fields, entries], index) => {
    const object = resolve([index]);
    for (const [key, value] of fields) {
      Object.defineProperty(object, key, {
        value: resolve(value),
        writable: true,
        enumerable: kind !== "Error",
        configurable: true,
      });
    }
    for (const pair of entries) object[kind === "Map" ? "set" : "add"](...pair.map(resolve));
  });
  return resolve(root);
}

/**
 * @param {unknown} value
 * @param {{transfer?: Iterable<ArrayBuffer>}} [options]
 * @returns {unknown}
 */
function structuredClone(value, options) {
  if (arguments.length === 0) throw require("internal/errors").missingArguments("value");
  const transferred = [...(options?.transfer ?? [])];
  if (transferred.some((each) => classOf(each) !== "ArrayBuffer"))
    throw cloneError("Only an ArrayBuffer can be transferred.");
  const copy = revive(flatten(value));
  for (const buffer of transferred) buffer.transfer(0);
  return copy;
}

module.exports = { flatten, revive, structuredClone };
