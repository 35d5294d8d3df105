// Checks of arguments for node:sqlite, whose messages have a form of their own.
"use strict";

const { Buffer } = require("buffer");

/** @type {(code: string, message: string, Base?: ErrorConstructor) => never} */
function fail(code, message, Base = Error) {
  throw Object.assign(new Base(message), { code });
}

/** @type {(name: string, kind: string) => never} */
const refuse = (name, kind) => fail("ERR_INVALID_ARG_TYPE", `The "${name}" argument must be ${kind}.`, TypeError);

/** @type {Record<string, (value: any) => boolean>} */
const KINDS = {
  "a string": (value) => typeof value === "string",
  "a boolean": (value) => typeof value === "boolean",
  "a function": (value) => typeof value === "function",
  "an integer": (value) => typeof value === "number" && value === (value | 0),
  "an object": (value) => Object(value) === value,
  "a Uint8Array": (value) => ArrayBuffer.isView(value) && Reflect.get(value, Symbol.toStringTag) === "Uint8Array",
};

/** @type {(value: any, name: string, kind: string) => any} */
const check = (value, name, kind) => (KINDS[kind](value) ? value : refuse(name, kind));

/**
 * @param {any} options
 * @param {Record<string, any>} defaults Each option must be of the same kind as its default.
 * @returns {Record<string, any>}
 */
function readOptions(options, defaults) {
  const given = options === undefined ? {} : check(options, "options", "an object");
  const result = { ...defaults };
  for (const [name, usual] of Object.entries(defaults)) {
    const value = given[name];
    if (value !== undefined)
      result[name] = check(value, `options.${name}`, `${Object.keys(KINDS).find((kind) => KINDS[kind](usual))}`);
  }
  return result;
}

/** @type {(path: any) => string} SQLite reads a file: URL itself, with its query. */
function readPath(path) {
  const text = KINDS["a Uint8Array"](path) ? Buffer.from(path).toString() : (path?.href ?? path);
  if (typeof text !== "string" || text.includes("\0"))
    refuse("path", "a string, Uint8Array, or URL without null bytes");
  if (path.href && !text.startsWith("file:"))
    fail("ERR_INVALID_URL_SCHEME", "The URL must be of scheme file:", TypeError);
  return text;
}

/** The first argument of a constructor that programs may not call. */
const INTERNAL = Symbol("internal");

/** @param {unknown} token */
function checkConstruction(token) {
  if (token !== INTERNAL) fail("ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor", TypeError);
}

module.exports = { INTERNAL, check, checkConstruction, fail, readOptions, readPath, refuse };
