// Blob and File. A blob is a list of pieces that never change, so blobs share them.
"use strict";

const { classOf } = require("native:engine");
const { defineCloneHooks, exposeInterfaces, refuseReceiver, showInInspect } = require("internal/web/interface");
const { TextDecoder, TextEncoder } = require("internal/web/text_encoding");
const { refuseType, refuseValue } = require("internal/validate");

/**
 * @typedef {object} Remote Bytes that are read when they are wanted, as from a file.
 * @property {number} length
 * @property {(start: number, end: number) => Piece} subarray
 * @property {() => AsyncIterable<Uint8Array>} read
 *
 * @typedef {Uint8Array | Remote} Piece
 * @typedef {{pieces: Piece[], size: number, type: string}} Contents
 */

const encoder = new TextEncoder();

/** @type {WeakMap<object, Contents>} */
const contents = new WeakMap();

/**
 * @param {object} blob
 * @returns {Contents}
 */
function contentsOf(blob) {
  return contents.get(blob) ?? refuseReceiver("Blob");
}

/**
 * @param {Blob} blob
 * @param {Piece[]} pieces
 * @param {unknown} type
 * @returns {Blob}
 */
function fill(blob, pieces, type = "") {
  const text = `${type}`;
  const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
  contents.set(blob, { pieces, size, type: /^[ -~]*$/.test(text) ? text.toLowerCase() : "" });
  return blob;
}

/**
 * @param {any} part
 * @param {string} endings
 * @returns {Piece | Piece[]}
 */
function toPieces(part, endings) {
  if (ArrayBuffer.isView(part)) return new Uint8Array(part.buffer, part.byteOffset, part.byteLength).slice();
  if (classOf(part).endsWith("ArrayBuffer")) return new Uint8Array(part).slice();
  const known = contents.get(part);
  return known?.pieces ?? encoder.encode(endings === "native" ? `${part}`.replace(/\r\n?/g, "\n") : `${part}`);
}

/**
 * @param {Piece[]} pieces
 * @returns {AsyncGenerator<Uint8Array>} Each chunk is the caller's own.
 */
async function* chunksOf(pieces) {
  for (const piece of pieces) {
    if (!ArrayBuffer.isView(piece)) yield* piece.read();
    else if (piece.length > 0) yield piece.slice();
  }
}

/**
 * @param {Contents} blob
 * @returns {Promise<Uint8Array>}
 */
async function readWhole({ pieces, size }) {
  const bytes = new Uint8Array(size);
  let offset = 0;
  /** @param {Uint8Array} chunk */
  const append = (chunk) => {
    bytes.set(chunk, offset);
    offset += chunk.length;
  };
  for (const piece of pieces) {
    if (ArrayBuffer.isView(piece)) append(piece);
    else for await (const chunk of piece.read()) append(chunk);
  }
  return bytes;
}

/**
 * @param {number} index Negative counts from the end.
 * @param {number} size
 * @returns {number}
 */
function toPosition(index, size) {
  const whole = Math.round(+index) || 0;
  return whole < 0 ? Math.max(size + whole, 0) : Math.min(whole, size);
}

class Blob {
  /**
   * @param {any} [parts]
   * @param {{type?: string, endings?: string}} [options]
   */
  constructor(parts = [], options = undefined) {
    if (typeof parts !== "object" || !parts?.[Symbol.iterator]) refuseType("sources", "a sequence", parts);
    if (Object(options ?? parts) !== (options ?? parts)) refuseType("options", "object", options);
    const endings = `${options?.endings ?? "transparent"}`;
    if (endings !== "transparent" && endings !== "native") refuseValue("options.endings", endings);
    fill(this, Array.from(parts, (part) => toPieces(part, endings)).flat(), options?.type);
  }

  /** @returns {number} */
  get size() {
    return contentsOf(this).size;
  }

  /** @returns {string} */
  get type() {
    return contentsOf(this).type;
  }

  /**
   * @param {number} [start]
   * @param {number} [end]
   * @param {string} [type]
   * @returns {Blob}
   */
  slice(start = 0, end = Infinity, type = "") {
    const { pieces, size } = contentsOf(this);
    let [from, to] = [toPosition(start, size), toPosition(end, size)];
    const kept = [];
    for (const piece of pieces) {
      if (from < to && to > 0 && from < piece.length)
        kept.push(piece.subarray(Math.max(from, 0), Math.min(to, piece.length)));
      from -= piece.length;
      to -= piece.length;
    }
    return blobFromPieces(kept, type);
  }

  /** @returns {Promise<Uint8Array>} */
  async bytes() {
    return readWhole(contentsOf(this));
  }

  /** @returns {Promise<ArrayBuffer>} */
  async arrayBuffer() {
    return (await readWhole(contentsOf(this))).buffer;
  }

  /** @returns {Promise<string>} */
  async text() {
    return new TextDecoder().decode(await readWhole(contentsOf(this)));
  }

  /** @returns {ReadableStream} */
  stream() {
    const chunks = chunksOf(contentsOf(this).pieces);
    /** @param {any} controller */
    const pull = async (controller) => {
      const { value, done } = await chunks.next();
      if (!done) return controller.enqueue(value);
      controller.close();
      controller.byobRequest?.respond(0);
    };
    const cancel = async () => void (await chunks.return(undefined));
    return new (require("internal/web/streams").ReadableStream)({ type: "bytes", pull, cancel });
  }
}
showInInspect(Blob, ["size", "type"]);

/**
 * @param {Piece[]} pieces They must never change.
 * @param {unknown} [type]
 * @returns {Blob}
 */
function blobFromPieces(pieces, type) {
  return fill(Object.create(Blob.prototype), pieces, type);
}

class File extends Blob {
  #name;
  #lastModified;

  /**
   * @param {Iterable<unknown>} parts
   * @param {string} name
   * @param {{type?: string, endings?: string, lastModified?: number}} [options]
   */
  constructor(parts, name, options = undefined) {
    if (arguments.length < 2) throw require("internal/errors").missingArguments("fileBits", "fileName");
    super(parts, options);
    const time = options?.lastModified;
    this.#name = `${name}`.toWellFormed();
    this.#lastModified = time === undefined ? Date.now() : +time || 0;
  }

  /** @returns {string} */
  get name() {
    return this.#name;
  }

  /** @returns {number} */
  get lastModified() {
    return this.#lastModified;
  }
}
showInInspect(File, ["size", "type", "name", "lastModified"]);

/**
 * @param {any} value
 * @returns {boolean}
 */
function isBlob(value) {
  return contents.has(value);
}

/**
 * What a clone of a blob is made from.
 * @param {Blob} blob
 * @returns {Uint8Array[]} They must not be changed.
 */
function bytesToClone(blob) {
  const { pieces } = contentsOf(blob);
  if (pieces.every((piece) => ArrayBuffer.isView(piece))) return /** @type {Uint8Array[]} */ (pieces);
  const message = "Invalid state: File-backed Blobs are not cloneable";
  throw require("internal/errors").codedError(Error, "ERR_INVALID_STATE", message);
}

/**
 * @param {{parts: Uint8Array[], type: string, name?: string, lastModified?: number}} data
 * @returns {Blob}
 */
function reviveBlob({ parts, name, ...options }) {
  return name === undefined ? blobFromPieces(parts, options.type) : new File(parts, name, options);
}

defineCloneHooks(Blob, {
  module: "internal/web/blob",
  name: "reviveBlob",
  owns: isBlob,
  clone(blob) {
    const { name, lastModified } = blob instanceof File ? blob : {};
    return { parts: bytesToClone(blob), type: contentsOf(blob).type, name, lastModified };
  },
});

module.exports = { ...exposeInterfaces({ Blob, File }), blobFromPieces, isBlob, reviveBlob };
