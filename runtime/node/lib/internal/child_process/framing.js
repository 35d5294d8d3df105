// How messages are written on a channel. Both forms are Node's, so the other end may be Node.
"use strict";

const { Buffer } = require("buffer");

const NEWLINE = 10;
const LENGTH_SIZE = 4;

/** A line of JSON for each message. */
class JsonFraming {
  /** @type {Uint8Array[]} */
  #unfinished = [];

  /**
   * @param {unknown} message
   * @returns {string}
   */
  encode(message) {
    return `${JSON.stringify(message)}\n`;
  }

  /**
   * @param {Buffer} bytes
   * @returns {string[]} The frames that these bytes complete.
   */
  split(bytes) {
    const end = bytes.lastIndexOf(NEWLINE);
    if (end < 0) {
      this.#unfinished.push(bytes);
      return [];
    }
    const last = bytes.subarray(0, end);
    const whole = this.#unfinished.length > 0 ? Buffer.concat([...this.#unfinished, last]) : last;
    this.#unfinished = end + 1 < bytes.length ? [bytes.subarray(end + 1)] : [];
    return whole.toString().split("\n");
  }

  /**
   * @param {string} frame
   * @returns {unknown}
   */
  decode(frame) {
    return JSON.parse(frame);
  }
}

/**
 * In a message, a number before each host object tells a typed array from any other.
 * @returns {any[]} A Serializer and a Deserializer.
 */
function defineCodec() {
  const { DefaultSerializer, DefaultDeserializer } = /** @type {any} */ (require("v8"));
  const [VIEW, OTHER] = [0, 1];
  class Writer extends DefaultSerializer {
    /** @param {object} object */
    _writeHostObject(object) {
      this.writeUint32(ArrayBuffer.isView(object) ? VIEW : OTHER);
      if (ArrayBuffer.isView(object)) super._writeHostObject(object);
      else this.writeValue({ ...object });
    }
  }
  class Reader extends DefaultDeserializer {
    /** @returns {unknown} */
    _readHostObject() {
      return this.readUint32() === VIEW ? super._readHostObject() : this.readValue();
    }
  }
  return [Writer, Reader];
}

/** @type {any[] | undefined} */
let codec;

/** `serialization: "advanced"`: a length, high byte first, and then a serialized value. */
class AdvancedFraming {
  #codec = (codec ??= defineCodec());
  /** @type {Uint8Array[]} */
  #unfinished = [];
  #size = 0;
  #awaitedSize = LENGTH_SIZE; // Nothing is joined before this much has come.

  /**
   * @param {unknown} message
   * @returns {Buffer}
   */
  encode(message) {
    const writer = new this.#codec[0]();
    writer.writeRawBytes(Buffer.alloc(LENGTH_SIZE));
    writer.writeHeader();
    writer.writeValue(message);
    const frame = writer.releaseBuffer();
    frame.writeUInt32BE(frame.length - LENGTH_SIZE);
    return frame;
  }

  /**
   * @param {Buffer} bytes
   * @returns {Buffer[]} The frames that these bytes complete.
   */
  split(bytes) {
    this.#unfinished.push(bytes);
    if ((this.#size += bytes.length) < this.#awaitedSize) return [];
    const frames = [];
    let rest = Buffer.concat(this.#unfinished);
    for (;;) {
      this.#awaitedSize = LENGTH_SIZE + (rest.length < LENGTH_SIZE ? 0 : rest.readUInt32BE());
      if (rest.length < this.#awaitedSize) break;
      frames.push(rest.subarray(LENGTH_SIZE, this.#awaitedSize));
      rest = rest.subarray(this.#awaitedSize);
    }
    this.#unfinished = [rest];
    this.#size = rest.length;
    return frames;
  }

  /**
   * @param {Buffer} frame
   * @returns {unknown}
   */
  decode(frame) {
    const reader = new this.#codec[1](frame);
    reader.readHeader();
    return reader.readValue();
  }
}

/**
 * @param {string | undefined} mode
 * @returns {JsonFraming | AdvancedFraming}
 */
exports.createFraming = (mode) => (mode === "advanced" ? new AdvancedFraming() : new JsonFraming());
