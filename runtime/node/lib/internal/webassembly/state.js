// WebAssembly.Memory, Table, Global, Tag and Exception.
"use strict";

const { KIND, TYPE, defaultOf, readersFor } = require("internal/webassembly/arguments");

const PAGE_SIZE = 65536;
const MOST_PAGES = 65536;
const LARGEST_TABLE = 10_000_000;

/**
 * @param {any} native The operations of one realm.
 * @param {() => unknown} scriptTag WebAssembly.JSTag.
 * @returns {Record<string, Function>}
 */
exports.stateClasses = (native, scriptTag) => {
  const read = readersFor(native);
  /** @type {WeakMap<object, string | undefined>} */
  const stacks = new WeakMap();

  class Memory {
    /** @param {any} descriptor */
    constructor(descriptor) {
      const limits = read.limits(read.descriptor(descriptor, "Memory()"), "Memory()", MOST_PAGES, MOST_PAGES);
      if (descriptor.shared) throw require("internal/errors").notSupported("A shared WebAssembly.Memory");
      if (descriptor.address === "i64") throw require("internal/errors").notSupported("A 64-bit WebAssembly.Memory");
      return Object.setPrototypeOf(native.newMemory(...limits), new.target.prototype);
    }

    /** @returns {ArrayBuffer} */
    get buffer() {
      return native.bufferOf(this);
    }

    /**
     * @param {number} pages
     * @returns {number} How many there were.
     */
    grow(pages) {
      read.ofKind(this, "memory", "Memory.grow()");
      const count = read.count(pages, "Memory.grow()", "Argument 0");
      const before = native.sizeOf(this) / PAGE_SIZE;
      return native.grow(this, count) ? before : read.refuseRange("Memory.grow()", "Maximum memory size exceeded");
    }
  }

  /**
   * @param {Table} table
   * @param {unknown[]} given None or one.
   * @returns {unknown}
   */
  const elementOf = (table, given) => (given.length > 0 ? given[0] : defaultOf(native.tableType(table)));

  class Table {
    /**
     * @param {any} descriptor
     * @param {unknown} [value]
     */
    constructor(descriptor, value = undefined) {
      const type = read.type(read.descriptor(descriptor, "Table()").element, "Table()");
      if (type > TYPE.anyfunc) read.refuse("Table()", "Descriptor property 'element' must be a reference type");
      const limits = read.limits(descriptor, "Table()", LARGEST_TABLE);
      const table = native.newTable(type, ...limits, value === undefined ? defaultOf(type) : value);
      return Object.setPrototypeOf(table, new.target.prototype);
    }

    /** @returns {number} */
    get length() {
      return native.sizeOf(read.ofKind(this, "table", "Table.length"));
    }

    /**
     * @param {number} index
     * @returns {unknown}
     */
    get(index) {
      return native.get(read.ofKind(this, "table", "Table.get()"), read.count(index, "Table.get()", "Argument 0"));
    }

    /**
     * @param {number} index
     * @param {...unknown} value
     */
    set(index, ...value) {
      read.ofKind(this, "table", "Table.set()");
      native.set(this, read.count(index, "Table.set()", "Argument 0"), elementOf(this, value));
    }

    /**
     * @param {number} added
     * @param {...unknown} value
     * @returns {number} The length that it had.
     */
    grow(added, ...value) {
      read.ofKind(this, "table", "Table.grow()");
      const count = read.count(added, "Table.grow()", "Argument 0");
      const before = native.sizeOf(this);
      if (!native.grow(this, count, elementOf(this, value)))
        read.refuseRange("Table.grow()", `failed to grow table by ${count}`);
      return before;
    }
  }

  class Global {
    /**
     * @param {any} descriptor
     * @param {unknown} [value]
     */
    constructor(descriptor, value = undefined) {
      const isMutable = Boolean(read.descriptor(descriptor, "Global()").mutable);
      const type = read.type(descriptor.value, "Global()");
      const global = native.newGlobal(type, isMutable, value === undefined ? defaultOf(type) : value);
      return Object.setPrototypeOf(global, new.target.prototype);
    }

    /** @returns {unknown} */
    get value() {
      return native.get(read.ofKind(this, "global", "Global.value"), 0);
    }

    set value(value) {
      native.set(read.ofKind(this, "global", "Global.value"), 0, value);
    }

    /** @returns {unknown} */
    valueOf() {
      return native.get(read.ofKind(this, "global", "Global.valueOf()"), 0);
    }
  }

  class Tag {
    /** @param {any} descriptor */
    constructor(descriptor) {
      const types = [...read.descriptor(descriptor, "Tag()").parameters].map((name) => read.type(name, "Tag()"));
      return Object.setPrototypeOf(native.newTag(...types), new.target.prototype);
    }
  }

  class Exception {
    /**
     * @param {Tag} tag
     * @param {Iterable<unknown>} payload
     * @param {{traceStack?: boolean}} [options]
     */
    constructor(tag, payload, options = undefined) {
      read.ofKind(tag, "tag", "Exception()", "Argument 0");
      if (tag === scriptTag()) read.refuse("Exception()", "Argument 0 cannot be WebAssembly.JSTag");
      const exception = native.newException(tag, ...payload);
      if (options?.traceStack) stacks.set(exception, new Error().stack);
      return Object.setPrototypeOf(exception, new.target.prototype);
    }

    /** @returns {string | undefined} */
    get stack() {
      return stacks.get(this);
    }

    /**
     * @param {Tag} tag
     * @returns {boolean}
     */
    is(tag) {
      return native.tagOf(this) === read.ofKind(tag, "tag", "Exception.is()", "Argument 0");
    }

    /**
     * @param {Tag} tag
     * @param {number} index
     * @returns {unknown}
     */
    getArg(tag, index) {
      if (native.kindOf(tag) !== KIND.tag || native.tagOf(this) !== tag)
        read.refuse("Exception.getArg()", "First argument does not match exception tag");
      return native.get(this, read.count(index, "Exception.getArg()", "Argument 1"));
    }
  }

  return { Memory, Table, Global, Tag, Exception };
};
