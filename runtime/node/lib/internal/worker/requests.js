// What a parent can ask of its worker. These run on the worker's thread.
"use strict";

/** @type {Map<number, {stop: () => string | undefined}>} */
const profiles = new Map();
let lastProfile = 0;

module.exports = {
  /** @returns {number[]} */
  cpuUsage: () => require("native:worker").cpuUsage(),

  /** @returns {object} */
  heapStatistics: () => ({ ...require("internal/v8/heap").getHeapStatistics(), does_zap_garbage: false }),

  /** @returns {ArrayBuffer} */
  heapSnapshot: () => require("native:v8").heapSnapshot(),

  /** @returns {number} */
  startCpuProfile() {
    profiles.set(++lastProfile, require("internal/v8/cpu_profile").startCpuProfile());
    return lastProfile;
  },

  /**
   * @param {number} id
   * @returns {string | undefined}
   */
  stopCpuProfile(id) {
    const profile = profiles.get(id);
    profiles.delete(id);
    return profile?.stop();
  },
};
