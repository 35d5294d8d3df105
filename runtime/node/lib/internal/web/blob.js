// Blob and File, in memory.
// @ts-nocheck
"use strict";

const { classOf } = require("native:engine");
const { Buffer } = require("buffer");
const { exposeInterfaces, showInInspect } = require("internal/web/interface");

class Blob {
  #bytes;
  #type;

  /**
   * @param {Iterable<unknown>} [parts]
   * @param {{type?: string}} [options]
   */
  constructor(parts = [], options = undefined) {
    if (typeof parts !== "object" || !parts?.[Symbol.iterator])
      require("internal/validate").refuseType("sources", "a sequence", parts);
    const bytesOf = (part) => {
      if (ArrayBuffer.isView(part)) return Buffer.from(part.buffer, part.byteOffset, part.byteLength);
      return part instanceof Blob ? part.#bytes : Buffer.from(classOf(part) === "ArrayBuffer" ? part : `${part}`);
    };
    const type = `${options?.type ?? ""}`;
    this.#bytes = Buffer.concat(Array.from(parts, bytesOf));
    this.#type = /^[ -~]*$/.test(type) ? type.toLowerCase() : "";
  }

  /** @returns {number} */
  get size() {
    return this.#bytes.length;
  }

  /** @returns {string} */
  get type() {
    return this.#type;
  }

  /**
   * @param {number} [start]
   * @param {number} [end]
   * @param {string} [type]
   * @returns {Blob}
   */
  slice(start, end, type) {
    return new Blob([this.#bytes.subarray(start, end)], { type });
  }

  /** @returns {Promise<Uint8Array>} */
  async bytes() {
    return new Uint8Array(this.#bytes);
  }

  /** @returns {Promise<ArrayBuffer>} */
  async arrayBuffer() {
    return (await this.bytes()).buffer;
  }

  /** @returns {Promise<string>} */
  async text() {
    return this.#bytes.toString().replace(/^\ufeff/, "");
  }
}
Object.assign(Blob.prototype, require("internal/modules/unavailable").failing("Blob", "stream"));
showInInspect(Blob, ["size", "type"]);

class File extends Blob {
  /**
   * @param {Iterable<unknown>} parts
   * @param {string} name
   * @param {{type?: string, lastModified?: number}} [options]
   */
  constructor(parts, name, options) {
    super(parts, options);
    Object.defineProperties(this, {
      name: { value: `${name}` },
      lastModified: { value: Number(options?.lastModified ?? Date.now()) },
    });
  }
}
showInInspect(File, ["size", "type", "name", "lastModified"]);

module.exports = exposeInterfaces({ Blob, File });
