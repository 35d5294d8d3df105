// Turns counts of functions and blocks into the summary of lines, branches and functions that reporters get.
"use strict";

const fs = require("fs");
const path = require("path");
const { fileUrlToPath, pathToFileUrl } = require("internal/file_url");
const { mergeFunctions, toOriginals } = require("internal/test/coverage/merge");
const { looksLikeTest } = require("internal/test/files");

const KINDS = ["Line", "Branch", "Function"];

/**
 * @typedef {import("./merge").Counted} Counted
 * @typedef {{line: number, start: number, end: number, count: number, isIgnored: boolean}} Line
 */

/**
 * @param {string} source
 * @returns {Line[]}
 */
function readLines(source) {
  let offset = 0;
  let isDisabled = false;
  let ignoredCount = 0;
  return source.split(/(?<=\n)/).map((text, index) => {
    const start = offset;
    const length = text.replace(/\r?\n$/, "").length;
    const isIgnored = isDisabled || ignoredCount-- > 0;
    offset += text.length;
    const [, command, count = 1] = /\/\* node:coverage (enable|disable|ignore next)(?: (\d+))? \*\//.exec(text) ?? [];
    if (command === "ignore next") ignoredCount = Number(count);
    else if (command !== undefined) isDisabled = command === "disable";
    return { line: index + 1, start, end: start + length, count: length === 0 ? 1 : 0, isIgnored };
  });
}

/**
 * Gives its count to the lines that lie wholly in a range.
 * @param {Line[]} lines
 * @param {import("./merge").Range} range
 * @returns {{line: number, count: number, isCovered: boolean}}
 */
function applyRange(lines, { startOffset, endOffset, count }) {
  let first = 0;
  for (let high = lines.length - 1; first < high;) {
    const middle = (first + high) >>> 1;
    if (lines[middle].end < startOffset) first = middle + 1;
    else high = middle;
  }
  let isIgnored = true;
  for (let index = first; index < lines.length && lines[index].start < endOffset; index++) {
    const line = lines[index];
    if (startOffset <= line.start && line.end <= endOffset) line.count = count;
    isIgnored &&= line.isIgnored;
  }
  return { line: lines[first].line, count, isCovered: count > 0 || isIgnored };
}

/**
 * @param {Record<string, any>} counts It gains the percentages.
 * @returns {Record<string, any>}
 */
function withPercents(counts) {
  for (const kind of KINDS) {
    const total = counts[`total${kind}Count`];
    counts[`covered${kind}Percent`] = total === 0 ? 100 : (counts[`covered${kind}Count`] / total) * 100;
  }
  return counts;
}

/**
 * @param {string} file
 * @param {string} source
 * @param {Counted[]} counted
 * @returns {Record<string, any>}
 */
function summarizeFile(file, source, counted) {
  const lines = readLines(source);
  const functions = [];
  const branches = [];
  for (const [index, { functionName: name, isBlockCoverage, ranges }] of counted.entries()) {
    const applied = ranges.map((range) => applyRange(lines, range));
    if (isBlockCoverage) branches.push(...applied);
    if (index > 0) functions.push({ name, ...applied[0] }); // The first is the file itself.
  }
  return withPercents({
    path: file,
    totalLineCount: lines.length,
    totalBranchCount: branches.length,
    totalFunctionCount: functions.length,
    coveredLineCount: lines.filter(({ count, isIgnored }) => count > 0 || isIgnored).length,
    coveredBranchCount: branches.filter(({ isCovered }) => isCovered).length,
    coveredFunctionCount: functions.filter(({ isCovered }) => isCovered).length,
    functions: functions.map(({ name, count, line }) => ({ name, count, line })),
    branches: branches.map(({ line, count }) => ({ line, count })),
    lines: lines.filter(({ isIgnored }) => !isIgnored).map(({ line, count }) => ({ line, count })),
  });
}

/**
 * @param {string} url
 * @param {import("../settings").Settings} settings
 * @returns {boolean}
 */
function isWanted(url, { cwd, coverageExcludeGlobs: excluded, coverageIncludeGlobs: included, excludesTests }) {
  if (!url.startsWith("file:")) return false;
  const file = fileUrlToPath(url);
  const relative = path.relative(cwd, file);
  /** @type {(glob: string) => boolean} */
  const matches = (glob) => [relative, file].some((each) => /** @type {any} */ (path).matchesGlob(each, glob));
  if (excluded.length > 0 ? excluded.some(matches) : excludesTests && looksLikeTest(relative)) return false;
  return included.length > 0 ? included.some(matches) : !file.includes("/node_modules/");
}

/**
 * @param {any[]} reports One for each process, as NODE_V8_COVERAGE writes them.
 * @param {import("../settings").Settings} settings
 * @returns {object}
 */
exports.summarize = (reports, settings) => {
  const followsMaps = require("process").sourceMapsEnabled;
  /** @type {Map<string, Counted[]>} By URL. */
  const counted = new Map();
  /** @type {Map<string, string | undefined>} */
  const sources = new Map();
  /** @type {(url: string) => string | undefined} */
  const sourceOf = (url) => {
    const file = url.startsWith("file:") ? fileUrlToPath(url) : "";
    if (!sources.has(url)) sources.set(url, fs.existsSync(file) ? fs.readFileSync(file, "utf8") : undefined);
    return sources.get(url);
  };
  for (const report of reports) {
    for (const { url: name, functions } of report.result) {
      const url = name.startsWith("/") ? pathToFileUrl(name) : name;
      const mapping = followsMaps && !url.includes("/node_modules/") && report["source-map-cache"]?.[url];
      /** @type {(original: string) => string} */
      const originalSource = (original) => {
        const embedded = mapping.data.sourcesContent?.[mapping.data.sources.indexOf(original)];
        if (typeof embedded === "string") sources.set(original, embedded);
        return sourceOf(original) ?? "";
      };
      const files = mapping?.data ? toOriginals(functions, mapping, originalSource) : new Map([[url, functions]]);
      for (const [file, found] of files) {
        if (isWanted(file, settings)) counted.set(file, [...(counted.get(file) ?? []), ...found]);
      }
    }
  }
  const files = [...counted]
    .filter(([url]) => sourceOf(url) !== undefined)
    .map(([url, functions]) => summarizeFile(fileUrlToPath(url), sourceOf(url) ?? "", mergeFunctions(functions)))
    .sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
  const keys = ["total", "covered"].flatMap((prefix) => KINDS.map((kind) => `${prefix}${kind}Count`));
  const totals = Object.fromEntries(keys.map((key) => [key, files.reduce((sum, file) => sum + file[key], 0)]));
  const { cwd, lineCoverage: line, branchCoverage: branch, functionCoverage } = settings;
  return {
    workingDirectory: cwd,
    files,
    totals: withPercents(totals),
    thresholds: { line, branch, function: functionCoverage },
  };
};
