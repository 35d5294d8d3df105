// The built-in reporters. Each is made for one run, and then turns each event, and null at the end, into text.
// @ts-nocheck
"use strict";

const { inspect } = require("internal/util/inspect");
const { styleText } = require("util");

/** @typedef {(event: import("./report").TestEvent | null) => string} Format */

/**
 * @param {string} text
 * @param {string} margin
 * @returns {string}
 */
function indent(text, margin) {
  return text.replace(/^(?=.)/gm, margin);
}

/**
 * @param {any} error
 * @param {boolean} colors
 * @returns {string}
 */
function describeError({ cause }, colors) {
  return inspect(cause, { colors });
}

/**
 * @param {Record<string, any>} data Of a test that has ended.
 * @returns {string}
 */
function tapDetails({ details, file, line, column }) {
  const { error, type, duration_ms: duration } = details;
  const scalar = (text) =>
    text.includes("\n") ? `|-\n${indent(text.trimEnd(), "  ")}` : `'${text.replaceAll("'", "''")}'`;
  const frames = `${error?.cause?.stack}`.match(/(?<=^ {4}at ).*/gm)?.join("\n");
  const texts = {
    type,
    location: error && file && `${file}:${line}:${column}`,
    failureType: error?.failureType,
    error: error?.message,
  };
  Object.assign(texts, {
    code: error?.cause?.code ?? error?.code,
    name: error?.cause?.name,
    stack: frames && `${frames}\n`,
  });
  const lines = Object.entries(texts)
    .filter(([, text]) => text)
    .map(([key, text]) => `${key}: ${scalar(`${text}`)}\n`);
  return indent(`---\nduration_ms: ${duration}\n${lines.join("")}...\n`, "  ");
}

/** @returns {Format} */
function tap() {
  const escape = (text) => text.replace(/[\\#]/g, "\\$&").replaceAll("\n", "\\n");
  const directive = (word, reason) => (reason ? ` # ${word}${reason === true ? "" : ` ${escape(reason)}`}` : "");
  const outcome = (word) => (data) =>
    `${word} ${data.testNumber} - ${escape(data.name)}${directive("SKIP", data.skip)}${directive("TODO", data.todo)}\n${tapDetails(data)}`;
  const comment = ({ message }) => `${message.replace(/\n$/, "").replace(/^/gm, "# ")}\n`;
  const writers = {
    "test:start": ({ name }) => `# Subtest: ${escape(name)}\n`,
    "test:pass": outcome("ok"),
    "test:fail": outcome("not ok"),
    "test:plan": ({ count }) => `1..${count}\n`,
    "test:diagnostic": comment,
    "test:stdout": comment,
    "test:stderr": comment,
  };
  let heading = "TAP version 13\n";
  return (event) => {
    const text =
      heading + (event ? indent(writers[event.type]?.(event.data) ?? "", "    ".repeat(event.data.nesting ?? 0)) : "");
    heading = "";
    return text;
  };
}

/**
 * @param {boolean} colors
 * @returns {{paint: Function, line: Function, failures: object[], summary: () => string}} What spec and dot share.
 */
function plainText(colors) {
  const paint = (style, text) => (colors ? styleText(style, text) : text);
  const line = ({ name, skip, todo, details }) => {
    const [style, symbol] = details.error ? ["red", "✖"] : skip ? ["gray", "﹣"] : ["green", "✔"];
    const note = skip || todo ? ` # ${typeof (skip || todo) === "string" ? skip || todo : skip ? "SKIP" : "TODO"}` : "";
    const hasOwnError = details.error && details.error.failureType !== "subtestsFailed";
    const error = hasOwnError ? `${indent(describeError(details.error, colors), "  ")}\n\n` : "";
    return `${paint(style, `${symbol} ${name}`)} ${paint("gray", `(${Number(details.duration_ms.toFixed(3))}ms)`)}${note}\n${error}`;
  };
  const failures = [];
  const summary = () => {
    const own = failures.filter(({ details, todo }) => details.error.failureType !== "subtestsFailed" && !todo);
    const entries = own.map(
      (data) => `${data.file ? `test at ${data.file}:${data.line ?? 1}:${data.column ?? 1}\n` : ""}${line(data)}`,
    );
    return own.length > 0 ? `\n${paint("red", "✖ failing tests:")}\n\n${entries.join("")}` : "";
  };
  return { paint, line, failures, summary };
}

/**
 * @param {boolean} colors
 * @returns {Format}
 */
function spec(colors) {
  const { paint, line, failures, summary } = plainText(colors);
  // Only a later event tells whether a test that has started has subtests, and so needs a heading.
  let started = null;
  return (event) => {
    if (event === null) return summary();
    const { type, data } = event;
    const margin = "  ".repeat(data.nesting ?? 0);
    if (type === "test:stdout" || type === "test:stderr") return data.message;
    if (type === "test:diagnostic") return `${margin}${paint("blue", `ℹ ${data.message}`)}\n`;
    if (type === "test:plan") return "";
    const heading = type === "test:start" && started ? `${"  ".repeat(started.nesting)}▶ ${started.name}\n` : "";
    started = type === "test:start" ? data : null;
    if (type === "test:fail") failures.push(data);
    return type === "test:start" ? heading : indent(line(data), margin);
  };
}

/**
 * @param {boolean} colors
 * @returns {Format}
 */
function dot(colors) {
  const { paint, failures, summary } = plainText(colors);
  return (event) => {
    if (event === null) return `\n${summary()}`;
    if (event.type === "test:fail") return failures.push(event.data), paint("red", "X");
    return event.type === "test:pass" ? paint("green", ".") : "";
  };
}

exports.FORMATS = { dot, spec, tap };
