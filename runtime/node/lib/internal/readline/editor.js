// Edits a readline Interface's `line` on a terminal, with Emacs keys, history and completion.
// @ts-nocheck
"use strict";

const { moveCursor } = require("internal/readline/cursor");
const { textWidth } = require("internal/util/text_width");

/** @typedef {import("./keys").Key} Key */

class Editor {
  /**
   * @param {object} owner The Interface.
   * @param {(line: string) => void} accept Takes a finished line.
   */
  constructor(owner, accept) {
    this.owner = owner;
    this.accept = accept;
    this.cursorRow = 0; // Below the first row of the prompt.
    this.historyIndex = -1;
    this.killed = "";
    this.sawReturn = false;
  }

  /**
   * Where the cursor stands after the prompt and `text`.
   * @param {string} text
   * @returns {{rows: number, cols: number}}
   */
  positionAfter(text) {
    const columns = this.owner.output?.columns || Infinity;
    const widths = (this.owner.getPrompt() + text).split("\n").map(textWidth);
    const last = widths.pop();
    const rowsAbove = widths.reduce((rows, width) => rows + Math.max(Math.ceil(width / columns), 1), 0);
    return { rows: rowsAbove + Math.floor(last / columns), cols: last % columns };
  }

  /** @returns {void} */
  redraw() {
    const { output, line, cursor } = this.owner;
    const [end, place] = [this.positionAfter(line), this.positionAfter(line.slice(0, cursor))];
    moveCursor(output, 0, -this.cursorRow);
    // A terminal wraps only when the next character comes, so a full row gets one.
    output?.write(
      `\x1b[1G\x1b[0J${this.owner.getPrompt()}${line}${end.cols === 0 && end.rows > 0 ? " " : ""}\x1b[${place.cols + 1}G`,
    );
    moveCursor(output, 0, place.rows - end.rows);
    this.cursorRow = place.rows;
  }

  /**
   * @param {number} start
   * @param {number} end
   * @param {string} text
   */
  replace(start, end, text) {
    const { owner } = this;
    const isAppending = start === owner.line.length;
    owner.line = owner.line.slice(0, start) + text + owner.line.slice(end);
    owner.cursor = start + text.length;
    if (isAppending && this.positionAfter(owner.line).rows === this.cursorRow) owner.output?.write(text);
    else this.redraw();
  }

  /** @param {number} position */
  moveTo(position) {
    this.replace(position, position, "");
    this.redraw();
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  kill(start, end) {
    this.killed = this.owner.line.slice(start, end);
    this.replace(start, end, "");
  }

  /** @param {number} step 1 for an older line. */
  recall(step) {
    const { history, line } = this.owner;
    this.historyIndex = Math.min(Math.max(this.historyIndex + step, -1), history.length - 1);
    this.replace(0, line.length, history[this.historyIndex] ?? "");
  }

  /**
   * Leaves what was typed on the screen, and starts an empty line below it.
   * @returns {void}
   */
  newLine() {
    const { owner } = this;
    if (owner.cursor < owner.line.length) this.moveTo(owner.line.length);
    owner.output?.write("\r\n");
    Object.assign(owner, { line: "", cursor: 0 });
    Object.assign(this, { cursorRow: 0, historyIndex: -1 });
  }

  /** @returns {void} */
  submit() {
    const { line, history, historySize } = this.owner;
    this.newLine();
    if (line.trim() !== "" && line !== history[0] && historySize > 0) {
      history.length = Math.min(history.unshift(line), historySize);
      this.owner.emit("history", history);
    }
    this.accept(line);
  }

  /**
   * Adds what all the candidates share, or else lists them.
   * @returns {Promise<void>}
   */
  async complete() {
    const { owner } = this;
    const typed = owner.line.slice(0, owner.cursor);
    const [found, start] = await new Promise((resolve, reject) => {
      if (owner.completer.length === 2)
        owner.completer(typed, (error, result) => (error ? reject(error) : resolve(result)));
      else resolve(owner.completer(typed));
    });
    const candidates = found.filter(Boolean).sort();
    if (candidates.length === 0) return;
    let length = 0;
    while (length < candidates[0].length && candidates[0][length] === candidates.at(-1)[length]) length++;
    if (length > start.length) {
      this.replace(owner.cursor - start.length, owner.cursor, candidates[0].slice(0, length));
    } else if (candidates.length > 1) {
      owner.output?.write(`\r\n${candidates.join("  ")}\r\n`);
      this.cursorRow = 0;
      this.redraw();
    }
  }

  /**
   * @param {string} chord Such as "left", "ctrl+a" or "meta+b".
   * @returns {(() => unknown) | undefined}
   */
  commandFor(chord) {
    const { owner } = this;
    const { line, cursor } = owner;
    const before = (pattern) => cursor - pattern.exec(line.slice(Math.max(cursor - 256, 0), cursor))[0].length;
    const after = (pattern) => cursor + pattern.exec(line.slice(cursor))[0].length;
    const deleteNext = () => this.replace(cursor, after(/^.?/su), "");
    const commands = [
      ["left ctrl+b", () => this.moveTo(before(/.?$/su))],
      ["right ctrl+f", () => this.moveTo(after(/^.?/su))],
      ["ctrl+left meta+left meta+b", () => this.moveTo(before(/\w*\W*$/))],
      ["ctrl+right meta+right meta+f", () => this.moveTo(after(/^\W*\w*/))],
      ["home ctrl+a", () => this.moveTo(0)],
      ["end ctrl+e", () => this.moveTo(line.length)],
      ["up ctrl+p", () => this.recall(1)],
      ["down ctrl+n", () => this.recall(-1)],
      ["backspace", () => this.replace(before(/.?$/su), cursor, "")],
      ["delete", deleteNext],
      ["ctrl+d", () => (line === "" ? owner.close() : deleteNext())],
      ["ctrl+w meta+backspace", () => this.kill(before(/\w*\W*$/), cursor)],
      ["meta+d ctrl+delete", () => this.kill(cursor, after(/^\W*\w*/))],
      ["ctrl+u", () => this.kill(0, cursor)],
      ["ctrl+k", () => this.kill(cursor, line.length)],
      ["ctrl+y", () => this.replace(cursor, cursor, this.killed)],
      ["ctrl+l", () => (owner.output?.write("\x1b[1;1H"), this.redraw())],
      ["ctrl+c", () => owner.emit("SIGINT") || owner.close()],
      ["return", () => this.submit()],
      ["enter", () => this.sawReturn || this.submit()],
      ["tab", owner.completer && (() => this.complete())],
    ];
    return commands.find(([chords]) => chords.split(" ").includes(chord))?.[1];
  }

  /**
   * @param {string | undefined} text
   * @param {Partial<Key>} [key]
   */
  press(text, key = {}) {
    const command = key.name && this.commandFor(`${key.ctrl ? "ctrl+" : key.meta ? "meta+" : ""}${key.name}`);
    if (command) {
      command();
    } else if (text && !key.ctrl && !key.meta) {
      text.split(/\r\n|[\r\n]/).forEach((piece, index) => {
        if (index > 0) this.submit();
        this.replace(this.owner.cursor, this.owner.cursor, piece);
      });
    }
    this.sawReturn = key.name === "return";
  }
}

exports.Editor = Editor;
