// SHARE_ENV. process.env keeps its own copy of the variables, for speed, and must now see other threads' changes.
"use strict";

const { environmentChanges } = require("native:worker");
const native = require("native:process");

let changesSeen = -1;

/** @param {Record<string, string>} variables */
function refresh(variables) {
  const changes = environmentChanges();
  if (changes === changesSeen) return;
  changesSeen = changes;
  for (const name of Object.keys(variables)) delete variables[name];
  for (const entry of native.environment()) {
    const separator = entry.indexOf("=");
    if (separator > 0) variables[entry.slice(0, separator)] = entry.slice(separator + 1);
  }
}

/** @returns {void} */
exports.followChanges = () => {
  const [, handler] = require("native:engine").proxyDetails(require("internal/process/environment"));
  for (const trap of /** @type {const} */ (["get", "has", "ownKeys", "getOwnPropertyDescriptor"])) {
    handler[trap] = (/** @type {any} */ variables, /** @type {string} */ name) => {
      refresh(variables);
      return Reflect[trap](variables, name);
    };
  }
};
