// Lines of text that several threads append to and read, as the clones of one net.BlockList do.
"use strict";

const { Buffer } = require("buffer");

const [LOCK, SIZE] = [0, 1];
const HEADER_SIZE = 8;
const CAPACITY = 2 ** 26; // Only the pages that are written cost memory.

const GrowableBuffer = /** @type {any} */ (SharedArrayBuffer);

class SharedLog {
  #header;
  #sizeRead = 0;

  /** @param {any} [memory] The SharedArrayBuffer of another log, to share it. */
  constructor(memory = new GrowableBuffer(HEADER_SIZE, { maxByteLength: CAPACITY })) {
    this.memory = memory;
    this.#header = new Int32Array(memory, 0, 2);
  }

  /** @param {string} line In Latin-1. */
  append(line) {
    while (Atomics.compareExchange(this.#header, LOCK, 0, 1) !== 0) Atomics.wait(this.#header, LOCK, 1);
    try {
      const start = this.memory.byteLength;
      this.memory.grow(start + line.length + 1);
      new Uint8Array(this.memory, start).set(Buffer.from(`${line}\n`, "latin1"));
      Atomics.store(this.#header, SIZE, this.memory.byteLength - HEADER_SIZE);
    } finally {
      Atomics.store(this.#header, LOCK, 0);
      Atomics.notify(this.#header, LOCK);
    }
  }

  /** @returns {string[]} The lines since the last call, whoever wrote them. */
  readNew() {
    const [start, end] = [this.#sizeRead, Atomics.load(this.#header, SIZE)];
    if (start === end) return [];
    this.#sizeRead = end;
    return Buffer.from(this.memory, HEADER_SIZE + start, end - start - 1)
      .toString("latin1")
      .split("\n");
  }
}

module.exports = { SharedLog };
