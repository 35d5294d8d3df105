// fs.Utf8Stream, which is the npm package sonic-boom under Node's name.
"use strict";

const SonicBoom = require("internal/packages/sonic-boom");
const { notSupported } = require("internal/errors");
const { toPath, toSwitch } = require("internal/fs/arguments");
const { refuseRange, refuseValue, validateFunction, validateInteger, validateObject } = require("internal/validate");

const DEFAULT_MAX_WRITE = 16 * 1024;

class Utf8Stream extends SonicBoom {
  #contentMode;

  /** @param {Record<string, any>} [options] */
  constructor(options = {}) {
    validateObject(options, "options");
    const { contentMode = "utf8", minLength = 0, maxWrite = DEFAULT_MAX_WRITE } = options;
    for (const name of ["minLength", "maxLength", "maxWrite", "periodicFlush"])
      validateInteger(options[name] ?? 0, `options.${name}`, 0);
    for (const name of ["append", "fsync", "mkdir", "sync"]) toSwitch(options, name);
    if (options.retryEAGAIN !== undefined) validateFunction(options.retryEAGAIN, "options.retryEAGAIN");
    if (contentMode !== "utf8" && contentMode !== "buffer") refuseValue("options.contentMode", contentMode);
    if (minLength >= (maxWrite || DEFAULT_MAX_WRITE)) refuseRange("options.minLength", `< ${maxWrite}`, minLength);
    if (options.fs !== undefined) throw notSupported("The `fs` option of fs.Utf8Stream");
    const target = options.fd ?? options.dest;
    super({ ...options, fd: undefined, dest: typeof target === "number" ? target : toPath(target, "options.dest") });
    this.#contentMode = contentMode;
  }

  /** @returns {string} */
  get contentMode() {
    return this.#contentMode;
  }

  /** @returns {boolean} */
  get fsync() {
    return this._fsync;
  }

  /** @returns {number} */
  get periodicFlush() {
    return this._periodicFlush;
  }

  /** @returns {boolean} */
  get writing() {
    return this._writing;
  }

  /** @returns {void} */
  [Symbol.dispose]() {
    this.destroy();
  }
}

exports.Utf8Stream = Utf8Stream;
