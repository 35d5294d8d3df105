// The table of coverage that the spec and tap reporters print.
"use strict";

const path = require("path");

const COLUMNS = [
  { title: "line %", key: "coveredLinePercent" },
  { title: "branch %", key: "coveredBranchPercent" },
  { title: "funcs %", key: "coveredFunctionPercent" },
];
const LAST_TITLE = "uncovered lines";
const SEPARATOR = " | ";

/** @typedef {{label: string, percents?: Record<string, any>, uncovered: string}} Row */

/**
 * @param {{line: number, count: number}[]} lines
 * @returns {string} Such as "3 7-9".
 */
function uncoveredRuns(lines) {
  /** @type {number[][]} */
  const runs = [];
  for (const { line } of lines.filter(({ count }) => count === 0)) {
    const last = runs.at(-1);
    if (last?.[1] === line - 1) last[1] = line;
    else runs.push([line, line]);
  }
  return runs.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(" ");
}

/**
 * @param {{parts: string[], file: any}[]} entries
 * @param {number} depth
 * @returns {Row[]} A row for each folder, with what is in it indented below.
 */
function treeRows(entries, depth) {
  return [...Map.groupBy(entries, ({ parts }) => parts[depth])].flatMap(([name, group]) => {
    const label = " ".repeat(depth) + name;
    const [{ parts, file }] = group;
    if (parts.length === depth + 1) return [{ label, percents: file, uncovered: uncoveredRuns(file.lines) }];
    return [{ label, uncovered: "" }, ...treeRows(group, depth + 1)];
  });
}

/**
 * @param {string} text
 * @param {number} width
 * @returns {string}
 */
function cut(text, width) {
  return text.length > width ? `${text.slice(0, width - 1)}…` : text;
}

/**
 * @param {any} summary
 * @param {string} prefix Of each line.
 * @param {boolean} colors
 * @param {number} [columns] Those of the terminal.
 * @returns {string}
 */
exports.coverageTable = ({ files, totals, workingDirectory }, prefix, colors, columns = Infinity) => {
  const entries = files.map((/** @type {any} */ file) => ({
    file,
    parts: path.relative(workingDirectory, file.path).split("/"),
  }));
  const rows = treeRows(entries, 0);
  const fixedWidth = COLUMNS.reduce((sum, { title }) => sum + title.length + SEPARATOR.length, SEPARATOR.length);
  const longestName = rows.reduce((widest, { label }) => Math.max(widest, label.trimStart().length), 0);
  const deepest = rows.reduce((depth, { label }) => Math.max(depth, label.search(/\S/)), 0);
  const labelWidth = Math.max(longestName + deepest, "all files".length);
  const wanted = rows.reduce((widest, { uncovered }) => Math.max(widest, uncovered.length), LAST_TITLE.length);
  const lastWidth = Math.min(wanted, Math.max(columns - prefix.length - labelWidth - fixedWidth, LAST_TITLE.length));
  const rule = "-".repeat(labelWidth + fixedWidth + lastWidth + 1);

  /** @type {(percent: number, text: string) => string} */
  const paint = (percent, text) =>
    colors ? `\x1b[${percent > 90 ? 32 : percent > 50 ? 33 : 31}m${text}\x1b[39m` : text;
  /** @type {(row: Row) => string} */
  const format = ({ label, percents, uncovered }) => {
    const cells = COLUMNS.map(({ title, key }) =>
      percents ? paint(percents[key], percents[key].toFixed(2).padStart(title.length)) : " ".repeat(title.length),
    );
    return [label.padEnd(labelWidth), ...cells, cut(uncovered, lastWidth)].join(SEPARATOR);
  };
  const heading = ["file".padEnd(labelWidth), ...COLUMNS.map(({ title }) => title), LAST_TITLE].join(SEPARATOR);
  const total = format({ label: "all files", percents: totals, uncovered: "" });
  const lines = ["start of coverage report", rule, heading, rule, ...rows.map(format), rule, total, rule];
  return [...lines, "end of coverage report"].map((line) => `${prefix}${line}\n`).join("");
};
