// Draws a readline Interface's prompt and line on a terminal.
"use strict";

const { clearScreenDown, cursorTo, moveCursor } = require("internal/readline/cursor");
const { stripEscapes, textWidth } = require("internal/util/text_width");

/**
 * Where the cursor stands after some text has been written from the left edge.
 * @param {any} reader
 * @param {string} text
 * @returns {{cols: number, rows: number}}
 */
function positionAfter({ columns, tabSize }, text) {
  let [rows, cols] = [0, 0];
  for (const character of stripEscapes(text)) {
    const width = character === "\t" ? tabSize - (cols % tabSize) : textWidth(character);
    // A wide character that does not fit goes whole to the next row.
    if (character === "\n" || cols + width > columns) [rows, cols] = [rows + 1, 0];
    cols += width;
  }
  return cols >= columns ? { cols: 0, rows: rows + 1 } : { cols, rows };
}

/** @param {any} reader Its `prevRows` is the cursor's row, below the first of the prompt. */
function redraw(reader) {
  const { output } = reader;
  const text = reader.getPrompt() + reader.line;
  const [end, place] = [positionAfter(reader, text), reader.getCursorPos()];
  moveCursor(output, 0, -reader.prevRows);
  cursorTo(output, 0);
  clearScreenDown(output);
  reader._writeToOutput(text);
  // A terminal wraps only when the next character comes, so a full row gets one.
  if (end.cols === 0) reader._writeToOutput(" ");
  cursorTo(output, place.cols);
  moveCursor(output, 0, place.rows - end.rows);
  reader.prevRows = place.rows;
}

/**
 * Lists completions in columns. An empty one parts two groups.
 * @param {any} reader
 * @param {string[]} candidates
 */
function listCandidates(reader, candidates) {
  const pitch = candidates.reduce((most, candidate) => Math.max(most, textWidth(candidate)), 0) + 2;
  const perRow = Number.isFinite(reader.columns) ? Math.max(Math.floor(reader.columns / pitch), 1) : 1;
  /** @type {string[][]} */
  const rows = [[]];
  for (const candidate of candidates) {
    if (candidate === "" || rows.at(-1)?.length === perRow) rows.push([]);
    if (candidate === "") rows.push([]);
    else rows.at(-1)?.push(candidate);
  }
  /** @type {(row: string[]) => string} */
  const draw = (row) =>
    row.map((cell, index) => cell + " ".repeat(index < row.length - 1 ? pitch - textWidth(cell) : 0)).join("");
  reader._writeToOutput(`\r\n${rows.map(draw).join("\r\n")}\r\n${rows.at(-1)?.length ? "\r\n" : ""}`);
  reader.prevRows = 0;
  reader._refreshLine();
}

module.exports = { listCandidates, positionAfter, redraw };
