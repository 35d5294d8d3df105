// The reporter for JUnit's XML. A suite's element has its totals, so all is written at the end.
"use strict";

const { show } = require("internal/test/failure");

/** @typedef {{data?: any, children: Entry[], comment?: string}} Entry A test, or a comment. */

/**
 * @param {unknown} text
 * @returns {string} Without the control characters that XML cannot hold.
 */
function escape(text) {
  return String(text)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replace(/[^\P{Cc}\t\n\r]/gu, "");
}

/**
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 * @param {string} content
 * @param {string} margin
 * @returns {string}
 */
function element(tag, attributes, content, margin) {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${escape(value).replaceAll('"', "&quot;").replaceAll("\n", "&#10;")}"`);
  return `${margin}<${tag}${written.join("")}${content === "" ? "/>" : `>\n${content}${margin}</${tag}>`}\n`;
}

/**
 * @param {Entry} entry
 * @param {string} margin
 * @returns {string}
 */
function render({ data, children, comment }, margin) {
  if (comment !== undefined) return `${margin}<!-- ${escape(comment).replaceAll("--", "&#45;&#45;")} -->\n`;
  if (data === undefined) return "";
  const { name, file, skip, todo, details } = data;
  const { error } = details;
  const inner = `${margin}\t`;
  const time = (details.duration_ms / 1000).toFixed(6);
  const tests = children.flatMap((child) => child.data ?? []);
  if (tests.length > 0) {
    const failures = tests.filter((test) => test.details.error).length;
    const skipped = tests.filter((test) => test.skip || test.todo).length;
    const hostname = require("os").hostname();
    const attributes = { name, time, disabled: 0, errors: 0, tests: tests.length, failures, skipped, hostname };
    return element("testsuite", attributes, children.map((child) => render(child, inner)).join(""), margin);
  }
  let content =
    skip || todo ? element("skipped", { type: skip ? "skipped" : "todo", message: skip || todo }, "", inner) : "";
  if (error) {
    const attributes = { type: error.failureType ?? error.code, message: error.message.trim() };
    content += element("failure", attributes, `${escape(show(error, { breakLength: Infinity }))}\n`, inner);
  }
  return element("testcase", { name, time, classname: "test", file, failure: error?.message }, content, margin);
}

/** @returns {import("./formats").Format} */
exports.junit = () => {
  /** @type {Entry[]} The whole run, and then the tests that have started and not ended. */
  const open = [{ children: [] }];
  return (event) => {
    const innermost = open[open.length - 1];
    if (event === null) {
      const content = open[0].children.map((child) => render(child, "\t")).join("");
      return [`<?xml version="1.0" encoding="utf-8"?>\n<testsuites>\n${content}</testsuites>\n`];
    }
    if (event.type === "test:diagnostic") innermost.children.push({ comment: `${event.data.message}`, children: [] });
    if (event.type === "test:start") {
      open.push({ children: [] });
      innermost.children.push(open[open.length - 1]);
    }
    if ((event.type === "test:pass" || event.type === "test:fail") && open.length > 1) {
      innermost.data = event.data;
      open.pop();
    }
    return [];
  };
};
