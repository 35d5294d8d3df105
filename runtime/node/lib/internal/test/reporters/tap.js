// The reporter for the Test Anything Protocol, version 13.
"use strict";

const { inspect } = require("internal/util/inspect");

const DEEPEST = 8;
const ESCAPES = {
  "\b": "\\b",
  "\f": "\\f",
  "\t": "\\t",
  "\n": "\\n",
  "\r": "\\r",
  "\v": "\\v",
  "\\": "\\\\",
  "#": "\\#",
};

/**
 * @param {unknown} text
 * @returns {string}
 */
function escape(text) {
  return String(text).replace(/[\b\f\t\n\r\v\\#]/g, (character) => /** @type {any} */ (ESCAPES)[character]);
}

/**
 * @param {string} key
 * @param {any} value
 * @param {string} margin
 * @param {unknown[]} [outer]
 * @returns {string}
 */
function yaml(key, value, margin, outer = []) {
  if (value === undefined) return "";
  if (value === null) return `${margin}${key}: ~\n`;
  if (outer.includes(value)) return `${margin}${key}: <Circular>\n`;
  const isOpaque = typeof value !== "object" || inspect.custom in value || outer.length > DEEPEST;
  if (!isOpaque && (Array.isArray(value) || Object.keys(value).length > 0 || inspect(value) === "{}")) {
    const entries = Object.entries(value).map(([name, item]) => yaml(name, item, `${margin}  `, [...outer, value]));
    return `${margin}${key}:\n${entries.join("")}`;
  }
  const text =
    typeof value === "string" ? value : require("internal/test/failure").show(value, { breakLength: Infinity });
  if (text.includes("\n")) return `${margin}${key}: |-\n${text.replace(/^/gm, `${margin}  `)}\n`;
  return `${margin}${key}: ${typeof value === "string" ? inspect(text, { breakLength: Infinity }) : text}\n`;
}

/**
 * @param {any} failure
 * @param {string} margin
 * @returns {string}
 */
function describeFailure(failure, margin) {
  const { failureType, exitCode, signal, message, cause } = failure;
  const error = cause !== null && typeof cause === "object" ? cause : {};
  const comparison = "expected" in error && "actual" in error ? error : {};
  const fields = {
    failureType,
    exitCode,
    signal,
    error: message,
    code: error.code ?? failure.code,
    name: error.name === "Error" ? undefined : error.name,
    expected: comparison.expected,
    actual: comparison.actual,
    operator: comparison.operator,
  };
  const frames = typeof error.stack === "string" ? error.stack.match(/(?<=^ {4}at ).*/gm) : null;
  const stack = frames
    ? `${margin}stack: |-\n${frames.map((/** @type {string} */ frame) => `${margin}  ${frame}\n`).join("")}`
    : "";
  return (
    Object.entries(fields)
      .map(([key, value]) => yaml(key, value, margin))
      .join("") + stack
  );
}

/**
 * @param {string} word
 * @param {any} data
 * @param {string} margin
 * @returns {string[]}
 */
function outcome(word, { testNumber, name, skip, todo, expectFailure, details, file, line, column }, margin) {
  const [reason, kind] = skip ? [skip, "SKIP"] : todo ? [todo, "TODO"] : [expectFailure, "EXPECTED FAILURE"];
  const directive = reason ? ` # ${kind}${reason === true ? "" : ` ${escape(reason)}`}` : "";
  const inner = `${margin}  `;
  const { error, type, duration_ms: duration } = details;
  const location = yaml("location", error && file ? `${file}:${line}:${column}` : undefined, inner);
  const body = yaml("duration_ms", Number(duration.toFixed(6)), inner) + yaml("type", type, inner) + location;
  return [
    `${margin}${word} ${testNumber} - ${escape(name)}${directive}\n`,
    `${inner}---\n${body}${error ? describeFailure(error, inner) : ""}${inner}...\n`,
  ];
}

/**
 * @param {import("../report").TestEvent} event
 * @param {number | undefined} columns
 * @returns {string[]}
 */
function describeEvent({ type, data }, columns) {
  const margin = "    ".repeat(data?.nesting ?? 0);
  switch (type) {
    case "test:start":
      return [`${margin}# Subtest: ${escape(data.name)}\n`];
    case "test:pass":
      return outcome("ok", data, margin);
    case "test:fail":
      return outcome("not ok", data, margin);
    case "test:plan":
      return [`${margin}1..${data.count}\n`];
    case "test:diagnostic":
      return [`${margin}# ${escape(data.message)}\n`];
    case "test:stdout":
    case "test:stderr":
      return String(data.message)
        .split(/\r?\n/)
        .filter(Boolean)
        .map((line) => `# ${escape(line)}\n`);
    case "test:coverage":
      return [require("internal/test/reporters/coverage_table").coverageTable(data.summary, "# ", false, columns)];
    default:
      return [];
  }
}

/**
 * @param {boolean} _colors
 * @param {number} [columns]
 * @returns {import("./formats").Format}
 */
exports.tap = (_colors, columns) => {
  const heading = ["TAP version 13\n"];
  return (event) => [...heading.splice(0), ...(event ? describeEvent(event, columns) : [])];
};
