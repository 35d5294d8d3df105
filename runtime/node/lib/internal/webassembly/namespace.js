// The WebAssembly object. Each realm has its own, whose errors, promises and buffers are that realm's.
"use strict";

const { operationsFor } = require("native:webassembly");
const { defineHidden } = require("internal/lazy");
const { KIND, readersFor } = require("internal/webassembly/arguments");
const { moduleClasses } = require("internal/webassembly/modules");
const { stateClasses } = require("internal/webassembly/state");

// V8's words for wabt's traps, since programs match on them.
/** @type {[RegExp, string][]} */
const TRAP_MESSAGES = [
  [/^unreachable/, "unreachable"],
  [/^out of bounds memory access/, "memory access out of bounds"],
  [/^out of bounds table access|^undefined table index/, "table index is out of bounds"],
  [/^uninitialized table element|^indirect call signature/, "null function or function signature mismatch"],
  [/^integer divide by zero/, "divide by zero"],
  [/^invalid conversion to integer/, "float unrepresentable in integer range"],
];

/**
 * Like the language's own kinds of error, it may be called without `new`.
 * @param {string} name
 * @param {ErrorConstructor} Base
 * @returns {any}
 */
function errorClass(name, Base) {
  /**
   * @param {string} message
   * @param {ErrorOptions} [options]
   * @returns {Error}
   */
  function WasmError(message, options = undefined) {
    return Reflect.construct(Base, [message, options], new.target || WasmError);
  }
  Object.defineProperty(WasmError, "name", { value: name });
  Object.setPrototypeOf(WasmError, Base);
  Object.setPrototypeOf(WasmError.prototype, Base.prototype);
  defineHidden(WasmError.prototype, "name", name);
  defineHidden(WasmError.prototype, "message", "");
  return WasmError;
}

/**
 * Gives a class the attributes that Web IDL asks for.
 * @param {Function} Class
 * @param {object} base The realm's Object.prototype.
 */
function makeInterface(Class, base) {
  for (const holder of [Class, Class.prototype]) {
    for (const key of Object.getOwnPropertyNames(holder)) {
      const isOwnOfClass = holder === Class ? ["length", "name", "prototype"].includes(key) : key === "constructor";
      if (!isOwnOfClass) Object.defineProperty(holder, key, { enumerable: true });
    }
  }
  Object.defineProperty(Class.prototype, Symbol.toStringTag, {
    value: `WebAssembly.${Class.name}`,
    configurable: true,
  });
  Object.setPrototypeOf(Class.prototype, base);
}

/**
 * @param {any} source A Response, or a promise of one.
 * @returns {Promise<Uint8Array>}
 */
async function readResponse(source) {
  const { codedError, invalidArgType } = require("internal/errors");
  const response = await source;
  if (!(response instanceof Reflect.get(globalThis, "Response")))
    throw invalidArgType("source", ["Response", "Promise resolving to Response"], response);
  /** @param {string} fault */
  const refusal = (fault) => codedError(TypeError, "ERR_WEBASSEMBLY_RESPONSE", `WebAssembly response ${fault}`);
  const type = response.headers.get("Content-Type");
  if (type !== "application/wasm") throw refusal(`has unsupported MIME type '${type}'`);
  if (!response.ok) throw refusal(`has status code ${response.status}`);
  if (response.bodyUsed) throw refusal("body has already been used");
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * @param {Function} ofRealm Any function of the realm.
 * @param {boolean} [mayCompile] False where node:vm's `codeGeneration.wasm` is.
 * @returns {object}
 */
exports.createWebAssembly = (ofRealm, mayCompile = true) => {
  const native = operationsFor(ofRealm);
  const read = readersFor(native);
  const errors = Object.fromEntries(
    ["CompileError", "LinkError", "RuntimeError"].map((name) => [name, errorClass(name, native.Error)]),
  );
  /** @type {(name: string, message: string) => Error} */
  const makeError = (name, message) =>
    new errors[name](TRAP_MESSAGES.find(([pattern]) => pattern.test(message))?.[1] ?? message);
  const { Module, Instance, compile, instantiate, readImports } = moduleClasses(native, makeError, mayCompile);
  /** @type {Record<string, Function>} */
  const classes = { Module, Instance, ...stateClasses(native, () => JSTag) };

  // In the order of RealmPart, in bindings/webassembly/bridge.h.
  const { Table, Memory, Global, Tag, Exception } = classes;
  const prototypes = [Table, Memory, Global, Tag, Module, Instance, Exception].map((Class) => Class.prototype);
  const JSTag = native.useParts([null, ...prototypes, null, makeError]);

  /** @type {(work: () => unknown) => Promise<any>} */
  const promised = (work) => new native.Promise((/** @type {Function} */ resolve) => resolve(work()));
  /** @type {(module: any, importObject: unknown) => object} */
  const withInstance = (module, importObject) => {
    const instance = instantiate(module, readImports(module, importObject, "instantiate()"));
    return Object.assign(new native.Object(), { module, instance });
  };

  const namespace = Object.assign(new native.Object(), {
    /** @param {unknown} source */
    compile: (source) => promised(() => compile(read.bytes(source, "compile()"), "compile()")),

    /** @param {unknown} source */
    validate(source) {
      const bytes = read.bytes(source, "validate()");
      try {
        return Boolean(native.compile(bytes));
      } catch (error) {
        if (error instanceof errors.CompileError) return false;
        throw error;
      }
    },

    /**
     * @param {any} source
     * @param {unknown} [importObject]
     */
    instantiate(source, importObject = undefined) {
      if (native.kindOf(source) === KIND.module)
        return promised(() => readImports(source, importObject, "instantiate()")).then((all) =>
          instantiate(source, all),
        );
      const compiled = promised(() => compile(read.bytes(source, "instantiate()"), "instantiate()"));
      return compiled.then((module) => withInstance(module, importObject));
    },

    /** @param {unknown} source */
    compileStreaming: (source) =>
      promised(() => readResponse(source)).then((bytes) => compile(bytes, "compileStreaming()")),

    /**
     * @param {unknown} source
     * @param {unknown} [importObject]
     */
    instantiateStreaming: (source, importObject = undefined) =>
      promised(() => readResponse(source)).then((bytes) =>
        withInstance(compile(bytes, "instantiateStreaming()"), importObject),
      ),
  });
  for (const Class of Object.values(classes)) makeInterface(Class, native.Object.prototype);
  for (const [name, value] of Object.entries({ ...classes, ...errors })) defineHidden(namespace, name, value);
  Object.defineProperty(namespace, "JSTag", { value: JSTag, configurable: true });
  return Object.defineProperty(namespace, Symbol.toStringTag, { value: "WebAssembly", configurable: true });
};
