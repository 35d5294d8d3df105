// Where util.inspect breaks lines: entries go on one line, in columns, or on a line each.
// @ts-nocheck
"use strict";

const SEPARATOR_WIDTH = 2; // ", "
const LONGEST_UNGROUPED_LIST = 6;
const MOST_COLUMNS = 15;
const LINE_RESERVE = 10;
// Columns are chosen to make the block look square, and a character is this much taller than wide.
const CHARACTER_ASPECT = 2.5;

/**
 * @typedef {import("./inspect_kinds").Outline} Outline
 * @typedef {any} Inspection
 */

/**
 * @param {Inspection} inspection
 * @param {string[]} entries
 * @param {number} reserved
 * @param {string} base
 * @returns {boolean}
 */
function fitsOneLine({ options }, entries, reserved, base) {
  let length = reserved + entries.length;
  for (const entry of entries) {
    length += options.colors ? require("internal/util/text_width").stripEscapes(entry).length : entry.length;
    if (length > options.breakLength) return false;
  }
  return length <= options.breakLength && !base.includes("\n");
}

/**
 * @param {Inspection} inspection
 * @param {number[]} widths
 * @param {number} entryCount
 * @returns {number}
 */
function chooseColumnCount({ options, indentation }, widths, entryCount) {
  const longest = widths.reduce((most, width) => Math.max(most, width), 0);
  const total = widths.reduce((sum, width) => sum + width + SEPARATOR_WIDTH, 0);
  const cell = longest + SEPARATOR_WIDTH;
  const areAlike = total / cell > 5 || longest <= 6;
  if (!areAlike || cell * 3 + indentation >= options.breakLength) return 1;
  const typicalCell = Math.max(cell - 3 - Math.sqrt(cell - total / entryCount), 1);
  const square = Math.round(Math.sqrt(CHARACTER_ASPECT * typicalCell * widths.length) / typicalCell);
  return Math.min(square, Math.floor((options.breakLength - indentation) / cell), options.compact * 4, MOST_COLUMNS);
}

/**
 * Joins the short items of a long list into rows.
 * @param {Inspection} inspection
 * @param {string[]} entries
 * @param {unknown[]} list
 * @returns {string[]}
 */
function arrangeInColumns(inspection, entries, list) {
  const { textWidth } = require("internal/util/text_width");
  const cells = entries.length > inspection.options.maxArrayLength ? entries.slice(0, -1) : entries;
  const widths = cells.map(textWidth);
  const columnCount = chooseColumnCount(inspection, widths, entries.length);
  if (columnCount <= 1) return entries;

  const columnWidths = new Array(columnCount).fill(0);
  widths.forEach(
    (width, index) => (columnWidths[index % columnCount] = Math.max(columnWidths[index % columnCount], width)),
  );
  const alignsRight = entries.every((_, index) => typeof list[index] === "number" || typeof list[index] === "bigint");
  const rows = [];
  for (let start = 0; start < cells.length; start += columnCount) {
    const row = cells.slice(start, start + columnCount).map((cell, column, { length }) => {
      const padding = " ".repeat(columnWidths[column] - widths[start + column]);
      if (column === length - 1) return alignsRight ? padding + cell : cell;
      return alignsRight ? `${padding}${cell}, ` : `${cell}, ${padding}`;
    });
    rows.push(row.join(""));
  }
  return rows.concat(entries.slice(cells.length));
}

/**
 * The layout of `compact: true`.
 * @param {Inspection} inspection
 * @param {Outline} outline
 * @param {string} reference
 * @param {string[]} entries
 * @returns {string}
 */
function layOutDensely(inspection, { base, open, close }, reference, entries) {
  const start = [reference, open, base].filter(Boolean).join(" ");
  if (fitsOneLine(inspection, entries, 0, base)) return `${start} ${entries.join(", ")} ${close}`;
  const newLine = `\n${" ".repeat(inspection.indentation + 2)}`;
  return `${start}${start.length === 1 ? " " : newLine}${entries.join(`,${newLine}`)} ${close}`;
}

/**
 * @param {Inspection} inspection
 * @param {Outline} outline
 * @param {string} reference Such as "<ref *1>", or "".
 * @param {string[]} entries
 * @param {number} depth That of the entries.
 * @returns {string}
 */
exports.layOut = (inspection, outline, reference, entries, depth) => {
  const { compact } = inspection.options;
  if (compact === true) return layOutDensely(inspection, outline, reference, entries);
  const base = reference && outline.base ? `${reference} ${outline.base}` : reference || outline.base;
  const start = base ? `${base} ${outline.open}` : outline.open;
  let lines = entries;
  if (compact >= 1) {
    if (outline.isList && entries.length > LONGEST_UNGROUPED_LIST)
      lines = arrangeInColumns(inspection, entries, outline.value);
    const isShallow = inspection.latestDepth - depth < compact;
    const reserved = entries.length + inspection.indentation + outline.open.length + base.length + LINE_RESERVE;
    if (isShallow && lines.length === entries.length && fitsOneLine(inspection, lines, reserved, base)) {
      const line = lines.join(", ");
      if (!line.includes("\n")) return `${start} ${line} ${outline.close}`;
    }
  }
  const newLine = `\n${" ".repeat(inspection.indentation)}`;
  return `${start}${newLine}  ${lines.join(`,${newLine}  `)}${newLine}${outline.close}`;
};
