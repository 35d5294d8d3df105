// process.env: an object of strings whose changes reach the process's real environment.
// @ts-nocheck
"use strict";

const native = require("native:process");

const variables = {};
for (const entry of native.environment()) {
  const separator = entry.indexOf("=");
  if (separator > 0) variables[entry.slice(0, separator)] = entry.slice(separator + 1);
}

/**
 * @param {object} target
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean}
 */
function set(target, name, value) {
  const text = `${value}`;
  if (native.setEnvironmentVariable(`${name}`, text) === 0) target[name] = text;
  return true;
}

module.exports = new Proxy(variables, {
  set,
  defineProperty: (target, name, descriptor) => set(target, name, descriptor.value),
  deleteProperty(target, name) {
    if (typeof name === "string") native.setEnvironmentVariable(name, undefined);
    return delete target[name];
  },
});
