// The reporters for people: spec and dot.
"use strict";

const path = require("path");
const process = require("process");

/** @typedef {import("./formats").Format} Format */

/** @type {Record<string, number>} */
const COLOR_CODES = { red: 31, green: 32, yellow: 33, blue: 34, gray: 90 };
/** @type {Record<string, string>} */
const LEVEL_COLORS = { warn: "yellow", error: "red" };

/**
 * @param {boolean} colors
 * @param {string} color
 * @param {string} text
 * @returns {string}
 */
function paint(colors, color, text) {
  return colors ? `\x1b[${COLOR_CODES[color]}m${text}\x1b[39m` : text;
}

/**
 * @param {any} data Of a test that has ended.
 * @param {boolean} colors
 * @returns {string}
 */
function headline({ name, skip, todo, expectFailure, details: { error, duration_ms: duration } }, colors) {
  let [color, symbol] = error ? ["red", "✖"] : ["green", "✔"];
  if (skip) [color, symbol] = ["gray", "﹣"];
  else if (todo && error) [color, symbol] = ["yellow", "⚠"];
  const [reason, word] = skip ? [skip, "SKIP"] : todo ? [todo, "TODO"] : [expectFailure, "EXPECTED FAILURE"];
  const time = duration ? ` ${paint(colors, "gray", `(${Number(duration.toFixed(6))}ms)`)}` : "";
  return paint(colors, color, `${symbol} ${name}${time}${reason ? ` # ${reason === true ? word : reason}` : ""}`);
}

/**
 * @param {any} data Of a test that has failed.
 * @param {boolean} colors
 * @returns {string}
 */
function withError(data, colors) {
  const { error } = data.details;
  const shown = require("internal/test/failure").show(error.code === "ERR_TEST_FAILURE" ? error.cause : error, {
    colors,
    breakLength: Infinity,
  });
  return `${headline(data, colors)}\n  ${shown.replaceAll("\n", "\n  ")}\n`;
}

/**
 * @param {boolean} colors
 * @param {number} [columns]
 * @returns {Format}
 */
exports.spec = (colors, columns) => {
  /** @type {any[]} */
  const failures = [];
  /** @type {any[]} Only a later event tells whether a test that has started has subtests, and so needs a heading. */
  const started = [];
  const listFailures = () => {
    const entries = failures.splice(0).map((data) => {
      const place = data.file ? `test at ${path.relative(process.cwd(), data.file)}:${data.line}:${data.column}\n` : "";
      return place + withError(data, colors);
    });
    return entries.length > 0 ? [`\n${paint(colors, "red", "✖ failing tests:")}\n\n${entries.join("\n")}`] : [];
  };
  /** @type {Format} */
  const describe = (event) => {
    if (event === null) return listFailures();
    const { type, data } = event;
    const margin = "  ".repeat(data?.nesting ?? 0);
    switch (type) {
      case "test:start":
        started.push(data);
        return [];
      case "test:pass":
      case "test:fail": {
        started.pop();
        const headings = started.splice(0).map(({ nesting, name }) => `${"  ".repeat(nesting)}▶ ${name}\n`);
        if (type === "test:fail" && data.details.error.failureType !== "subtestsFailed") failures.push(data);
        return [`${headings.join("")}${margin}${headline(data, colors)}\n`];
      }
      case "test:stdout":
      case "test:stderr":
        return [data.message];
      case "test:diagnostic":
        return [`${paint(colors, LEVEL_COLORS[data.level] ?? "blue", `${margin}ℹ ${data.message}`)}\n`];
      case "test:coverage":
        return [require("internal/test/reporters/coverage_table").coverageTable(data.summary, "ℹ ", colors, columns)];
      case "test:summary":
        return data.file === undefined ? listFailures() : [];
      case "test:watch:restarted":
        return [`\nRestarted at ${new Date().toLocaleString()}\n`];
      default:
        return [];
    }
  };
  /** @type {string[]} The run's totals, which are written as one. */
  const totals = [];
  return (event) => {
    const isTotal = event?.type === "test:diagnostic" && event.data.file === undefined && event.data.nesting === 0;
    if (isTotal) totals.push(...describe(event));
    return isTotal ? [] : [...totals.splice(0), ...describe(event)];
  };
};

/**
 * @param {boolean} colors
 * @param {number} [columns]
 * @returns {Format}
 */
exports.dot = (colors, columns = 20) => {
  /** @type {any[]} */
  const failures = [];
  let count = 0;
  return (event) => {
    if (event === null) {
      const heading = failures.length > 0 ? [`\n${paint(colors, "red", "Failed tests:")}\n\n`] : [];
      return ["\n", ...heading, ...failures.map((data) => withError(data, colors))];
    }
    if (event.type !== "test:pass" && event.type !== "test:fail") return [];
    if (event.type === "test:fail") failures.push(event.data);
    const mark = event.type === "test:pass" ? paint(colors, "green", ".") : paint(colors, "red", "X");
    return ++count % Math.max(columns, 20) === 0 ? [mark, "\n"] : [mark];
  };
};
