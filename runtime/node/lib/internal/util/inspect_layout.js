// Where util.inspect breaks lines: entries go on one line, in columns, or on a line each.
// The numbers here give the layout that programs have in their snapshots.
"use strict";

/**
 * @typedef {import("internal/util/inspect_place").Place} Place
 * @typedef {import("internal/util/inspect_kinds").Outline} Outline
 */

const GAP = ", ".length;
const FEWEST_IN_GRID = 7;
const MOST_COLUMNS = 15;
const LINE_MARGIN = 10;
// A grid should look square, and a character is this much taller than wide.
const CHARACTER_ASPECT = 2.5;

/**
 * Unlike `join`, this copies no text, which matters when objects nest deeply.
 * @param {string[]} pieces
 * @param {string} separator
 * @returns {string}
 */
function chain(pieces, separator) {
  let text = pieces[0] ?? "";
  for (let index = 1; index < pieces.length; index++) text += separator + pieces[index];
  return text;
}

/**
 * @param {Place} place
 * @param {string[]} entries
 * @param {number} room
 * @returns {boolean}
 */
function fitIn(place, entries, room) {
  const strip = place.options.colors ? require("internal/util/text_width").stripEscapes : String;
  let left = room;
  return room >= 0 && entries.every((entry) => (left -= strip(entry).length) >= 0);
}

/**
 * @param {Place} place
 * @param {number[]} widths Of the cells.
 * @param {number} entryCount With any note of more items.
 * @returns {number} The least of what each concern allows.
 */
function countColumns({ options, indent }, widths, entryCount) {
  const room = options.breakLength - indent;
  const pitch = widths.reduce((most, width) => Math.max(most, width)) + GAP;
  const ink = widths.reduce((sum, width) => sum + width + GAP, 0);
  // Cells are taken as narrower when most are far below the widest.
  const seeming = Math.max(pitch - 3 - Math.sqrt(pitch - ink / entryCount), 1);
  const limits = {
    ofPage: room > 3 * pitch ? Math.floor(room / pitch) : 1,
    ofEvenness: pitch > 6 + GAP && ink <= 5 * pitch ? 1 : MOST_COLUMNS,
    ofShape: Math.round(Math.sqrt(CHARACTER_ASPECT * seeming * widths.length) / seeming),
    ofOption: 4 * options.compact,
  };
  return Math.min(...Object.values(limits));
}

/**
 * @param {Place} place
 * @param {string[]} entries
 * @param {unknown[]} list
 * @returns {string[] | undefined} The rows of a grid, if the entries suit one.
 */
function gridRows(place, entries, list) {
  const cells = entries.length > place.options.maxArrayLength ? entries.slice(0, -1) : entries;
  const widths = cells.map(require("internal/util/text_width").textWidth);
  const count = countColumns(place, widths, entries.length);
  if (!(count > 1)) return undefined;

  const widest = new Array(count).fill(0);
  widths.forEach((width, index) => (widest[index % count] = Math.max(widest[index % count], width)));
  const areNumbers = entries.every((_, index) => typeof list[index] === "number" || typeof list[index] === "bigint");
  const rows = new Array(Math.ceil(cells.length / count)).fill("");
  let owed = ""; // What the cell to the left lacks of its column's width.
  cells.forEach((cell, index) => {
    const padding = " ".repeat(widest[index % count] - widths[index]);
    const before = index % count === 0 ? "" : `, ${owed}`;
    rows[Math.floor(index / count)] += areNumbers ? before + padding + cell : before + cell;
    owed = areNumbers ? "" : padding;
  });
  return rows.concat(entries.slice(cells.length));
}

/**
 * The layout of `compact: true`, which keeps the brackets on the lines of the entries.
 * @param {Place} place
 * @param {Outline} outline
 * @param {string} label
 * @param {string[]} entries
 * @returns {string}
 */
function layOutDensely(place, { base, open, close }, label, entries) {
  const start = [label, open, base].filter(Boolean).join(" ");
  const isOneLine = !base.includes("\n") && fitIn(place, entries, place.options.breakLength - entries.length);
  const gap = isOneLine ? " " : `\n${" ".repeat(place.indent + 2)}`;
  return `${start}${start.length === 1 ? " " : gap}${chain(entries, `,${gap}`)} ${close}`;
}

/**
 * @param {Place} place
 * @param {Outline} outline
 * @param {string} label Such as "<ref *1>", or "".
 * @param {string[]} entries
 * @returns {string}
 */
exports.layOut = (place, outline, label, entries) => {
  const { compact, breakLength } = place.options;
  if (compact === true) return layOutDensely(place, outline, label, entries);
  const { base, open, close } = outline;
  const title = label && base ? `${label} ${base}` : label || base;
  const start = title ? `${title} ${open}` : open;
  const mayShareLines = compact >= 1;
  const wantsGrid = mayShareLines && outline.isList && entries.length >= FEWEST_IN_GRID;
  const rows = wantsGrid ? gridRows(place, entries, outline.value) : undefined;

  const levelsInside = place.walk.lastOpened - place.depth;
  const room = breakLength - place.indent - title.length - open.length - GAP * entries.length - LINE_MARGIN;
  if (mayShareLines && !rows && levelsInside < compact && fitIn(place, entries, room)) {
    const line = `${start} ${entries.join(", ")} ${close}`;
    if (!line.includes("\n")) return line;
  }
  const margin = `\n${" ".repeat(place.indent)}`;
  return `${start}${margin}  ${chain(rows ?? entries, `,${margin}  `)}${margin}${close}`;
};
