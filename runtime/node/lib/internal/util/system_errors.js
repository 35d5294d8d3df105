// The functions of node:util about the system's error numbers and signals.
"use strict";

const { describeError } = require("native:process");
const { errnoError } = require("internal/errors");
const { refuseRange, refuseValue, validateNumber } = require("internal/validate");

// libuv has numbers of its own, up to this one, for the resolver's errors and the end of a file.
const LAST_ERROR = 4095;

/**
 * @param {number} errno
 * @returns {[string, string]} Its name and its message.
 */
function describe(errno) {
  validateNumber(errno, "err");
  if (errno >= 0 || !Number.isSafeInteger(errno)) refuseRange("err", "a negative integer", errno);
  const unknown = `Unknown system error ${errno}`;
  return errno < -LAST_ERROR ? [unknown, unknown] : describeError(errno);
}

module.exports = {
  getSystemErrorName: (/** @type {number} */ errno) => describe(errno)[0],
  getSystemErrorMessage: (/** @type {number} */ errno) => describe(errno)[1],

  /** @returns {Map<number, [string, string]>} */
  getSystemErrorMap() {
    const all = new Map(Array.from({ length: LAST_ERROR }, (_, index) => [-index - 1, describe(-index - 1)]));
    for (const [errno, [name]] of all) if (name.startsWith("Unknown system error")) all.delete(errno);
    return all;
  },

  /**
   * @param {string} signalCode
   * @returns {number}
   */
  convertProcessSignalToExitCode(signalCode) {
    const { signals } = require("os").constants;
    if (typeof signalCode === "string" && signalCode in signals) return 128 + signals[signalCode];
    return refuseValue("signalCode", signalCode, `must be one of: '${Object.keys(signals).join("', '")}'`);
  },

  /** @type {(errno: number, syscall: string, detail?: string) => Error} */
  _errnoException(errno, syscall, detail) {
    describe(errno);
    return errnoError(errno, syscall, detail);
  },

  /** @type {(errno: number, syscall: string, address?: string, port?: number, local?: string) => Error} */
  _exceptionWithHostPort(errno, syscall, address, port, local) {
    describe(errno);
    const where = `${port && port > 0 ? `${address}:${port}` : (address ?? "")}${local ? ` - Local (${local})` : ""}`;
    return Object.assign(errnoError(errno, syscall, where), port ? { address, port } : { address });
  },
};
