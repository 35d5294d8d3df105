// Joins the coverage that several processes have of one file, and moves it to the original of a generated file.
"use strict";

/**
 * @typedef {{startOffset: number, endOffset: number, count: number}} Range
 * @typedef {{functionName: string, isBlockCoverage: boolean, ranges: Range[]}} Counted A function. Its first range is
 *   the whole, and a range comes before those inside it.
 */

/**
 * @param {Range} a
 * @param {Range} b
 * @returns {number}
 */
function outerFirst(a, b) {
  return a.startOffset - b.startOffset || b.endOffset - a.endOffset;
}

/**
 * @param {Counted} counted
 * @param {Range} range
 * @returns {number} That of the innermost range around it.
 */
function countAt({ ranges }, { startOffset, endOffset }) {
  return ranges.findLast((each) => each.startOffset <= startOffset && endOffset <= each.endOffset)?.count ?? 0;
}

/**
 * @param {Counted[]} versions Of one function.
 * @returns {Counted}
 */
function mergeFunction(versions) {
  if (versions.length === 1) return versions[0];
  /** @type {Map<string, Range>} */
  const merged = new Map();
  for (const range of versions.flatMap(({ ranges }) => ranges)) {
    const count = versions.reduce((sum, version) => sum + countAt(version, range), 0);
    // A block that one process skipped and another ran without remark is no branch of its own.
    const isNoted = count === 0 || range.count > 0;
    if (isNoted) merged.set(`${range.startOffset} ${range.endOffset}`, { ...range, count });
  }
  const isBlockCoverage = versions.some((version) => version.isBlockCoverage);
  return { functionName: versions[0].functionName, isBlockCoverage, ranges: [...merged.values()].sort(outerFirst) };
}

/**
 * @param {Counted[]} functions Of one file, from any number of processes.
 * @returns {Counted[]} Outer ones first.
 */
function mergeFunctions(functions) {
  const groups = Map.groupBy(
    functions,
    ({ functionName, ranges: [whole] }) => `${whole.startOffset} ${whole.endOffset} ${functionName}`,
  );
  return [...groups.values()].map(mergeFunction).sort((a, b) => outerFirst(a.ranges[0], b.ranges[0]));
}

/**
 * @param {number[]} lengths Of lines, without their ends.
 * @returns {number[]}
 */
function lineStarts(lengths) {
  let offset = 0;
  return lengths.map((length) => (offset += length + 1) - length - 1);
}

/**
 * @param {Counted[]} functions Of a generated file.
 * @param {{data: any, lineLengths: number[]}} mapping
 * @param {(url: string) => string} sourceOf
 * @returns {Map<string, Counted[]>} By the URL of their original. What has none is left out.
 */
function toOriginals(functions, { data, lineLengths }, sourceOf) {
  const map = new (require("internal/source_maps/source_map").SourceMap)(data);
  const starts = lineStarts(lineLengths);
  /** @type {Map<string, {starts: number[], length: number, functions: Counted[]}>} */
  const originals = new Map();
  /** @type {(url: string) => {starts: number[], length: number, functions: Counted[]}} */
  const originalAt = (url) => {
    let original = originals.get(url);
    if (original === undefined) {
      const source = sourceOf(url);
      original = {
        starts: lineStarts(source.split("\n").map((line) => line.length)),
        length: source.length,
        functions: [],
      };
      originals.set(url, original);
    }
    return original;
  };
  /** @type {(offset: number) => {url: string, offset: number} | undefined} */
  const locate = (offset) => {
    const line = starts.findLastIndex((start) => start <= offset);
    const entry = map.findEntry(line, offset - starts[line]);
    const url = entry.originalSource;
    if (url === undefined) return undefined;
    const beyond = entry.generatedLine === line ? offset - starts[line] - entry.generatedColumn : 0;
    return { url, offset: originalAt(url).starts[entry.originalLine] + entry.originalColumn + beyond };
  };
  const [top, ...inner] = functions;
  for (const url of data.sources ?? []) {
    const original = originalAt(url);
    const whole = { startOffset: 0, endOffset: original.length, count: top.ranges[0].count };
    original.functions.push({ ...top, ranges: [whole] });
  }
  for (const counted of [top, ...inner]) {
    const moved = counted.ranges.slice(counted === top ? 1 : 0).map(({ startOffset, endOffset, count }) => {
      const [start, end] = [locate(startOffset), locate(endOffset - 1)];
      if (!start || start.url !== end?.url || end.offset < start.offset) return undefined;
      return { url: start.url, startOffset: start.offset, endOffset: end.offset + 1, count };
    });
    const ranges = moved.filter((range) => range !== undefined);
    if (counted === top) for (const range of ranges) originalAt(range.url).functions[0].ranges.push(range);
    else if (moved[0]) originalAt(moved[0].url).functions.push({ ...counted, ranges });
  }
  return new Map([...originals].map(([url, original]) => [url, original.functions]));
}

module.exports = { mergeFunctions, toOriginals };
