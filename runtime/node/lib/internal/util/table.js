// Draws the table of console.table.
// @ts-nocheck
"use strict";

const { classOf, iteratorPreview } = require("native:engine");
const { inspect } = require("internal/util/inspect");
const { textWidth } = require("internal/util/text_width");

/**
 * @param {string[][]} rows The first is the heading.
 * @returns {string}
 */
function draw(rows) {
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, textWidth(row[column])), 0));
  const rule = (left, middle, right) => left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const [heading, ...body] = rows.map(
    (row) => `│ ${row.map((cell, column) => cell + " ".repeat(widths[column] - textWidth(cell))).join(" │ ")} │`,
  );
  return [rule("┌", "┬", "┐"), heading, rule("├", "┼", "┤"), ...body, rule("└", "┴", "┘")].join("\n");
}

/**
 * @param {unknown} value
 * @returns {boolean}
 */
function hasColumns(value) {
  return value !== null && (typeof value === "object" || typeof value === "function");
}

/**
 * @param {object} data
 * @param {string[] | undefined} wanted Columns.
 * @param {object} [options]
 * @returns {string}
 */
module.exports = function formatTable(data, wanted, options) {
  const cell = (value) => {
    const isWide = hasColumns(value) && !Array.isArray(value) && Object.keys(value).length > 2;
    return inspect(value, { depth: isWide ? -1 : 0, maxArrayLength: 3, breakLength: Infinity, ...options });
  };
  const preview = iteratorPreview(data);
  const type = classOf(data);
  if (type === "Map" || (type === "MapIterator" && preview.arePairs)) {
    return draw([
      ["(iteration index)", "Key", "Values"],
      ...(preview?.entries ?? [...data]).map((pair, index) => [index, ...pair].map(cell)),
    ]);
  }
  if (type === "Set" || preview) {
    const values = preview?.entries ?? [...data];
    return draw([["(iteration index)", "Values"], ...values.map((value, index) => [cell(index), cell(value)])]);
  }
  const entries = Object.entries(data);
  const records = entries.map(([, row]) => row).filter(hasColumns);
  const columns =
    wanted ?? Object.keys(Object.fromEntries(records.flatMap((row) => Object.keys(row).map((key) => [key]))));
  const hasValues = wanted === undefined && records.length < entries.length;
  const rows = entries.map(([index, row]) => [
    index,
    ...columns.map((key) => (hasColumns(row) && Object.hasOwn(row, key) ? cell(row[key]) : "")),
    ...(hasValues ? [hasColumns(row) ? "" : cell(row)] : []),
  ]);
  return draw([["(index)", ...columns, ...(hasValues ? ["Values"] : [])], ...rows]);
};
