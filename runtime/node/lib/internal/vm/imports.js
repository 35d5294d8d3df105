// What import() does in the code of node:vm: the option importModuleDynamically.
"use strict";

const { validateFunction } = require("internal/validate");

const USE_MAIN_CONTEXT_DEFAULT_LOADER = Symbol("vm_dynamic_import_main_context_default");

/**
 * @param {string} code
 * @param {string} message
 * @returns {Error}
 */
function refusal(code, message) {
  return require("internal/errors").codedError(TypeError, code, message);
}

/** The owner of a script or a context, which the engine asks. */
class Importer {
  /** @type {unknown} What the callback is told has asked. */
  referrer;
  #callback;
  #filename;

  /**
   * @param {any} callback
   * @param {string} filename
   */
  constructor(callback, filename) {
    if (callback !== undefined && callback !== USE_MAIN_CONTEXT_DEFAULT_LOADER) {
      validateFunction(callback, "options.importModuleDynamically");
    }
    this.#callback = callback;
    this.#filename = filename;
  }

  /**
   * @param {string} specifier
   * @param {object} attributes
   * @returns {Promise<object>} A namespace.
   */
  async importDynamically(specifier, attributes) {
    const callback = this.#callback;
    if (callback === USE_MAIN_CONTEXT_DEFAULT_LOADER) {
      return require("internal/modules/esm").importFrom(specifier, this.#filename, attributes);
    }
    if (callback === undefined) {
      throw refusal("ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING", "A dynamic import callback was not specified.");
    }
    if (!require("internal/flags").hasFlag("--experimental-vm-modules")) {
      const message = "A dynamic import callback was invoked without --experimental-vm-modules";
      throw refusal("ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING_FLAG", message);
    }
    const imported = await callback(specifier, this.referrer, attributes, "evaluation");
    return require("internal/vm/module").namespaceOfImported(imported);
  }
}

module.exports = { Importer, USE_MAIN_CONTEXT_DEFAULT_LOADER };
