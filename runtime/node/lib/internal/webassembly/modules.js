// WebAssembly.Module and Instance.
"use strict";

const { KIND, TYPE, readersFor } = require("internal/webassembly/arguments");

const KIND_NAMES = Object.keys(KIND);
const HEADER_SIZE = 8;
const CUSTOM_SECTION = 0;

/** @type {WeakMap<object, Uint8Array>} */
const bytesOfModule = new WeakMap();
/** @type {WeakMap<object, object>} */
const exportsOfInstance = new WeakMap();

/**
 * @param {Uint8Array} bytes A valid module.
 * @returns {Generator<[Uint8Array, Uint8Array]>} The name and the contents of each.
 */
function* customSections(bytes) {
  let offset = HEADER_SIZE;
  const readSize = () => {
    let size = 0;
    for (let scale = 1; ; scale *= 0x80) {
      size += (bytes[offset] & 0x7f) * scale;
      if (!(bytes[offset++] & 0x80)) return size;
    }
  };
  while (offset < bytes.length) {
    const id = bytes[offset++];
    const end = readSize() + offset;
    if (id === CUSTOM_SECTION) {
      const nameEnd = readSize() + offset;
      yield [bytes.subarray(offset, nameEnd), bytes.subarray(nameEnd, end)];
    }
    offset = end;
  }
}

/**
 * @param {any} native The operations of one realm.
 * @param {(name: string, message: string) => Error} makeError
 * @param {boolean} mayCompile
 */
exports.moduleClasses = (native, makeError, mayCompile) => {
  const read = readersFor(native);

  /**
   * @param {Uint8Array} bytes
   * @param {string} where
   * @returns {Module}
   */
  function compile(bytes, where) {
    try {
      if (!mayCompile) throw makeError("CompileError", "Wasm code generation disallowed by embedder");
      if (bytes.length === 0) throw makeError("CompileError", "BufferSource argument is empty");
      const module = native.compile(bytes);
      bytesOfModule.set(module, bytes);
      return module;
    } catch (/** @type {any} */ error) {
      throw error.name === "CompileError" ? makeError(error.name, `WebAssembly.${where}: ${error.message}`) : error;
    }
  }

  /**
   * A plain value stands for a constant global.
   * @param {unknown} value
   * @param {number} type
   * @returns {object | undefined}
   */
  function constantOf(value, type) {
    if (type === TYPE.anyfunc && value !== null && native.kindOf(value) !== KIND.function) return undefined;
    if (type > TYPE.anyfunc && typeof value !== (type === TYPE.i64 ? "bigint" : "number")) return undefined;
    return type === TYPE.v128 ? undefined : native.newGlobal(type, false, value);
  }

  /**
   * @param {Module} module
   * @param {any} importObject
   * @param {string} where
   * @returns {unknown[]}
   */
  function readImports(module, importObject, where) {
    /** @type {[string, string, number, number, boolean][]} */
    const wanted = native.externs(module, true);
    if (Object(importObject) !== importObject && (importObject !== undefined || wanted.length > 0))
      read.refuse(where, "Imports argument must be present and must be an object");
    return Array.from(wanted, ([from, name, kind, type, isMutable], index) => {
      const namespace = importObject[from];
      if (Object(namespace) !== namespace)
        read.refuse(where, `Import #${index} "${from}": module is not an object or function`);
      const value = namespace[name];
      if (kind === KIND.function ? typeof value === "function" : native.kindOf(value) === kind) return value;
      const constant = kind === KIND.global && !isMutable ? constantOf(value, type) : undefined;
      if (constant) return constant;
      const needs = kind === KIND.function ? "a callable" : `a WebAssembly ${KIND_NAMES[kind]}`;
      throw makeError(
        "LinkError",
        `WebAssembly.${where}: Import #${index} "${from}" "${name}": ${KIND_NAMES[kind]} import requires ${needs}`,
      );
    });
  }

  /**
   * @param {Module} module
   * @param {unknown[]} imports
   * @returns {Instance}
   */
  function instantiate(module, imports) {
    const [instance, ...values] = native.instantiate(module, imports);
    const exported = Object.create(null);
    for (const [index, [, name]] of native.externs(module, false).entries()) exported[name] = values[index];
    exportsOfInstance.set(instance, Object.freeze(exported));
    return instance;
  }

  /**
   * @param {Module} module
   * @param {"imports" | "exports"} which
   * @returns {object[]}
   */
  function describe(module, which) {
    const externs = native.externs(
      read.ofKind(module, "module", `Module.${which}()`, "Argument 0"),
      which === "imports",
    );
    return externs.map((/** @type {[string, string, number]} */ [from, name, kind]) =>
      Object.assign(new native.Object(), which === "imports" ? { module: from } : {}, { name, kind: KIND_NAMES[kind] }),
    );
  }

  class Module {
    /** @param {unknown} source */
    constructor(source) {
      return Object.setPrototypeOf(compile(read.bytes(source, "Module()"), "Module()"), new.target.prototype);
    }

    /**
     * @param {Module} module
     * @returns {object[]}
     */
    static imports(module) {
      return describe(module, "imports");
    }

    /**
     * @param {Module} module
     * @returns {object[]}
     */
    static exports(module) {
      return describe(module, "exports");
    }

    /**
     * @param {Module} module
     * @param {string} name
     * @returns {ArrayBuffer[]}
     */
    static customSections(module, name) {
      read.ofKind(module, "module", "Module.customSections()", "Argument 0");
      if (name === undefined) read.refuse("Module.customSections()", "Argument 1 is required");
      /** @type {any} */
      const wanted = require("buffer").Buffer.from(`${name}`);
      const sections = [...customSections(/** @type {Uint8Array} */ (bytesOfModule.get(module)))];
      const found = sections.filter(([own]) => wanted.equals(own));
      return native.Array.from(found.map(([, contents]) => new native.Uint8Array(contents).buffer));
    }
  }

  Object.defineProperty(Module.prototype, Symbol.for("typescope.clone"), {
    value: {
      module: "internal/webassembly/modules",
      name: "reviveModule",
      owns: (/** @type {object} */ module) => bytesOfModule.has(module),
      clone: (/** @type {object} */ module) => bytesOfModule.get(module),
    },
  });

  class Instance {
    /**
     * @param {Module} module
     * @param {object} [importObject]
     */
    constructor(module, importObject = undefined) {
      const imports = readImports(
        read.ofKind(module, "module", "Instance()", "Argument 0"),
        importObject,
        "Instance()",
      );
      return Object.setPrototypeOf(instantiate(module, imports), new.target.prototype);
    }

    /** @returns {object | undefined} */
    get exports() {
      return exportsOfInstance.get(read.ofKind(this, "instance", "Instance.exports"));
    }
  }

  return { Module, Instance, compile, instantiate, readImports };
};

/**
 * A module travels between threads as its bytes.
 * @param {Uint8Array} bytes
 * @returns {object}
 */
exports.reviveModule = (bytes) => new (Reflect.get(globalThis, "WebAssembly").Module)(bytes);
