// The values of which each new worker gets a copy.
"use strict";

/** @type {Map<unknown, unknown>} */
const environmentData = new Map();

module.exports = {
  environmentData,

  /**
   * @param {unknown} key
   * @returns {unknown}
   */
  getEnvironmentData: (key) => environmentData.get(key),

  /**
   * @param {unknown} key
   * @param {unknown} [value]
   */
  setEnvironmentData(key, value) {
    if (value === undefined) environmentData.delete(key);
    else environmentData.set(key, value);
  },
};
