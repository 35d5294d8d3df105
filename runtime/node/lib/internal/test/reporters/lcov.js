// The reporter that writes coverage as an LCOV tracefile.
"use strict";

const path = require("path");

/**
 * @param {{functions: any[], branches: any[], lines: any[]} & Record<string, any>} file
 * @param {string} folder
 * @returns {string}
 */
function record(file, folder) {
  const functions = file.functions.map((each, index) => ({ ...each, name: each.name || `anonymous_${index}` }));
  return [
    `SF:${path.relative(folder, file.path)}`,
    ...functions.map(({ line, name }) => `FN:${line},${name}`),
    ...functions.map(({ count, name }) => `FNDA:${count},${name}`),
    `FNF:${file.totalFunctionCount}`,
    `FNH:${file.coveredFunctionCount}`,
    ...file.branches.map(({ line, count }, index) => `BRDA:${line},${index},0,${count}`),
    `BRF:${file.totalBranchCount}`,
    `BRH:${file.coveredBranchCount}`,
    ...file.lines.map(({ line, count }) => `DA:${line},${count}`),
    `LH:${file.coveredLineCount}`,
    `LF:${file.totalLineCount}`,
    "end_of_record\n",
  ].join("\n");
}

/** @returns {import("./formats").Format} */
exports.lcov = () => (event) => {
  if (event?.type !== "test:coverage") return [];
  const { files, workingDirectory } = event.data.summary;
  return [`TN:\n${files.map((/** @type {any} */ file) => record(file, workingDirectory)).join("")}`];
};
