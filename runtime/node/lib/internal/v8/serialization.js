// v8.Serializer, v8.Deserializer and their kin.
"use strict";

const native = require("native:serial");
const { classOf } = require("native:engine");
const { Buffer } = require("buffer");
const { codedError } = require("internal/errors");

// The Default classes write a view as a host object: its place in this list, its size and its bytes.
/** @type {any[]} */
const VIEW_CLASSES = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  DataView,
  Buffer,
  BigInt64Array,
  BigUint64Array,
  Reflect.get(globalThis, "Float16Array"),
];

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  throw codedError(TypeError, "ERR_INVALID_ARG_TYPE", message);
}

class Serializer {
  #writer = native.newWriter(this);

  /** @returns {void} */
  writeHeader() {
    native.writeHeader(this.#writer);
  }

  /**
   * @param {unknown} value
   * @returns {boolean}
   */
  writeValue(value) {
    return native.writeValue(this.#writer, value);
  }

  /** @returns {Buffer} */
  releaseBuffer() {
    return Buffer.from(native.release(this.#writer));
  }

  /**
   * @param {number} id
   * @param {ArrayBuffer} arrayBuffer
   */
  transferArrayBuffer(id, arrayBuffer) {
    const place = id >>> 0;
    if (classOf(arrayBuffer) !== "ArrayBuffer") refuse("arrayBuffer must be an ArrayBuffer");
    native.addTransfer(this.#writer, place, arrayBuffer);
  }

  /** @param {number} value */
  writeUint32(value) {
    native.writeVarint(this.#writer, 0, value >>> 0);
  }

  /**
   * @param {number} high
   * @param {number} low
   */
  writeUint64(high, low) {
    native.writeVarint(this.#writer, high >>> 0, low >>> 0);
  }

  /** @param {number} value */
  writeDouble(value) {
    native.writeBytes(this.#writer, Float64Array.of(value));
  }

  /** @param {ArrayBufferView} source */
  writeRawBytes(source) {
    if (!ArrayBuffer.isView(source)) refuse("source must be a TypedArray or a DataView");
    native.writeBytes(this.#writer, source);
  }

  /** @param {boolean} flag */
  _setTreatArrayBufferViewsAsHostObjects(flag) {
    native.delegateViews(this.#writer, Boolean(flag));
  }

  /**
   * @param {object} object
   * @returns {void}
   */
  _writeHostObject(object) {
    throw /** @type {any} */ (this)._getDataCloneError(`#<${object.constructor?.name}> could not be cloned.`);
  }
}
Object.assign(Serializer.prototype, { _getDataCloneError: Error });

class Deserializer {
  #reader;
  /** @type {Record<number, ArrayBufferLike>} */
  #transfers = Object.create(null);

  /** @param {ArrayBufferView} buffer */
  constructor(buffer) {
    if (!ArrayBuffer.isView(buffer)) refuse("buffer must be a TypedArray or a DataView");
    this.buffer = buffer;
    this.#reader = native.newReader(this, buffer, this.#transfers);
  }

  /** @returns {boolean} */
  readHeader() {
    return native.readHeader(this.#reader);
  }

  /** @returns {unknown} */
  readValue() {
    return native.readValue(this.#reader);
  }

  /** @returns {number} */
  getWireFormatVersion() {
    return native.version(this.#reader);
  }

  /**
   * @param {number} id
   * @param {ArrayBufferLike} arrayBuffer
   */
  transferArrayBuffer(id, arrayBuffer) {
    const place = id >>> 0;
    if (!classOf(arrayBuffer).endsWith("ArrayBuffer")) {
      refuse("arrayBuffer must be an ArrayBuffer or SharedArrayBuffer");
    }
    this.#transfers[place] = arrayBuffer;
  }

  /** @returns {number} */
  readUint32() {
    const halves = native.readVarint(this.#reader);
    if (halves === undefined) throw new Error("ReadUint32() failed");
    return halves[1];
  }

  /** @returns {number[]} */
  readUint64() {
    const halves = native.readVarint(this.#reader);
    if (halves === undefined) throw new Error("ReadUint64() failed");
    return halves;
  }

  /** @returns {number} */
  readDouble() {
    const offset = native.skipBytes(this.#reader, Float64Array.BYTES_PER_ELEMENT);
    if (offset === undefined) throw new Error("ReadDouble() failed");
    return new DataView(this.buffer.buffer).getFloat64(this.buffer.byteOffset + offset, true);
  }

  /**
   * @param {number} length
   * @returns {Buffer}
   */
  readRawBytes(length) {
    const size = Math.trunc(length) || 0;
    const offset = native.skipBytes(this.#reader, size);
    if (offset === undefined) throw new Error("ReadRawBytes() failed");
    return Buffer.from(this.buffer.buffer, this.buffer.byteOffset + offset, size);
  }
}

class DefaultSerializer extends Serializer {
  /** Writes only the part of its buffer that a view covers. */
  constructor() {
    super();
    this._setTreatArrayBufferViewsAsHostObjects(true);
  }

  /** @param {any} view */
  _writeHostObject(view) {
    const Class = view.constructor === Buffer ? Buffer : Reflect.get(globalThis, view[Symbol.toStringTag]);
    const place = VIEW_CLASSES.indexOf(Class);
    if (place < 0) return super._writeHostObject(view);
    this.writeUint32(place);
    this.writeUint32(view.byteLength);
    this.writeRawBytes(view);
  }
}

class DefaultDeserializer extends Deserializer {
  /** @returns {ArrayBufferView} */
  _readHostObject() {
    const Class = VIEW_CLASSES[this.readUint32()];
    const bytes = this.readRawBytes(this.readUint32());
    const width = Class?.BYTES_PER_ELEMENT ?? 1;
    if (Class === undefined || bytes.length % width !== 0) throw new Error("Unable to deserialize cloned data.");
    if (Class === Buffer) return bytes;
    const aligned = bytes.byteOffset % width === 0 ? bytes : new Uint8Array(bytes);
    return new Class(aligned.buffer, aligned.byteOffset, bytes.length / width);
  }
}

/**
 * @param {unknown} value
 * @returns {Buffer}
 */
function serialize(value) {
  const serializer = new DefaultSerializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

/**
 * @param {ArrayBufferView} buffer
 * @returns {unknown}
 */
function deserialize(buffer) {
  const deserializer = new DefaultDeserializer(buffer);
  deserializer.readHeader();
  return deserializer.readValue();
}

module.exports = { DefaultDeserializer, DefaultSerializer, Deserializer, Serializer, deserialize, serialize };
