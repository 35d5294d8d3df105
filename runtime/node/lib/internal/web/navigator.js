// The global `navigator`.
"use strict";

const process = require("process");
const { exposeInterfaces, refuseConstruction } = require("internal/web/interface");

class Navigator {
  /** The one instance is made below. */
  constructor() {
    refuseConstruction();
  }

  /** @returns {number} */
  get hardwareConcurrency() {
    return require("os").availableParallelism();
  }

  /** @returns {string} */
  get language() {
    return new Intl.Collator().resolvedOptions().locale;
  }

  /** @returns {readonly string[]} */
  get languages() {
    return Object.freeze([this.language]);
  }

  /** @returns {string} */
  get userAgent() {
    return `Node.js/${Number.parseInt(process.versions.node)}`;
  }

  /** @returns {string} */
  get platform() {
    return `Linux ${process.arch === "x64" ? "x86_64" : process.arch}`;
  }
}

module.exports = { ...exposeInterfaces({ Navigator }), navigator: Object.create(Navigator.prototype) };
