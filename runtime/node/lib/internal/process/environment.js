// process.env: an object of strings whose changes reach the process's real environment.
"use strict";

const native = require("native:process");

/** @type {Record<string, string>} */
const variables = {};
for (const entry of native.environment()) {
  const separator = entry.indexOf("=");
  if (separator > 0) variables[entry.slice(0, separator)] = entry.slice(separator + 1);
}

let hasWarnedOfConversion = false;

/** @returns {void} */
function warnOfConversion() {
  if (hasWarnedOfConversion || !require("internal/flags").wantsPendingDeprecations()) return;
  hasWarnedOfConversion = true;
  const message =
    "Assigning any value other than a string, number, or boolean to a process.env property is deprecated. " +
    "Please make sure to convert the value to a string before setting process.env with it.";
  require("process").emitWarning(message, "DeprecationWarning", "DEP0104");
}

/**
 * @param {Record<string, string>} target
 * @param {any} name
 * @param {unknown} value
 * @returns {boolean}
 */
function set(target, name, value) {
  if (typeof value !== "string" && typeof value !== "number" && typeof value !== "boolean") warnOfConversion();
  const text = `${value}`;
  if (native.setEnvironmentVariable(`${name}`, text) === 0) target[name] = text;
  return true;
}

/**
 * @param {string} complaint
 * @returns {never}
 */
function refuseDescriptor(complaint) {
  const { codedError } = require("internal/errors");
  throw codedError(TypeError, "ERR_INVALID_OBJECT_DEFINE_PROPERTY", `'process.env' ${complaint}`);
}

module.exports = new Proxy(variables, {
  set,
  defineProperty(target, name, descriptor) {
    if ("get" in descriptor || "set" in descriptor) {
      refuseDescriptor("does not accept an accessor(getter/setter) descriptor");
    }
    if (!("value" in descriptor && descriptor.configurable && descriptor.writable && descriptor.enumerable)) {
      refuseDescriptor("only accepts a configurable, writable, and enumerable data descriptor");
    }
    return set(target, name, descriptor.value);
  },
  deleteProperty(target, name) {
    if (typeof name === "string") native.setEnvironmentVariable(name, undefined);
    return Reflect.deleteProperty(target, name);
  },
});
