// Edits a readline Interface's `line` on a terminal, with Emacs keys, history and completion.
"use strict";

const process = require("process");
const { clearScreenDown, cursorTo, moveCursor } = require("internal/readline/cursor");
const { listCandidates } = require("internal/readline/screen");

const MOST_KILLS = 32;
const MOST_UNDOS = 2048;
const WORD_AFTER = /^(?:\s+|\w+|[^\w\s]+)?\s*/;

/** @type {[string, (editor: Editor) => unknown][]} Each command after the keys that run it. */
const COMMANDS = [
  ["left ctrl+b", (editor) => editor.moveTo(editor.characterStart)],
  ["right ctrl+f", (editor) => editor.moveTo(editor.endOf(/^.?/su))],
  ["ctrl+left meta+left meta+b", (editor) => editor.moveTo(editor.wordStart)],
  ["ctrl+right meta+right meta+f", (editor) => editor.moveTo(editor.endOf(WORD_AFTER))],
  ["home ctrl+a", (editor) => editor.moveTo(0)],
  ["end ctrl+e", (editor) => editor.moveTo(Infinity)],
  ["up", (editor) => editor.recall(1, true)],
  ["down", (editor) => editor.recall(-1, true)],
  ["ctrl+p", (editor) => editor.recall(1, false)],
  ["ctrl+n", (editor) => editor.recall(-1, false)],
  ["backspace ctrl+h", (editor) => editor.erase(editor.characterStart)],
  ["delete", (editor) => editor.erase(editor.endOf(/^.?/su))],
  ["ctrl+d", (editor) => (editor.reader.line === "" ? editor.interrupt("D") : editor.erase(editor.endOf(/^.?/su)))],
  ["ctrl+w ctrl+backspace meta+backspace", (editor) => editor.erase(editor.wordStart)],
  ["meta+d meta+delete ctrl+delete", (editor) => editor.erase(editor.endOf(WORD_AFTER))],
  ["ctrl+u ctrl+shift+backspace", (editor) => editor.kill(0)],
  ["ctrl+k ctrl+shift+delete", (editor) => editor.kill(editor.reader.line.length)],
  ["ctrl+y", (editor) => editor.yank(false)],
  ["meta+y", (editor) => editor.yank(true)],
  ["\x1f", (editor) => editor.restore(editor.undos, editor.redos)],
  ["\x1e", (editor) => editor.restore(editor.redos, editor.undos)],
  ["ctrl+l", (editor) => editor.clearScreen()],
  ["ctrl+c", (editor) => editor.reader.emit("SIGINT") || editor.interrupt("C")],
  ["ctrl+z", (editor) => editor.reader.emit("SIGTSTP") || editor.suspend()],
  ["return", (editor) => editor.submit()],
  ["enter", (editor) => editor.followsReturn || editor.submit()],
  ["escape meta+escape", () => {}],
];
const BY_CHORD = new Map(COMMANDS.flatMap(([chords, run]) => chords.split(" ").map((chord) => [chord, run])));

/** @typedef {{line: string, cursor: number}} Snapshot */

class Editor {
  /** @type {Snapshot[]} */
  undos = [];
  /** @type {Snapshot[]} */
  redos = [];
  /** @type {string[]} The newest first. */
  #kills = [];
  #yankIndex = 0;
  /** What was typed before the walk through the history began. */
  #draft = "";
  #lastChord = "";
  #returnTime = 0;

  /**
   * @param {any} reader
   * @param {(line: string) => void} accept
   * @param {(letter: string) => void} interrupt Ends the reader for Ctrl and that letter.
   */
  constructor(reader, accept, interrupt) {
    this.reader = reader;
    this.accept = accept;
    this.interrupt = interrupt;
  }

  /** @returns {boolean} Whether a line feed now is the second half of a CRLF. */
  get followsReturn() {
    return this.#lastChord === "return" && Date.now() - this.#returnTime <= this.reader.crlfDelay;
  }

  /** @returns {number} */
  get characterStart() {
    const { line, cursor } = this.reader;
    return Math.max(cursor - (line.codePointAt(cursor - 2) > 0xffff ? 2 : 1), 0);
  }

  /** @returns {number} */
  get wordStart() {
    const before = this.reader.line.slice(0, this.reader.cursor).trimEnd();
    const sameKind = /\w/.test(before.at(-1) ?? "") ? /\w/ : /[^\w\s]/;
    let start = before.length;
    while (start > 0 && sameKind.test(before[start - 1])) start--;
    return start;
  }

  /**
   * @param {RegExp} pattern
   * @returns {number} Where its match at the cursor ends.
   */
  endOf(pattern) {
    const { line, cursor } = this.reader;
    return cursor + (pattern.exec(line.slice(cursor))?.[0].length ?? 0);
  }

  /**
   * @param {number} start
   * @param {number} end
   * @param {string} text
   */
  #replace(start, end, text) {
    const { reader } = this;
    const { line, cursor } = reader;
    if (start === end && text === "") return;
    if (this.undos.push({ line, cursor }) > MOST_UNDOS) this.undos.shift();
    reader.line = line.slice(0, start) + text + line.slice(end);
    reader.cursor = start + text.length;
    const staysOnRow = reader.columns === Infinity || reader.getCursorPos().rows === reader.prevRows;
    if (start === line.length && staysOnRow) reader._writeToOutput(text);
    else reader._refreshLine();
  }

  /** @param {string} text */
  insert(text) {
    this.#replace(this.reader.cursor, this.reader.cursor, text);
  }

  /**
   * @param {number} position
   * @returns {string} What stood between it and the cursor.
   */
  erase(position) {
    const { line, cursor } = this.reader;
    this.#replace(Math.min(cursor, position), Math.max(cursor, position), "");
    return line.substring(cursor, position);
  }

  /** @param {number} position */
  kill(position) {
    const text = this.erase(position);
    if (text !== "" && text !== this.#kills[0]) this.#kills = [text, ...this.#kills].slice(0, MOST_KILLS);
    this.#yankIndex = 0;
  }

  /** @param {boolean} swaps Whether an older text takes the place of the one that was just put back. */
  yank(swaps) {
    if (this.#kills.length === 0 || (swaps && !this.#lastChord.endsWith("+y"))) return;
    const { cursor } = this.reader;
    const start = swaps ? cursor - this.#kills[this.#yankIndex].length : cursor;
    if (swaps) this.#yankIndex = (this.#yankIndex + 1) % this.#kills.length;
    this.#replace(start, cursor, this.#kills[this.#yankIndex]);
  }

  /**
   * @param {Snapshot[]} from
   * @param {Snapshot[]} to
   */
  restore(from, to) {
    const { reader } = this;
    if (from.length === 0) return;
    to.push({ line: reader.line, cursor: reader.cursor });
    Object.assign(reader, from.pop())._refreshLine();
  }

  /** @param {number} position */
  moveTo(position) {
    const { reader } = this;
    const from = reader.getCursorPos();
    reader.cursor = Math.min(position, reader.line.length);
    const to = reader.getCursorPos();
    if (to.rows === from.rows) moveCursor(reader.output, to.cols - from.cols, 0);
    else reader._refreshLine();
  }

  /**
   * @param {1 | -1} step
   * @param {boolean} isSearch Whether only entries that begin with what was typed count.
   */
  recall(step, isSearch) {
    const { reader } = this;
    const { history, line } = reader;
    if (!/^(up|down)$/.test(this.#lastChord)) this.#draft = isSearch ? line.slice(0, reader.cursor) : "";
    let index = reader.historyIndex + step;
    if (index < -1 || index > history.length || history.length === 0) return;
    while (history[index] !== undefined && (history[index] === line || !history[index].startsWith(this.#draft)))
      index += step;
    reader.historyIndex = index;
    this.#replace(0, line.length, history[index] ?? this.#draft);
  }

  /** @param {string} line */
  #remember(line) {
    const { reader } = this;
    const { history, historySize } = reader;
    reader.historyIndex = -1;
    if (line.trim() === "" || historySize === 0) return;
    const earlier = history.indexOf(line);
    if (earlier === 0 || (earlier > 0 && reader.removeHistoryDuplicates)) history.splice(earlier, 1);
    if (history.unshift(line) > historySize) history.pop();
    reader.emit("history", history);
  }

  /** @returns {void} */
  submit() {
    const { line } = this.reader;
    this.#remember(line);
    this.undos = [];
    this.redos = [];
    this.reader.clearLine();
    this.accept(line);
  }

  /** @returns {void} */
  clearScreen() {
    cursorTo(this.reader.output, 0, 0);
    clearScreenDown(this.reader.output);
    this.reader._refreshLine();
  }

  /** @returns {void} */
  suspend() {
    const { reader } = this;
    process.once("SIGCONT", () => {
      if (!reader.paused) reader.pause().emit("SIGCONT");
      reader._setRawMode(true);
      reader._refreshLine();
    });
    reader._setRawMode(false);
    process.kill(process.pid, "SIGTSTP");
  }

  /**
   * @param {[string[], string]} result The candidates, and the text that they would replace.
   * @param {boolean} mayList
   */
  #applyCompletion([candidates, typed], mayList) {
    const sorted = candidates?.filter(Boolean).sort() ?? [];
    if (sorted.length === 0) return;
    let length = 0;
    while (length < sorted[0].length && sorted[0][length] === sorted.at(-1)?.[length]) length++;
    const common = sorted[0].slice(0, length);
    const { cursor } = this.reader;
    if (!typed.startsWith(common)) {
      if (common.startsWith(typed)) this.insert(common.slice(typed.length));
      else this.#replace(Math.max(cursor - typed.length, 0), cursor, common);
    } else if (mayList) {
      listCandidates(this.reader, candidates);
    }
  }

  /** @param {boolean} mayList It takes a second tab to list the candidates. */
  #complete(mayList) {
    const { reader } = this;
    /** @type {(error: unknown, result?: any) => void} */
    const answer = (error, result) => {
      if (reader.closed) return;
      reader.resume();
      if (error) reader._writeToOutput(`Tab completion error: ${require("internal/util/inspect").inspect(error)}`);
      else this.#applyCompletion(result, mayList);
    };
    const typed = reader.line.slice(0, reader.cursor);
    reader.pause();
    if (reader.completer.length === 2) return void reader.completer(typed, answer);
    let result;
    try {
      result = reader.completer(typed);
    } catch (error) {
      return answer(error);
    }
    if (typeof result?.then === "function") result.then((/** @type {unknown} */ value) => answer(null, value), answer);
    else answer(null, result);
  }

  /**
   * @param {string | undefined} text
   * @param {{name?: string, sequence?: string, ctrl?: boolean, meta?: boolean, shift?: boolean}} key
   */
  press(text, { name, sequence, ctrl, meta, shift }) {
    const chord =
      name === undefined ? (sequence ?? "") : `${ctrl ? `ctrl+${shift ? "shift+" : ""}` : meta ? "meta+" : ""}${name}`;
    const { reader } = this;
    // A dumb terminal cannot move its cursor, so a line can only grow.
    const isAllowed = process.env.TERM !== "dumb" || ["ctrl+c", "ctrl+d", "return", "enter"].includes(chord);
    const command = isAllowed && (name !== undefined || chord < " ") && BY_CHORD.get(chord);
    if (chord === "return") this.#returnTime = Date.now();
    if (command) {
      command(this);
    } else if (chord === "tab" && isAllowed && reader.completer && reader.isCompletionEnabled) {
      this.#complete(this.#lastChord === "tab");
    } else if (text && !ctrl && !meta) {
      text.split(/\r\n|[\r\n\u2028\u2029]/).forEach((piece, index) => {
        if (index > 0) this.submit();
        this.insert(piece);
      });
    }
    this.#lastChord = chord;
  }
}

exports.Editor = Editor;
