// Checks what the program's resolve and load hooks return.
"use strict";

const { codedError, describeReceived } = require("internal/errors");

/**
 * @param {string} hook
 * @param {string} property
 * @param {string} expected
 * @param {unknown} value
 * @returns {never}
 */
function refuseProperty(hook, property, expected, value) {
  const message = `Expected ${expected} to be returned for the "${property}" from the "${hook}" hook but got `;
  throw codedError(TypeError, "ERR_INVALID_RETURN_PROPERTY_VALUE", `${message}${describeReceived(value)}.`);
}

/**
 * @param {"resolve" | "load"} step
 * @param {any} result
 * @param {string} hook Its name, for messages.
 */
function checkResult(step, result, hook) {
  if (result === null || typeof result !== "object") {
    const message = `Expected an object to be returned from the "${hook}" hook but got ${describeReceived(result)}.`;
    throw codedError(TypeError, "ERR_INVALID_RETURN_VALUE", message);
  }
  const { url, format, source, importAttributes } = result;
  if (typeof (format ?? "") !== "string") refuseProperty(hook, "format", "a string", format);
  if (step === "resolve") {
    if (typeof url !== "string" || !/^[a-z][a-z\d+.-]*:/i.test(url)) refuseProperty(hook, "url", "a URL string", url);
    if (typeof (importAttributes ?? {}) !== "object") {
      refuseProperty(hook, "importAttributes", "an object", importAttributes);
    }
    return;
  }
  const isBytes = ArrayBuffer.isView(source) || /** @type {any} */ (require("util/types")).isAnyArrayBuffer(source);
  const mayLack = format === "builtin" || format === "addon" || format?.startsWith("commonjs");
  if (typeof source !== "string" && !isBytes && !(mayLack && (source ?? null) === null)) {
    refuseProperty(hook, "source", "a string, an ArrayBuffer, or a TypedArray", source);
  }
}

module.exports = { checkResult, refuseProperty };
