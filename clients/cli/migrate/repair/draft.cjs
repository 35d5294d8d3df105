// A text under revision, which can still say how it differs from the file that it came from.
"use strict";

/** @typedef {{ start: number, end: number, text: string }} Edit */

class Draft {
  /** @param {string} original */
  constructor(original) {
    this.originalLength = original.length;
    this.text = original;
    /** For each character, its offset in the original, or -1. */
    this.origins = Int32Array.from({ length: original.length }, (_, index) => index);
  }

  /** @param {Edit[]} edits Those at one place apply in their order. */
  apply(edits) {
    const origins = new Int32Array(edits.reduce((sum, edit) => sum + edit.text.length, this.text.length)).fill(-1);
    const end = { start: this.text.length, end: this.text.length, text: "" };
    let text = "";
    let at = 0;
    for (const edit of [...edits.toSorted((left, right) => left.start - right.start), end]) {
      origins.set(this.origins.subarray(at, edit.start), text.length);
      text += this.text.slice(at, edit.start) + edit.text;
      at = Math.max(at, edit.end);
    }
    this.text = text;
    this.origins = origins.subarray(0, text.length);
  }

  /** @returns {Edit[]} What turns the original into the present text. */
  edits() {
    const edits = [];
    let [start, inserted] = [0, 0];
    for (let index = 0; index <= this.text.length; index++) {
      const origin = this.origins[index] ?? this.originalLength;
      if (origin < 0) continue;
      if (origin > start || index > inserted)
        edits.push({ start, end: origin, text: this.text.slice(inserted, index) });
      [start, inserted] = [origin + 1, index + 1];
    }
    return edits;
  }
}

module.exports = { Draft };
