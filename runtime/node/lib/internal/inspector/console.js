// inspector.console: its messages go to the debugger's console alone.
"use strict";

const { consoleCalled } = require("native:process");

/** @type {Record<string, string>} The protocol's type for each method. */
const TYPES = {
  ...Object.fromEntries("debug error info log dir dirxml table trace clear".split(" ").map((name) => [name, name])),
  warn: "warning",
  group: "startGroup",
  groupCollapsed: "startGroupCollapsed",
  groupEnd: "endGroup",
};

/** @type {Record<string, (...values: unknown[]) => void>} */
const methods = { assert: (condition, ...values) => void (condition || consoleCalled("assert", values)) };
for (const [name, type] of Object.entries(TYPES)) methods[name] = (...values) => consoleCalled(type, values);

module.exports = methods;
