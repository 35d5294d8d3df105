// node:wasi: the system interface of WebAssembly, preview 1.
"use strict";

const { codedError, describeReceived } = require("internal/errors");
const { FILE_CALLS } = require("internal/wasi/files");
const { Guest, errorNumberOf } = require("internal/wasi/guest");
const { PATH_CALLS } = require("internal/wasi/paths");
const { Exit, PROCESS_CALLS } = require("internal/wasi/process");
const validate = require("internal/validate");

/** @type {Record<string, string>} */
const NAMESPACES = { preview1: "wasi_snapshot_preview1" };

process.emitWarning("WASI is an experimental feature and might change at any time", "ExperimentalWarning");

/**
 * @param {string} name
 * @param {string} expected
 * @param {unknown} value
 * @returns {never}
 */
function refuseExport(name, expected, value) {
  const received = expected === "undefined" ? `. Received ${describeReceived(value)}` : "";
  throw codedError(
    TypeError,
    "ERR_INVALID_ARG_TYPE",
    `The "instance.exports.${name}" property must be ${expected}${received}`,
  );
}

class WASI {
  #guest;
  #namespace;

  /** @param {Record<string, any>} [options] */
  constructor(options = {}) {
    validate.validateObject(options, "options");
    const {
      version,
      args = [],
      env = {},
      preopens = {},
      returnOnExit = true,
      stdin = 0,
      stdout = 1,
      stderr = 2,
    } = options;
    validate.validateString(version, "options.version");
    if (version === "unstable") throw require("internal/errors").notSupported('The version "unstable" of WASI');
    if (!Object.hasOwn(NAMESPACES, version))
      validate.refuseValue("options.version", version, "unsupported WASI version");
    validate.validateArray(args, "options.args");
    validate.validateObject(env, "options.env");
    validate.validateObject(preopens, "options.preopens");
    validate.validateBoolean(returnOnExit, "options.returnOnExit");
    for (const [name, fd] of Object.entries({ stdin, stdout, stderr }))
      validate.validateInteger(fd, `options.${name}`, 0, 2 ** 31 - 1);

    const variables = Object.entries(env).flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`));
    const guest = new Guest(args.map(String), variables, [stdin, stdout, stderr], returnOnExit);
    for (const [name, folder] of Object.entries(preopens)) guest.preopen(name, String(folder));
    this.#guest = guest;
    this.#namespace = NAMESPACES[version];

    /** @type {Record<string, Function>} */
    this.wasiImport = {};
    for (const [name, call] of Object.entries({ ...PROCESS_CALLS, ...FILE_CALLS, ...PATH_CALLS })) {
      this.wasiImport[name] = (/** @type {any[]} */ ...parameters) => {
        if (!guest.memory) throw codedError(Error, "ERR_WASI_NOT_STARTED", "wasi.start() has not been called");
        try {
          // Addresses and sizes arrive signed.
          Reflect.apply(call, undefined, [
            guest,
            ...parameters.map((value) => (typeof value === "number" ? value >>> 0 : value)),
          ]);
          return 0;
        } catch (error) {
          return errorNumberOf(error);
        }
      };
    }
  }

  /** @returns {object} */
  getImportObject() {
    return { [this.#namespace]: this.wasiImport };
  }

  /**
   * @param {any} instance
   * @param {{memory?: any}} [options]
   */
  finalizeBindings(instance, { memory = instance?.exports?.memory } = {}) {
    if (this.#guest.memory) throw codedError(Error, "ERR_WASI_ALREADY_STARTED", "WASI instance has already started");
    validate.validateObject(instance, "instance");
    validate.validateObject(instance.exports, "instance.exports");
    if (memory?.[Symbol.toStringTag] !== "WebAssembly.Memory")
      refuseExport("memory", "a WebAssembly.Memory object", memory);
    this.#guest.memory = memory;
  }

  /**
   * @param {any} instance A command.
   * @returns {number} Its exit status.
   */
  start(instance) {
    this.finalizeBindings(instance);
    const { _start: start, _initialize: initialize } = instance.exports;
    validate.validateFunction(start, "instance.exports._start");
    if (initialize !== undefined) refuseExport("_initialize", "undefined", initialize);
    try {
      start();
      return 0;
    } catch (error) {
      if (error instanceof Exit) return error.status;
      throw error;
    }
  }

  /** @param {any} instance A reactor. */
  initialize(instance) {
    this.finalizeBindings(instance);
    const { _start: start, _initialize: initialize } = instance.exports;
    if (start !== undefined) refuseExport("_start", "undefined", start);
    if (initialize === undefined) return;
    validate.validateFunction(initialize, "instance.exports._initialize");
    initialize();
  }
}

module.exports = { WASI };
