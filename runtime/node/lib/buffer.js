// node:buffer. A Buffer is a Uint8Array with another prototype; its numeric accessors are in internal/buffer.
"use strict";

const native = require("native:encoding");
const { classOf } = require("native:engine");
const { defineLazyExports } = require("internal/lazy");
const { NAMES, encodingNumber, findEncoding } = require("internal/buffer/encodings");
const {
  refuseRange,
  refuseType,
  refuseValue,
  validateArray,
  validateInteger,
  validateNumber,
  validateString,
} = require("internal/validate");

const MAX_LENGTH = 2 ** 32;
const POOL_ALIGNMENT = 8;
const UTF16 = NAMES.indexOf("utf16le");
const MAX_STRING_LENGTH = 2 ** 29 - 24;
const BYTE_TYPES = ["Buffer", "Uint8Array"];
const SOURCE_TYPES = ["string", "Buffer", "ArrayBuffer", "Array", "an Array-like Object"];
const typedArrayPrototype = Object.getPrototypeOf(Uint8Array.prototype);
const { copyWithin, fill: fillBytes, set: setBytes } = typedArrayPrototype;
const typedArrayName = typedArrayPrototype.__lookupGetter__(Symbol.toStringTag);

class Bytes extends Uint8Array {}

/**
 * The old constructor.
 * @param {unknown} source
 * @param {string | number} [encodingOrOffset]
 * @param {number} [length]
 * @returns {Bytes}
 */
function Buffer(source, encodingOrOffset, length) {
  require("internal/deprecated_call").warnOutsidePackages(
    "DEP0005",
    "Buffer() is deprecated due to security and usability issues. " +
      "Please use the Buffer.alloc(), Buffer.allocUnsafe(), or Buffer.from() methods instead.",
  );
  if (typeof source !== "number") return statics.from(source, encodingOrOffset, length);
  if (typeof encodingOrOffset === "string") refuseType("string", "string", source);
  return statics.alloc(source);
}
Buffer.prototype = Bytes.prototype;
Buffer.prototype.constructor = Buffer;
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });
Object.defineProperty(Bytes, "name", { value: "Buffer" }); // The debugger names an object for the class that made it.

/**
 * @param {unknown} value
 * @returns {boolean}
 */
function isBytes(value) {
  return typedArrayName.call(value) === "Uint8Array";
}

/**
 * @param {unknown} value
 * @returns {boolean}
 */
function isArrayBuffer(value) {
  return classOf(value).endsWith("ArrayBuffer");
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateBytes(value, name) {
  if (!isBytes(value)) refuseType(name, BYTE_TYPES, value);
}

/**
 * @param {string} what
 * @returns {RangeError}
 */
function outOfBounds(what) {
  return require("internal/errors").codedError(
    RangeError,
    "ERR_BUFFER_OUT_OF_BOUNDS",
    `"${what}" is outside of buffer bounds`,
  );
}

/**
 * @param {number} size
 * @returns {Bytes}
 */
function allocate(size) {
  validateNumber(size, "size");
  if (!(size >= 0 && size <= MAX_LENGTH)) refuseRange("size", `>= 0 && <= ${MAX_LENGTH}`, size);
  return new Bytes(size);
}

let pool = new ArrayBuffer(0);
let poolUsed = 0;

/**
 * Small Buffers share one ArrayBuffer, which saves making one for each. No part of it is given out twice.
 * @param {any} size
 * @returns {Bytes}
 */
function allocatePooled(size) {
  const { poolSize } = /** @type {any} */ (Buffer); // Programs may set it.
  if (!(typeof size === "number" && size >= 1 && size < poolSize >>> 1)) return allocate(size);
  if (poolUsed + size > pool.byteLength) {
    pool = native.pin(new ArrayBuffer(poolSize));
    poolUsed = 0;
  }
  const bytes = new Bytes(pool, poolUsed, size);
  poolUsed += (bytes.length + POOL_ALIGNMENT - 1) & -POOL_ALIGNMENT;
  return bytes;
}

/**
 * @param {string} text
 * @param {unknown} encoding
 * @returns {Bytes}
 */
function fromString(text, encoding) {
  const number = encodingNumber(typeof encoding === "string" && encoding !== "" ? encoding : undefined);
  const bytes = allocatePooled(native.byteLength(text, number));
  const written = native.encodeInto(text, number, bytes, 0, bytes.length);
  return written === bytes.length ? bytes : new Bytes(bytes.buffer, bytes.byteOffset, written);
}

/**
 * @param {ArrayBuffer} buffer
 * @param {any} offset
 * @param {any} length
 * @returns {Bytes}
 */
function fromArrayBuffer(buffer, offset, length) {
  const start = Number(offset) || 0;
  if (start > buffer.byteLength) throw outOfBounds("offset");
  if (length > buffer.byteLength - start) throw outOfBounds("length");
  return new Bytes(buffer, start, length === undefined ? undefined : Math.max(Number(length) || 0, 0));
}

/**
 * @param {any} object
 * @returns {ArrayLike<number> | null} Its list of bytes, if it is one or is the JSON of a Buffer.
 */
function itemsOf(object) {
  const { length } = object;
  if (typeof length === "number") return length > 0 ? object : [];
  if (length !== undefined || isArrayBuffer(object.buffer)) return [];
  return object.type === "Buffer" && Array.isArray(object.data) ? object.data : null;
}

/**
 * @param {any} object
 * @param {any} encodingOrOffset
 * @param {any} length
 * @returns {Bytes | null}
 */
function fromObject(object, encodingOrOffset, length) {
  if (isArrayBuffer(object)) return fromArrayBuffer(object, encodingOrOffset, length);
  const unboxed = object.valueOf?.() || object;
  if (unboxed !== object && ["string", "object"].includes(typeof unboxed))
    return statics.from(unboxed, encodingOrOffset, length);
  const items = itemsOf(object);
  if (items) return new Bytes(items);
  const text = object[Symbol.toPrimitive]?.("string");
  return typeof text === "string" ? fromString(text, encodingOrOffset) : null;
}

/**
 * A position that is clamped and never counts from the end.
 * @param {any} value
 * @param {number} fallback
 * @param {number} limit
 * @returns {number}
 */
function clamp(value, fallback, limit) {
  return value === undefined ? fallback : Math.min(Math.max(Math.trunc(value) || 0, 0), limit);
}

/**
 * @param {any} value
 * @param {string} name
 * @param {number} fallback
 * @param {number} limit
 * @returns {number}
 */
function checkedOffset(value, name, fallback, limit) {
  if (value === undefined) return fallback;
  validateInteger(value, name, 0, limit);
  return value;
}

/**
 * @param {Bytes} haystack
 * @param {any} value
 * @param {any} offset
 * @param {unknown} encoding
 * @param {boolean} forwards
 * @returns {number}
 */
function search(haystack, value, offset, encoding, forwards) {
  if (!ArrayBuffer.isView(haystack)) refuseType("buffer", ["Buffer", "TypedArray", "DataView"], haystack);
  if (typeof offset === "string") [offset, encoding] = [undefined, offset];
  let start = Number.isNaN(Number(offset)) ? (forwards ? 0 : haystack.length) : Math.trunc(offset);
  if (start < 0) start += haystack.length;
  let needle = value;
  if (typeof value === "number") needle = Uint8Array.of(value);
  else if (typeof value === "string") needle = fromString(value, encoding);
  else if (!isBytes(value)) refuseType("value", ["number", "string", ...BYTE_TYPES], value);
  if (start < 0 && !forwards && needle.length > 0) return -1;
  start = clamp(start, 0, haystack.length);
  if (typeof value === "number" || needle.length === 0 || !encoding || findEncoding(encoding) !== UTF16)
    return native.find(haystack, needle, start, forwards);
  // UTF-16 is matched in whole units.
  if (needle.length < 2) return -1;
  const units = needle.subarray(0, needle.length - (needle.length % 2));
  let found = native.find(haystack, units, start - (start % 2), forwards);
  while (found % 2 === 1) found = native.find(haystack, units, forwards ? found + 1 : found - 1, forwards);
  return found;
}

/**
 * @param {Bytes} buffer
 * @param {number} width
 * @returns {Bytes}
 */
function swapBytes(buffer, width) {
  if (buffer.length % width !== 0) {
    throw require("internal/errors").codedError(
      RangeError,
      "ERR_INVALID_BUFFER_SIZE",
      `Buffer size must be a multiple of ${width * 8}-bits`,
    );
  }
  for (let start = 0; start < buffer.length; start += width) {
    for (let low = start, high = start + width - 1; low < high; low++, high--)
      [buffer[low], buffer[high]] = [buffer[high], buffer[low]];
  }
  return buffer;
}

const statics = {
  poolSize: 8192,

  /**
   * @param {any} source
   * @param {string | number} [encodingOrOffset]
   * @param {number} [length]
   * @returns {Bytes}
   */
  from(source, encodingOrOffset, length) {
    if (typeof source === "string") return fromString(source, encodingOrOffset);
    const bytes = typeof source === "object" && source !== null ? fromObject(source, encodingOrOffset, length) : null;
    return bytes ?? refuseType("first argument", SOURCE_TYPES, source);
  },

  /**
   * @param {Uint8Array} view Any typed array.
   * @param {number} [offset]
   * @param {number} [length]
   * @returns {Bytes}
   */
  copyBytesFrom(view, offset = 0, length = MAX_LENGTH) {
    if (typedArrayName.call(view) === undefined) refuseType("view", "TypedArray", view);
    validateInteger(offset, "offset", 0);
    validateInteger(length, "length", 0);
    const part = view.subarray(offset, offset + length);
    return new Bytes(new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
  },

  of: (/** @type {number[]} */ ...bytes) => new Bytes(bytes),
  /** @type {(size: number, value?: unknown, encoding?: string) => Bytes} */
  alloc: (size, value, encoding) =>
    value === undefined || size === 0 ? allocate(size) : methods.fill.call(allocate(size), value, 0, size, encoding),
  allocUnsafe: allocatePooled,
  allocUnsafeSlow: allocate,
  isBuffer: (/** @type {unknown} */ value) => value instanceof Buffer,
  isEncoding: (/** @type {unknown} */ encoding) => typeof encoding === "string" && findEncoding(encoding) !== undefined,

  /**
   * @param {Uint8Array} a
   * @param {Uint8Array} b
   * @returns {-1 | 0 | 1}
   */
  compare(a, b) {
    validateBytes(a, "buf1");
    validateBytes(b, "buf2");
    return native.compare(a, b);
  },

  /**
   * @param {Uint8Array[]} list
   * @param {number} [length]
   * @returns {Bytes}
   */
  concat(list, length) {
    validateArray(list, "list");
    let total = 0;
    for (let index = 0; index < list.length; index++) {
      if (!isBytes(list[index])) refuseType(`list[${index}]`, BYTE_TYPES, list[index]);
      total += list[index].length;
    }
    const joined = new Bytes(list.length === 0 ? 0 : checkedOffset(length, "length", total, MAX_LENGTH));
    for (let index = 0, offset = 0; index < list.length && offset < joined.length; offset += list[index++].length) {
      const room = joined.length - offset;
      setBytes.call(joined, list[index].length > room ? list[index].subarray(0, room) : list[index], offset);
    }
    return joined;
  },

  /**
   * @param {string | ArrayBufferView | ArrayBuffer} value
   * @param {string} [encoding]
   * @returns {number}
   */
  byteLength(value, encoding) {
    if (typeof value === "string") return native.byteLength(value, (encoding && findEncoding(encoding)) || 0);
    if (!ArrayBuffer.isView(value) && !isArrayBuffer(value))
      refuseType("string", ["string", "Buffer", "ArrayBuffer"], value);
    return value.byteLength;
  },
};
Object.assign(Buffer, statics);

/** @type {Record<string, Function> & ThisType<Bytes & Record<string, any>>} */
const methods = {
  /**
   * @param {string} [encoding]
   * @param {number} [start]
   * @param {number} [end]
   * @returns {string}
   */
  toString(encoding, start, end) {
    return native.decode(
      this,
      encodingNumber(encoding),
      clamp(start, 0, this.length),
      clamp(end, this.length, this.length),
    );
  },

  /**
   * @param {string} text
   * @param {...(number | string)} rest Offset, length and encoding, each optional.
   * @returns {number}
   */
  write(text, ...rest) {
    validateString(text, "argument");
    const encoding = rest.length === 3 || typeof rest.at(-1) === "string" ? rest.pop() : undefined;
    const offset = checkedOffset(rest[0], "offset", 0, this.length);
    const length = Math.min(checkedOffset(rest[1], "length", this.length, this.length), this.length - offset);
    return native.encodeInto(text, encodingNumber(encoding || undefined), this, offset, offset + length);
  },

  /** @returns {{type: "Buffer", data: number[]}} */
  toJSON() {
    return { type: "Buffer", data: Array.from(this) };
  },

  /**
   * @param {Uint8Array} other
   * @returns {boolean}
   */
  equals(other) {
    validateBytes(this, "buf1");
    validateBytes(other, "otherBuffer");
    return native.compare(this, other) === 0;
  },

  /**
   * @param {Uint8Array} target
   * @param {number} [targetStart]
   * @param {number} [targetEnd]
   * @param {number} [start]
   * @param {number} [end]
   * @returns {-1 | 0 | 1}
   */
  compare(target, targetStart, targetEnd, start, end) {
    validateBytes(target, "target");
    const theirs = target.subarray(
      checkedOffset(targetStart, "targetStart", 0, MAX_LENGTH),
      checkedOffset(targetEnd, "targetEnd", target.length, target.length),
    );
    const ours = this.subarray(
      checkedOffset(start, "sourceStart", 0, MAX_LENGTH),
      checkedOffset(end, "sourceEnd", this.length, this.length),
    );
    return native.compare(ours, theirs);
  },

  /**
   * @param {Uint8Array} target
   * @param {any} [targetStart] Like the next two, it is converted to a number.
   * @param {any} [start]
   * @param {any} [end]
   * @returns {number}
   */
  copy(target, targetStart, start, end) {
    if (!ArrayBuffer.isView(this)) refuseType("source", BYTE_TYPES, this);
    if (!ArrayBuffer.isView(target)) refuseType("target", BYTE_TYPES, target);
    if (!isBytes(target)) target = viewOf(target);
    if (targetStart < 0) refuseRange("targetStart", ">= 0", targetStart);
    if (start < 0 || start > this.length) refuseRange("sourceStart", `>= 0 && <= ${this.length}`, start);
    if (end < 0) refuseRange("sourceEnd", ">= 0", end);
    const to = clamp(targetStart, 0, target.length);
    const from = clamp(start, 0, this.length);
    const count = Math.min(clamp(end, this.length, this.length) - from, target.length - to);
    if (count <= 0) return 0;
    setBytes.call(target, new Uint8Array(this.buffer, this.byteOffset + from, count), to);
    return count;
  },

  /**
   * @param {any} value A string, bytes, or what converts to one byte.
   * @param {...(number | string)} rest Offset, end and encoding, each optional.
   * @returns {Bytes}
   */
  fill(value, ...rest) {
    const encoding = rest.length === 3 || typeof rest.at(-1) === "string" ? rest.pop() : undefined;
    const start = checkedOffset(rest[0], "offset", 0, MAX_LENGTH);
    const end = checkedOffset(rest[1], "end", this.length, this.length);
    if (typeof value === "string" && encoding !== undefined && encoding !== null) validateString(encoding, "encoding");
    if (value === "" || (typeof value !== "string" && !ArrayBuffer.isView(value)))
      return fillBytes.call(this, value & 0xff, start, end);
    const pattern = typeof value === "string" ? fromString(value, encoding) : viewOf(value);
    if (pattern.length === 0) refuseValue("value", value);
    if (start >= end) return this;
    setBytes.call(this, pattern.subarray(0, end - start), start);
    for (let done = pattern.length; start + done < end; done *= 2)
      copyWithin.call(this, start + done, start, Math.min(start + done, end - done));
    return this;
  },

  /**
   * @param {unknown} value
   * @param {number | string} [offset]
   * @param {string} [encoding]
   * @returns {number}
   */
  indexOf(value, offset, encoding) {
    return search(this, value, offset, encoding, true);
  },

  /**
   * @param {unknown} value
   * @param {number | string} [offset]
   * @param {string} [encoding]
   * @returns {number}
   */
  lastIndexOf(value, offset, encoding) {
    return search(this, value, offset, encoding, false);
  },

  /**
   * @param {unknown} value
   * @param {number | string} [offset]
   * @param {string} [encoding]
   * @returns {boolean}
   */
  includes(value, offset, encoding) {
    return search(this, value, offset, encoding, true) >= 0;
  },

  /**
   * Shares memory, unlike that of other typed arrays.
   * @param {number} [start]
   * @param {number} [end]
   * @returns {Bytes}
   */
  slice(start, end) {
    return this.subarray(start, end);
  },

  /**
   * @param {number} [_depth]
   * @param {object} [options]
   * @param {Function} [inspect]
   * @returns {string}
   */
  inspect(_depth, options, inspect) {
    const { INSPECT_MAX_BYTES } = module.exports;
    /** @type {string[]} */
    const parts = toText.call(this, "hex", 0, INSPECT_MAX_BYTES).match(/../g) ?? [];
    const hidden = this.length - parts.length;
    if (hidden > 0) parts.push(`... ${hidden} more byte${hidden > 1 ? "s" : ""}`);
    /** @type {string[]} */
    const keys = inspect ? require("native:engine").namedKeys(this) : [];
    const extras =
      inspect && keys.length > 0
        ? inspect(Object.fromEntries(keys.map((key) => [key, this[key]])), { ...options, breakLength: Infinity })
        : "";
    return `<${this.constructor.name} ${[parts.join(" "), extras.slice(2, -2)].filter(Boolean).join(", ")}>`;
  },
};
/** @type {Record<string | symbol, any>} */
const prototype = Object.assign(Buffer.prototype, methods);
/** @type {Function} */
const toText = prototype.toString;
Object.assign(prototype, { toLocaleString: toText });
prototype[Symbol.for("nodejs.util.inspect.custom")] = prototype.inspect;
Object.defineProperty(Buffer.prototype, Symbol.for("typescope.isBuffer"), { value: true });

for (const width of [2, 4, 8]) {
  prototype[`swap${width * 8}`] = /** @this {Bytes} */ function swap() {
    return swapBytes(this, width);
  };
}
for (const encoding of NAMES) {
  const name = encoding === "utf16le" ? "ucs2" : encoding;
  /** @type {(start?: number, end?: number) => string} */
  prototype[`${name}Slice`] = function slice(start, end) {
    return toText.call(this, encoding, start, end);
  };
  /** @type {(this: Bytes, text: string, offset: any, length: any) => number} */
  prototype[`${name}Write`] = function write(text, offset, length) {
    if (offset < 0 || offset > this.length) throw outOfBounds("offset");
    const room = this.length - (offset ?? 0);
    // As in Node, only the encodings of single bytes refuse a length that is too great.
    if (length < 0 || (length > room && ["ascii", "latin1", "utf8"].includes(name))) throw outOfBounds("length");
    return prototype.write.call(this, text, offset, Math.min(length ?? room, room), encoding);
  };
}
for (const [name, key] of [
  ["parent", "buffer"],
  ["offset", "byteOffset"],
]) {
  Object.defineProperty(Buffer.prototype, name, {
    enumerable: true,
    get() {
      return isBytes(this) ? this[key] : undefined;
    },
  });
}
require("internal/buffer/numbers").addNumberAccessors(Buffer.prototype);

/**
 * @param {any} input A view or an ArrayBuffer.
 * @returns {Bytes}
 */
function viewOf(input) {
  if (/** @type {any} */ (ArrayBuffer.isView(input) ? input.buffer : input)?.detached === true)
    throw require("internal/errors").codedError(Error, "ERR_INVALID_STATE", "Cannot validate on a detached buffer");
  if (ArrayBuffer.isView(input)) return new Bytes(input.buffer, input.byteOffset, input.byteLength);
  return isArrayBuffer(input) ? new Bytes(input) : refuseType("input", ["ArrayBuffer", "Buffer", "TypedArray"], input);
}

/**
 * @param {number} size
 * @returns {Bytes}
 */
function SlowBuffer(size) {
  require("internal/deprecated_call").warnOnce(
    "DEP0030",
    "SlowBuffer() is deprecated. Please use Buffer.allocUnsafeSlow()",
  );
  return allocate(size);
}
Object.setPrototypeOf(SlowBuffer.prototype, Uint8Array.prototype);

let shownBytes = 50;

module.exports = {
  Buffer: /** @type {typeof Buffer & Record<keyof typeof statics, (...values: any[]) => any>} */ (Buffer),
  SlowBuffer,
  isUtf8: (/** @type {unknown} */ input) => native.isUtf8(viewOf(input)),
  isAscii: (/** @type {unknown} */ input) => viewOf(input).every((byte) => byte < 0x80),
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  constants: { MAX_LENGTH, MAX_STRING_LENGTH },
  get INSPECT_MAX_BYTES() {
    return shownBytes;
  },
  set INSPECT_MAX_BYTES(count) {
    validateNumber(count, "INSPECT_MAX_BYTES");
    if (!(count >= 0)) refuseRange("INSPECT_MAX_BYTES", ">= 0", count);
    shownBytes = count;
  },
};
defineLazyExports(module.exports, "internal/web/blob", ["Blob", "File"]);
defineLazyExports(module.exports, "internal/web/object_urls", ["resolveObjectURL"]);
defineLazyExports(module.exports, "internal/buffer/recode", ["atob", "btoa", "transcode"]);
