// A file's text and its lines. Offsets are the profile's: they count a byte order mark and carriage returns.
import { lowerBound } from "./collections";

/** Both from 1. */
export interface Position {
  line: number;
  column: number;
}

export class SourceText {
  #lineStarts?: number[];

  constructor(readonly text: string) {}

  get lineStarts(): number[] {
    if (!this.#lineStarts) {
      this.#lineStarts = [0];
      const lineEnd = /\r\n?|[\n\u2028\u2029]/g;
      while (lineEnd.test(this.text)) this.#lineStarts.push(lineEnd.lastIndex);
    }
    return this.#lineStarts;
  }

  /** The same offsets and lines, with a line feed at the end of each, which is what an editor splits at. */
  withLineFeeds(): string {
    return this.text.replace(/\r(?!\n)|[\u2028\u2029]/g, "\n");
  }

  positionAt(offset: number): Position {
    const line = lowerBound(this.lineStarts, offset + 1, (start) => start);
    return { line, column: offset - this.lineStarts[line - 1] + 1 };
  }

  /** A position past the end of its line, or of the text, gives that end. */
  offsetAt({ line, column }: Position): number {
    const start = this.lineStarts[line - 1] ?? this.text.length;
    return Math.min(start + column - 1, (this.lineStarts[line] ?? this.text.length + 1) - 1);
  }

  /** Where the name at `offset` ends. In an original source it may not be the `name` that ran. */
  nameEnd(offset: number, name?: string): number {
    const word = /#?[\p{ID_Continue}$]*/uy;
    word.lastIndex = offset;
    const length = word.exec(this.text)?.[0].length ?? 0;
    return offset + (name && this.text.startsWith(name, offset) ? Math.max(name.length, length) : length);
  }
}
